package dev.recollect.frontend.web.view;

import static j2html.TagCreator.article;
import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.IssueText;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Texts;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.issue.SolvedIssues;
import dev.recollect.feature.issue.TeamOperations;
import dev.recollect.feature.issue.Viewer;
import dev.recollect.feature.operation.Paged;
import dev.recollect.feature.ranking.IssueRanking;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.FormFields;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import dev.recollect.frontend.web.site.VerbatimText;
import j2html.tags.DomContent;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/**
 * Solved issues, on this machine or on a team's server. The operations decide what the viewer may
 * see and do.
 */
public record IssueViews(Viewer viewer, boolean isLocal) {
  private static final int ISSUES_PER_PAGE = 20;
  private static final int MOST_LISTED = 1_000;
  private static final PageAddress EDIT = PageAddress.of("/issue/edit");
  private static final PageAddress SUPERSEDE = PageAddress.of("/issue/supersede");
  private static final PageAddress DELETE = PageAddress.of("/issue/delete");

  private static final List<Forms.Choice> TIERS =
      List.of(
          new Forms.Choice(Tier.PERSONAL.label(), "Personal: only you"),
          new Forms.Choice(Tier.PROJECT.label(), "Project: your team"),
          new Forms.Choice(Tier.PUBLIC.label(), "Public: everyone on the server"));

  public void mount(Site site) {
    site.view(PageLinks.ISSUES, this::search);
    site.view(PageLinks.ISSUE.path(), this::read);
    site.view(
        PageLinks.NEW_ISSUE.path(),
        _ -> draft(new IssueText("", "", "", "", "", List.of(), ""), Tier.PERSONAL));
    site.change(PageLinks.NEW_ISSUE.path(), this::add);
    site.view(
        EDIT.path(),
        request -> {
          SolvedIssue issue = find(request);
          return Forms.editor(
              PageLinks.ISSUES,
              "Edit " + issue.siId(),
              request.address(),
              "Save",
              Forms.version(versionOf(issue)),
              inputs(issue.text(), issue.tier()));
        });
    site.change(EDIT.path(), this::correct);
    site.view(
        SUPERSEDE.path(),
        request ->
            Forms.editor(
                PageLinks.ISSUES,
                "Supersede " + find(request).siId(),
                request.address(),
                "Supersede",
                Forms.version(versionOf(find(request))),
                p("Searches will pass it over, and its page will point to the new entry."),
                Forms.field(
                    "The entry that replaces it",
                    Forms.line("by", "").isRequired().withPlaceholder("SI-012"))));
    site.change(
        SUPERSEDE.path(),
        request ->
            ChangeResult.saying(
                request
                    .run(
                        SolvedIssues.Revision.supersede(
                                request.fields().required("id"), request.fields().required("by"))
                            .expecting(seen(request)))
                    .message()));
    site.view(
        DELETE.path(),
        request ->
            Forms.confirmation(
                PageLinks.ISSUES,
                "Delete " + find(request).siId() + "?",
                request.address(),
                "Delete",
                Forms.version(versionOf(find(request))),
                p(
                    "It is erased for everyone who can read it. This cannot be undone. Any entry that it superseded is found again.")));
    site.change(
        DELETE.path(),
        request ->
            ChangeResult.saying(
                    request
                        .run(
                            SolvedIssues.Revision.delete(request.fields().required("id"))
                                .expecting(seen(request)))
                        .message())
                .thenGo(PageAddress.of(PageLinks.ISSUES)));
  }

  public Page search(PageRequest request) {
    String query = request.fields().text("q");
    Tier tier = request.fields().choice("tier", Tier.class).orElse(null);
    int wanted = Math.clamp((long) request.fields().page() * ISSUES_PER_PAGE + 1, 1, MOST_LISTED);
    List<IssueRanking.Match> found =
        query.isBlank()
            ? request.run(new SolvedIssues.Recent(wanted, tier)).stream()
                .map(issue -> new IssueRanking.Match(issue, 0))
                .toList()
            : request.run(new SolvedIssues.Recall(query, tier, wanted));
    List<String> terms = TextAnalyzer.queryTerms(query);
    return Page.of(
        PageLinks.ISSUES,
        "Solved issues",
        Components.heading(
            "Solved issues",
            text(reach()),
            iff(
                viewer.role() != Viewer.Role.ANONYMOUS,
                Components.opener(PageLinks.NEW_ISSUE, "New solved issue")
                    .withClass("button primary"))),
        isLocal
            ? TeamView.summary(request.run(new TeamOperations.Status()), request.zone())
            : text(""),
        Forms.live(
            PageLinks.ISSUES,
            Forms.searchBox(query, "Paste an error, or describe the problem"),
            Forms.chips(
                "tier",
                request.fields().text("tier"),
                Stream.concat(
                        Stream.of(new Forms.Choice("", "All tiers")),
                        Forms.Choice.ofAll(Tier.values()).stream())
                    .toList())),
        div(
                Components.list(
                    request.address(),
                    Paged.of(found, request.fields().page(), ISSUES_PER_PAGE),
                    match -> row(match, terms, request.zone()),
                    query.isBlank()
                        ? Components.empty(
                            viewer.role() == Viewer.Role.SOLE_USER
                                ? "No solved issues here yet"
                                : "No solved issues that you may read",
                            "Write one down with the button above, or let an agent do it with the `remember` tool.")
                        : Components.empty(
                            "Nothing matches", "Try a line of the error itself, or fewer words.")),
                iff(
                    found.size() == MOST_LISTED,
                    p(
                        attrs(".notice"),
                        "The list ends after %s entries. Search to reach others."
                            .formatted(Components.number(MOST_LISTED)))))
            .withId("results"));
  }

  /** On a server, says which entries these are, since even an admin does not see them all. */
  private String reach() {
    String team =
        viewer.team() == null
            ? "Your token names no team, so no team's entries are shown."
            : "Those of the team %s are shown too.".formatted(viewer.team());
    return switch (viewer.role()) {
      case SOLE_USER -> "Problems, their causes and their fixes";
      case ANONYMOUS -> "The public entries. Sign in to see your own and your team's.";
      case MEMBER -> "Your own entries and the public ones. " + team;
      case ADMIN ->
          "Your own entries, the public ones and those with no author; being an admin reveals no others. "
              + team;
    };
  }

  static Page draft(IssueText text, Tier tier) {
    return Forms.editor(
        PageLinks.ISSUES, "New solved issue", PageLinks.NEW_ISSUE, "Save", inputs(text, tier));
  }

  private Page read(PageRequest request) {
    SolvedIssue issue = find(request);
    IssueText text = issue.text();
    String name = LocalIssues.nameOf(issue);
    return Page.of(
        PageLinks.ISSUES,
        text.title(),
        Components.heading(
            text.title(),
            facts(issue, request.zone()),
            iff(
                request.run(new SolvedIssues.MayChange(issue)),
                each(
                    Components.opener(EDIT.with("id", idOf(issue)), "Edit"),
                    Components.opener(SUPERSEDE.with("id", idOf(issue)), "Supersede…"),
                    Components.opener(DELETE.with("id", idOf(issue)), "Delete…")))),
        issue.supersededBy() == null
            ? text("")
            : p(
                attrs(".notice"),
                text("Superseded by "),
                Components.to(
                    PageLinks.ISSUE.with("id", name.replace(issue.siId(), issue.supersededBy())),
                    issue.supersededBy())),
        iff(
            isLocal && issue.copy() == null && issue.tier() != Tier.PERSONAL,
            p(
                attrs(".notice"),
                Components.withCode(
                    "Only this machine has it. Once you have joined a team, `recollect issue publish %s` shares it."
                        .formatted(issue.siId())))),
        part("Symptoms", text.symptoms()),
        part("Root cause", text.rootCause()),
        part("Fix", text.fix()),
        Components.meta(
            iff(!text.source().isEmpty(), span("From " + text.source())),
            iff(!text.verifiedAt().isEmpty(), span("Verified " + text.verifiedAt())),
            each(text.tags(), word -> Components.badge(word, Components.Tone.PLAIN))));
  }

  private ChangeResult add(PageRequest request) {
    FormFields form = request.fields();
    SolvedIssues.Saved saved =
        request.run(
            new SolvedIssues.Draft(
                form.text("title"),
                form.text("symptoms"),
                form.text("cause"),
                form.text("fix"),
                form.text("source"),
                form.all("tags"),
                form.choice("tier", Tier.class).orElse(null)));
    return ChangeResult.saying(saved.message())
        .thenGo(PageLinks.ISSUE.with("id", idOf(saved.issue())));
  }

  private ChangeResult correct(PageRequest request) {
    FormFields form = request.fields();
    SolvedIssue issue = seen(request);
    IssueText wanted =
        new IssueText(
            form.text("title"),
            form.text("symptoms"),
            form.text("cause"),
            form.text("fix"),
            form.text("source"),
            form.all("tags"),
            issue.text().verifiedAt());
    Tier tier =
        form.choice("tier", Tier.class).filter(chosen -> chosen != issue.tier()).orElse(null);
    if (wanted.equals(issue.text()) && tier == null) {
      return ChangeResult.saying("Nothing was changed");
    }
    ChangeResult done =
        ChangeResult.saying(
            request
                .run(
                    SolvedIssues.Revision.between(form.text("id"), issue.text(), wanted, tier)
                        .expecting(issue))
                .message());
    // A new tier can move it to the team's server, or out of this viewer's sight.
    return request.run(new SolvedIssues.Named(form.text("id"))).isPresent()
        ? done
        : done.thenGo(PageAddress.of(PageLinks.ISSUES));
  }

  /** The entry, unless it is no longer the one that the form showed. */
  private SolvedIssue seen(PageRequest request) {
    SolvedIssue issue = find(request);
    Forms.requireVersion(request, versionOf(issue));
    return issue;
  }

  private SolvedIssue find(PageRequest request) {
    String id = request.fields().required("id");
    return request
        .run(new SolvedIssues.Named(id))
        .orElseThrow(
            () ->
                new RecollectException(
                    "there is no solved issue %s that you may read; search for it by its words"
                        .formatted(Texts.cut(id, 60))));
  }

  /** On a machine that has joined a team, an SI number can name two entries. */
  private String idOf(SolvedIssue issue) {
    return isLocal ? issue.id().toString() : issue.siId();
  }

  private static String versionOf(SolvedIssue issue) {
    return Forms.versionOf(issue.text() + issue.tier().label());
  }

  private DomContent row(IssueRanking.Match match, List<String> terms, ZoneId zone) {
    IssueText text = match.issue().text();
    return article(
        attrs(".hit"),
        Components.icon("solved"),
        div(
            h2(
                Components.entry(
                    PageLinks.ISSUE.with("id", idOf(match.issue())),
                    Components.marked(text.title(), terms))),
            Components.meta(
                facts(match.issue(), zone),
                iff(
                    match.similarity() > 0,
                    span(Math.round(100 * match.similarity()) + "% alike"))),
            iff(
                !text.symptoms().equals(text.title()),
                p(attrs(".asked"), Components.marked(Texts.cut(text.symptoms(), 240), terms))),
            p(Components.marked(Texts.cut(text.fix(), 240), terms))));
  }

  private static DomContent facts(SolvedIssue issue, ZoneId zone) {
    return each(
        span(attrs(".repo"), LocalIssues.nameOf(issue)),
        Components.badge(
            issue.tier().label(),
            issue.tier() == Tier.PERSONAL ? Components.Tone.PLAIN : Components.Tone.ACCENT),
        iff(issue.supersededBy() != null, Components.badge("superseded", Components.Tone.WARN)),
        issue.author() == null ? text("") : span(issue.author()),
        Components.when(issue.updatedAt(), zone));
  }

  private static DomContent part(String name, String words) {
    return iff(!words.isBlank(), Components.panel(name, VerbatimText.of(words)));
  }

  private static DomContent inputs(IssueText text, Tier tier) {
    return each(
        Forms.field("Title", Forms.line("title", text.title())),
        Forms.field(
            "Symptoms, with the exact error",
            Forms.area("symptoms", text.symptoms(), 4).isRequired()),
        Forms.field("Root cause", Forms.area("cause", text.rootCause(), 2)),
        Forms.field("Fix", Forms.area("fix", text.fix(), 5).isRequired()),
        div(
            attrs(".side-by-side"),
            Forms.field("Source", Forms.line("source", text.source())),
            Forms.field("Tags, with commas", Forms.line("tags", String.join(", ", text.tags()))),
            Forms.field("Who may read it", Forms.menu("tier", tier.label(), TIERS))));
  }
}
