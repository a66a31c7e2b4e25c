package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.knowledge.FindingScores;
import dev.recollect.feature.knowledge.ProjectDirectory;
import dev.recollect.feature.knowledge.ProjectOperations;
import dev.recollect.feature.knowledge.anchor.AnchorStatus;
import dev.recollect.feature.knowledge.extraction.LessonSentences;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.FindingOperations;
import dev.recollect.feature.knowledge.finding.FindingRow;
import dev.recollect.feature.knowledge.finding.NewFinding;
import dev.recollect.feature.knowledge.finding.SavedFinding;
import dev.recollect.feature.knowledge.rules.Tags;
import dev.recollect.feature.operation.Paged;
import dev.recollect.feature.search.hit.Hit;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's findings, with their status, history and freshness. */
final class FindingViews {
  private static final String NOUN = "finding";
  private static final PageAddress CONFIRM = PageAddress.of("/finding/confirm");
  private static final PageAddress REPLACE = PageAddress.of("/finding/replace");
  private static final PageAddress RETRACT = PageAddress.of("/finding/retract");
  private static final List<Forms.Choice> TAGS =
      Stream.concat(
              Stream.of(new Forms.Choice("", "From its words")),
              Stream.of(
                      "decision",
                      "pattern",
                      "pitfall",
                      "bug",
                      "workaround",
                      "tradeoff",
                      "architecture",
                      "context")
                  .map(Forms.Choice::of))
          .toList();

  void mount(Site site) {
    site.view(PageLinks.NEW_FINDING.path(), this::draft);
    site.change(
        PageLinks.NEW_FINDING.path(),
        request ->
            describe(
                request.run(
                    new FindingOperations.Add(
                        new NewFinding(
                            EntryHtml.project(request),
                            request.fields().text("text"),
                            Author.HUMAN,
                            request.fields().orNull("tag"),
                            Note.Citation.NONE,
                            request.fields().orNull("session"),
                            null)))));
    EntryHtml.mountEditing(
        site,
        NOUN,
        this::entries,
        (request, ref) ->
            request.run(new FindingOperations.EditWithTag(ref, request.fields().text("text"))),
        (request, ref) -> request.run(new FindingOperations.Remove(ref)));
    site.change(
        CONFIRM.path(),
        request -> {
          request.run(new FindingOperations.Confirm(EntryHtml.seen(request)));
          return ChangeResult.saying("Confirmed that it still holds");
        });
    site.view(
        REPLACE.path(),
        request ->
            Forms.editor(
                PageLinks.PROJECTS,
                "Supersede the finding",
                request.address(),
                "Supersede",
                quoted(request),
                Forms.field(
                    "What holds now", Forms.area("text", "", 4).isRequired().isAutofocus())));
    site.change(
        REPLACE.path(),
        request ->
            describe(
                request.run(
                    new FindingOperations.Replace(
                        EntryHtml.seen(request), request.fields().text("text"), Author.HUMAN))));
    site.view(
        RETRACT.path(),
        request ->
            Forms.editor(
                PageLinks.PROJECTS,
                "Retract the finding",
                request.address(),
                "Retract",
                quoted(request),
                Forms.field(
                    "Why it was wrong", Forms.line("reason", "").isRequired().isAutofocus())));
    site.change(
        RETRACT.path(),
        request -> {
          request.run(
              new FindingOperations.Retract(
                  EntryHtml.seen(request), request.fields().required("reason")));
          return ChangeResult.saying("Retracted; it stays in the history");
        });
  }

  static DomContent list(PageRequest request, ProjectDirectory.Listed listed) {
    FormFields fields = request.fields();
    String project = EntryHtml.project(request);
    Paged<FindingScores.ScoredFinding> page =
        request.run(
            new FindingScores.Browse(
                listed.name(), fields.isSet("history"), fields.text("q"), fields.page()));
    return each(
        EntryHtml.toolbar(
            Forms.live(
                PageLinks.PROJECT.path(),
                div(
                    attrs(".filter-row"),
                    Forms.hidden("project", project),
                    Forms.line("q", fields.text("q"))
                        .withPlaceholder("Filter")
                        .attr("aria-label", "Filter"),
                    Forms.tick(
                        "history", fields.isSet("history"), "Superseded and retracted too"))),
            PageLinks.NEW_FINDING.with("project", project),
            "New finding"),
        div(Components.list(
                request.address(),
                page,
                one -> row(one, listed.repo()),
                fields.isSet("q")
                    ? Components.empty(
                        "No finding holds that",
                        "Try a shorter text, or Search, which also goes by meaning.")
                    : Components.empty(
                        "No findings yet",
                        "A finding is a lesson worth keeping. Add one here, save a turn of a conversation as one, or let an agent `remember` it.")))
            .withId("results"));
  }

  static DomContent tagBadge(String taggedText) {
    return iff(
        !Tags.of(taggedText).isEmpty(),
        Components.badge(Tags.of(taggedText), Components.Tone.ACCENT));
  }

  static DomContent anchorStatus(AnchorStatus now, @Nullable String repo) {
    return each(
        Components.badge(
                "code " + now.state().label(),
                switch (now.state()) {
                  case CURRENT -> Components.Tone.GOOD;
                  case CHANGED -> Components.Tone.WARN;
                  case GONE -> Components.Tone.BAD;
                })
            .withTitle(now.describe()),
        repo == null || now.file() == null || now.state() == AnchorStatus.State.GONE
            ? span(attrs(".path"), now.place())
            : Components.to(
                    PageLinks.line(repo, now.file(), requireNonNullElse(now.line(), 1)),
                    now.place())
                .withClass("path"));
  }

  private static DomContent row(FindingScores.ScoredFinding scored, @Nullable String repo) {
    FindingRow finding = scored.finding();
    Function<PageAddress, PageAddress> about =
        action -> EntryHtml.naming(action, finding.project(), finding.stableId());
    boolean isDoubted =
        scored.isPastItsAge()
            || (finding.status() != Note.Status.ACTIVE
                && finding.status() != Note.Status.CONTRADICTED)
            || (scored.anchorStatus() != null
                && scored.anchorStatus().state() != AnchorStatus.State.CURRENT);
    return each(
        EntryHtml.row(
            VerbatimText.of(Tags.without(finding.text())),
            each(
                tagBadge(finding.text()),
                HitHtml.status(finding.status()),
                iff(finding.archived(), Components.badge("archived", Components.Tone.PLAIN)),
                iff(
                    scored.isPastItsAge() && !finding.status().isHistory(),
                    Components.badge("aged", Components.Tone.WARN)
                        .withTitle(
                            "Older than the project's retention allows, and not confirmed since")),
                scored.anchorStatus() != null
                    ? anchorStatus(scored.anchorStatus(), repo)
                    : span(attrs(".path"), requireNonNullElse(finding.citation(), "")),
                span(finding.date()),
                iff(
                    scored.hasConversation(),
                    Components.to(
                        PageLinks.CONVERSATION.with("turn", finding.session()),
                        "Its conversation"))),
            iff(
                isDoubted,
                Forms.press(
                    about.apply(CONFIRM).with("version", finding.version()), "Still holds")),
            EntryHtml.editButton(NOUN, finding.project(), finding.stableId()),
            iff(
                !finding.status().isHistory(),
                each(
                    Components.opener(about.apply(REPLACE), "Supersede…"),
                    Components.opener(about.apply(RETRACT), "Retract…"))),
            EntryHtml.removeButton(NOUN, finding.project(), finding.stableId())),
        history(scored));
  }

  private static DomContent history(FindingScores.ScoredFinding scored) {
    FindingRow finding = scored.finding();
    List<String> events = new ArrayList<>();
    if (finding.actor() != null || finding.source() != Author.UNKNOWN) {
      events.add(
          "Added on %s by %s%s"
              .formatted(
                  finding.date(),
                  finding.actor() == null
                      ? finding.source().label()
                      : finding.actor() + " (" + finding.source().label() + ")",
                  finding.machine() == null ? "" : " on " + finding.machine()));
    }
    Optional.ofNullable(finding.supersedes())
        .ifPresent(older -> events.add("Supersedes: " + older));
    finding.contradicts().forEach(other -> events.add("Contradicts: " + other));
    if (finding.statusUpdated() != null
        && !(finding.status() == Note.Status.ACTIVE
            && finding.statusUpdated().equals(finding.date()))) {
      events.add(
          "Marked %s on %s%s"
              .formatted(
                  finding.status().label(),
                  finding.statusUpdated(),
                  finding.statusReason() == null ? "" : ": " + finding.statusReason()));
    }
    Optional.ofNullable(finding.supersededBy())
        .ifPresent(newer -> events.add("Superseded by: " + newer));
    if (scored.impact().shown() > 0) {
      events.add("Shown to an agent in " + Texts.count(scored.impact().shown(), "session"));
    }
    return iff(
        !events.isEmpty(),
        details(attrs(".history"), summary("History"), each(events, event -> div(event))));
  }

  private Page draft(PageRequest request) {
    Optional<Hit> turn =
        request.fields().optional("turn").map(id -> request.run(new Lookup.Get(id, 0)).item());
    String answer =
        turn.map(Hit::content).orElse(null) instanceof Hit.TurnContent content
            ? content.answer().strip()
            : "";

    String project =
        turn.map(Hit::repo)
            .filter(repo -> !repo.isEmpty())
            .or(() -> request.fields().optional("project"))
            .orElse(Note.GLOBAL);
    List<Forms.Choice> projects =
        Stream.concat(
                Stream.of(Note.GLOBAL),
                request.run(new ProjectOperations.ListAll()).stream()
                    .map(ProjectDirectory.Listed::name))
            .distinct()
            .map(Forms.Choice::of)
            .toList();
    return Forms.editor(
        PageLinks.PROJECTS,
        "New finding",
        PageLinks.NEW_FINDING.with(
            "session",
            turn.map(Hit::details).orElse(null) instanceof Hit.OfTurn said ? said.session() : null),
        "Save",
        EntryHtml.textField(LessonSentences.gistOf(answer)),
        div(
            attrs(".side-by-side"),
            Forms.field("Project", Forms.menu("project", project, projects)),
            Forms.field("Tag", Forms.menu("tag", "", TAGS))));
  }

  private static ChangeResult describe(SavedFinding saved) {
    return ChangeResult.saying(saved.describe());
  }

  private DomContent quoted(PageRequest request) {
    return EntryHtml.quoted(EntryHtml.find(request, entries(request), EntryHtml.Entry::key));
  }

  private List<EntryHtml.Entry> entries(PageRequest request) {
    return request.run(new FindingOperations.ListAll(EntryHtml.project(request), true)).stream()
        .map(row -> new EntryHtml.Entry(row.stableId(), row.text(), row.version()))
        .toList();
  }
}
