package dev.recollect.web.view;

import static j2html.TagCreator.article;
import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import dev.recollect.index.Analysis;
import dev.recollect.model.IssueText;
import dev.recollect.model.RecollectException;
import dev.recollect.model.SolvedIssue;
import dev.recollect.model.Texts;
import dev.recollect.model.Tier;
import dev.recollect.operation.Paged;
import dev.recollect.recall.IssueRanking;
import dev.recollect.registry.IssueDesk;
import dev.recollect.registry.LocalIssues;
import dev.recollect.registry.Viewer;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Done;
import dev.recollect.web.frame.Fields;
import dev.recollect.web.frame.Forms;
import dev.recollect.web.frame.Page;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Typed;
import dev.recollect.web.frame.Ui;
import dev.recollect.web.frame.Visit;
import j2html.tags.DomContent;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/**
 * Solved issues, on this machine or on a team's server. The desk decides what the viewer may see
 * and do.
 */
public record IssueViews(IssueDesk desk, Viewer viewer) {
  private static final int ISSUES_PER_PAGE = 20;
  private static final int MOST_LISTED = 1_000;
  private static final Address EDIT = Address.of("/issue/edit");
  private static final Address SUPERSEDE = Address.of("/issue/supersede");
  private static final Address DELETE = Address.of("/issue/delete");

  private static final List<Forms.Choice> TIERS =
      List.of(
          new Forms.Choice(Tier.PERSONAL.label(), "Personal: only you"),
          new Forms.Choice(Tier.PROJECT.label(), "Project: your team"),
          new Forms.Choice(Tier.PUBLIC.label(), "Public: everyone on the server"));

  public void mount(Site site) {
    site.view(Links.ISSUES, this::search);
    site.view(Links.ISSUE.path(), this::read);
    site.view(
        Links.NEW_ISSUE.path(),
        _ -> draft(new IssueText("", "", "", "", "", List.of(), ""), Tier.PERSONAL));
    site.change(Links.NEW_ISSUE.path(), this::add);
    site.view(
        EDIT.path(),
        visit -> {
          SolvedIssue issue = find(visit);
          return Forms.editor(
              Links.ISSUES,
              "Edit " + issue.siId(),
              visit.address(),
              "Save",
              Forms.version(versionOf(issue)),
              inputs(issue.text(), issue.tier()));
        });
    site.change(EDIT.path(), this::correct);
    site.view(
        SUPERSEDE.path(),
        visit ->
            Forms.editor(
                Links.ISSUES,
                "Supersede " + find(visit).siId(),
                visit.address(),
                "Supersede",
                Forms.version(versionOf(find(visit))),
                p("Searches will pass it over, and its page will point to the new entry."),
                Forms.field(
                    "The entry that replaces it",
                    Forms.line("by", "").isRequired().withPlaceholder("SI-012"))));
    site.change(
        SUPERSEDE.path(),
        visit ->
            Done.saying(
                desk.revise(
                        visit.caller(),
                        IssueDesk.Revision.supersede(
                                visit.fields().required("id"), visit.fields().required("by"))
                            .expecting(seen(visit)))
                    .message()));
    site.view(
        DELETE.path(),
        visit ->
            Forms.confirmation(
                Links.ISSUES,
                "Delete " + find(visit).siId() + "?",
                visit.address(),
                "Delete",
                Forms.version(versionOf(find(visit))),
                p(
                    "It is erased for everyone who can read it. This cannot be undone. Any entry that it superseded is found again.")));
    site.change(
        DELETE.path(),
        visit ->
            Done.saying(
                    desk.revise(
                            visit.caller(),
                            IssueDesk.Revision.delete(visit.fields().required("id"))
                                .expecting(seen(visit)))
                        .message())
                .thenGo(Address.of(Links.ISSUES)));
  }

  public Page search(Visit visit) {
    String query = visit.fields().text("q");
    Tier tier = visit.fields().choice("tier", Tier.class).orElse(null);
    int wanted = Math.clamp((long) visit.fields().page() * ISSUES_PER_PAGE + 1, 1, MOST_LISTED);
    List<IssueRanking.Match> found =
        query.isBlank()
            ? desk.recent(visit.caller(), new IssueDesk.Recent(wanted, tier)).stream()
                .map(issue -> new IssueRanking.Match(issue, 0))
                .toList()
            : desk.recall(visit.caller(), new IssueDesk.Recall(query, tier, wanted));
    List<String> terms = Analysis.queryTerms(query);
    return Page.of(
        Links.ISSUES,
        "Solved issues",
        Ui.heading(
            "Solved issues",
            text(reach()),
            iff(
                viewer.role() != Viewer.Role.ANONYMOUS,
                Ui.opener(Links.NEW_ISSUE, "New solved issue").withClass("button primary"))),
        desk instanceof LocalIssues local
            ? TeamView.summary(local.teamStatus(), visit.zone())
            : text(""),
        Forms.live(
            Links.ISSUES,
            Forms.searchBox(query, "Paste an error, or describe the problem"),
            Forms.chips(
                "tier",
                visit.fields().text("tier"),
                Stream.concat(
                        Stream.of(new Forms.Choice("", "All tiers")),
                        Forms.Choice.ofAll(Tier.values()).stream())
                    .toList())),
        div(
                Ui.list(
                    visit.address(),
                    Paged.of(found, visit.fields().page(), ISSUES_PER_PAGE),
                    match -> row(match, terms, visit.zone()),
                    query.isBlank()
                        ? Ui.empty(
                            viewer.role() == Viewer.Role.SOLE_USER
                                ? "No solved issues here yet"
                                : "No solved issues that you may read",
                            "Write one down with the button above, or let an agent do it with the `remember` tool.")
                        : Ui.empty(
                            "Nothing matches", "Try a line of the error itself, or fewer words.")),
                iff(
                    found.size() == MOST_LISTED,
                    p(
                        attrs(".notice"),
                        "The list ends after %s entries. Search to reach others."
                            .formatted(Ui.number(MOST_LISTED)))))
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
        Links.ISSUES, "New solved issue", Links.NEW_ISSUE, "Save", inputs(text, tier));
  }

  private Page read(Visit visit) {
    SolvedIssue issue = find(visit);
    IssueText text = issue.text();
    String name = LocalIssues.nameOf(issue);
    return Page.of(
        Links.ISSUES,
        text.title(),
        Ui.heading(
            text.title(),
            facts(issue, visit.zone()),
            iff(
                desk.mayChange(issue),
                each(
                    Ui.opener(EDIT.with("id", idOf(issue)), "Edit"),
                    Ui.opener(SUPERSEDE.with("id", idOf(issue)), "Supersede…"),
                    Ui.opener(DELETE.with("id", idOf(issue)), "Delete…")))),
        issue.supersededBy() == null
            ? text("")
            : p(
                attrs(".notice"),
                text("Superseded by "),
                Ui.to(
                    Links.ISSUE.with("id", name.replace(issue.siId(), issue.supersededBy())),
                    issue.supersededBy())),
        iff(
            desk instanceof LocalIssues && issue.copy() == null && issue.tier() != Tier.PERSONAL,
            p(
                attrs(".notice"),
                Ui.withCode(
                    "Only this machine has it. Once you have joined a team, `recollect issue publish %s` shares it."
                        .formatted(issue.siId())))),
        part("Symptoms", text.symptoms()),
        part("Root cause", text.rootCause()),
        part("Fix", text.fix()),
        Ui.meta(
            iff(!text.source().isEmpty(), span("From " + text.source())),
            iff(!text.verifiedAt().isEmpty(), span("Verified " + text.verifiedAt())),
            each(text.tags(), word -> Ui.badge(word, Ui.Tone.PLAIN))));
  }

  private Done add(Visit visit) {
    Fields form = visit.fields();
    IssueDesk.Saved saved =
        desk.remember(
            visit.caller(),
            new IssueDesk.Draft(
                form.text("title"),
                form.text("symptoms"),
                form.text("cause"),
                form.text("fix"),
                form.text("source"),
                form.all("tags"),
                form.choice("tier", Tier.class).orElse(null)));
    return Done.saying(saved.message()).thenGo(Links.ISSUE.with("id", idOf(saved.issue())));
  }

  private Done correct(Visit visit) {
    Fields form = visit.fields();
    SolvedIssue issue = seen(visit);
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
      return Done.saying("Nothing was changed");
    }
    Done done =
        Done.saying(
            desk.revise(
                    visit.caller(),
                    IssueDesk.Revision.between(form.text("id"), issue.text(), wanted, tier)
                        .expecting(issue))
                .message());
    // A new tier can move it to the team's server, or out of this viewer's sight.
    return desk.get(visit.caller(), new IssueDesk.Named(form.text("id"))).isPresent()
        ? done
        : done.thenGo(Address.of(Links.ISSUES));
  }

  /** The entry, unless it is no longer the one that the form showed. */
  private SolvedIssue seen(Visit visit) {
    SolvedIssue issue = find(visit);
    Forms.requireVersion(visit, versionOf(issue));
    return issue;
  }

  private SolvedIssue find(Visit visit) {
    String id = visit.fields().required("id");
    return desk.get(visit.caller(), new IssueDesk.Named(id))
        .orElseThrow(
            () ->
                new RecollectException(
                    "there is no solved issue %s that you may read; search for it by its words"
                        .formatted(Texts.cut(id, 60))));
  }

  /** On a machine that has joined a team, an SI number can name two entries. */
  private String idOf(SolvedIssue issue) {
    return desk instanceof LocalIssues ? issue.id().toString() : issue.siId();
  }

  private static String versionOf(SolvedIssue issue) {
    return Forms.versionOf(issue.text() + issue.tier().label());
  }

  private DomContent row(IssueRanking.Match match, List<String> terms, ZoneId zone) {
    IssueText text = match.issue().text();
    return article(
        attrs(".hit"),
        Ui.icon("solved"),
        div(
            h2(
                Ui.entry(
                    Links.ISSUE.with("id", idOf(match.issue())), Ui.marked(text.title(), terms))),
            Ui.meta(
                facts(match.issue(), zone),
                iff(
                    match.similarity() > 0,
                    span(Math.round(100 * match.similarity()) + "% alike"))),
            iff(
                !text.symptoms().equals(text.title()),
                p(attrs(".asked"), Ui.marked(Texts.cut(text.symptoms(), 240), terms))),
            p(Ui.marked(Texts.cut(text.fix(), 240), terms))));
  }

  private static DomContent facts(SolvedIssue issue, ZoneId zone) {
    return each(
        span(attrs(".repo"), LocalIssues.nameOf(issue)),
        Ui.badge(
            issue.tier().label(), issue.tier() == Tier.PERSONAL ? Ui.Tone.PLAIN : Ui.Tone.ACCENT),
        iff(issue.supersededBy() != null, Ui.badge("superseded", Ui.Tone.WARN)),
        issue.author() == null ? text("") : span(issue.author()),
        Ui.when(issue.updatedAt(), zone));
  }

  private static DomContent part(String name, String words) {
    return iff(!words.isBlank(), Ui.panel(name, Typed.of(words)));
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
