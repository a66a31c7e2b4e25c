package dev.recollect.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.daemon.Services;
import dev.recollect.knowledge.Appraisals;
import dev.recollect.knowledge.Desk;
import dev.recollect.knowledge.Directory;
import dev.recollect.knowledge.anchor.Standing;
import dev.recollect.knowledge.finding.Author;
import dev.recollect.knowledge.finding.Draft;
import dev.recollect.knowledge.finding.FindingRow;
import dev.recollect.knowledge.finding.Findings;
import dev.recollect.knowledge.finding.Saved;
import dev.recollect.knowledge.language.Lessons;
import dev.recollect.knowledge.rules.Tags;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.model.Note;
import dev.recollect.model.Texts;
import dev.recollect.operation.Paged;
import dev.recollect.recall.Hit;
import dev.recollect.recall.Lookup;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's findings, with their status, history and freshness. */
record FindingViews(Services services) {
  private static final String NOUN = "finding";
  private static final Address CONFIRM = Address.of("/finding/confirm");
  private static final Address REPLACE = Address.of("/finding/replace");
  private static final Address RETRACT = Address.of("/finding/retract");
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
    site.view(Links.NEW_FINDING.path(), this::draft);
    site.change(
        Links.NEW_FINDING.path(),
        visit ->
            describe(
                findings(visit)
                    .add(
                        new Draft(
                            EntryParts.project(visit),
                            visit.fields().text("text"),
                            Author.HUMAN,
                            visit.fields().orNull("tag"),
                            Note.Citation.NONE,
                            visit.fields().orNull("session"),
                            null))));
    EntryParts.mountEditing(
        site,
        NOUN,
        this::entries,
        (visit, ref) -> findings(visit).editWithTag(ref, visit.fields().text("text")),
        (visit, ref) -> findings(visit).remove(ref));
    site.change(
        CONFIRM.path(),
        visit -> {
          findings(visit).confirm(EntryParts.seen(visit));
          return Done.saying("Confirmed that it still holds");
        });
    site.view(
        REPLACE.path(),
        visit ->
            Forms.editor(
                Links.PROJECTS,
                "Supersede the finding",
                visit.address(),
                "Supersede",
                quoted(visit),
                Forms.field(
                    "What holds now", Forms.area("text", "", 4).isRequired().isAutofocus())));
    site.change(
        REPLACE.path(),
        visit ->
            describe(
                findings(visit)
                    .replace(EntryParts.seen(visit), visit.fields().text("text"), Author.HUMAN)));
    site.view(
        RETRACT.path(),
        visit ->
            Forms.editor(
                Links.PROJECTS,
                "Retract the finding",
                visit.address(),
                "Retract",
                quoted(visit),
                Forms.field(
                    "Why it was wrong", Forms.line("reason", "").isRequired().isAutofocus())));
    site.change(
        RETRACT.path(),
        visit -> {
          findings(visit).retract(EntryParts.seen(visit), visit.fields().required("reason"));
          return Done.saying("Retracted; it stays in the history");
        });
  }

  static DomContent list(Visit visit, Desk desk, Shelf shelf, @Nullable String repo) {
    Fields fields = visit.fields();
    String project = EntryParts.project(visit);
    Paged<Appraisals.Appraised> page =
        new Appraisals(desk.view())
            .page(shelf, fields.isSet("history"), fields.text("q"), fields.page());
    return each(
        EntryParts.toolbar(
            Forms.live(
                Links.PROJECT.path(),
                div(
                    attrs(".filter-row"),
                    Forms.hidden("project", project),
                    Forms.line("q", fields.text("q"))
                        .withPlaceholder("Filter")
                        .attr("aria-label", "Filter"),
                    Forms.tick(
                        "history", fields.isSet("history"), "Superseded and retracted too"))),
            Links.NEW_FINDING.with("project", project),
            "New finding"),
        div(Ui.list(
                visit.address(),
                page,
                one -> row(one, repo, desk),
                fields.isSet("q")
                    ? Ui.empty(
                        "No finding holds that",
                        "Try a shorter text, or Search, which also goes by meaning.")
                    : Ui.empty(
                        "No findings yet",
                        "A finding is a lesson worth keeping. Add one here, save a turn of a conversation as one, or let an agent `remember` it.")))
            .withId("results"));
  }

  static DomContent tagBadge(String taggedText) {
    return iff(!Tags.of(taggedText).isEmpty(), Ui.badge(Tags.of(taggedText), Ui.Tone.ACCENT));
  }

  static DomContent standing(Standing now, @Nullable String repo) {
    return each(
        Ui.badge(
                "code " + now.state().label(),
                switch (now.state()) {
                  case CURRENT -> Ui.Tone.GOOD;
                  case CHANGED -> Ui.Tone.WARN;
                  case GONE -> Ui.Tone.BAD;
                })
            .withTitle(now.describe()),
        repo == null || now.file() == null || now.state() == Standing.State.GONE
            ? span(attrs(".path"), now.place())
            : Ui.to(Links.line(repo, now.file(), requireNonNullElse(now.line(), 1)), now.place())
                .withClass("path"));
  }

  private static DomContent row(Appraisals.Appraised appraised, @Nullable String repo, Desk desk) {
    FindingRow finding = appraised.finding();
    Function<Address, Address> about =
        action -> EntryParts.naming(action, finding.project(), finding.stableId());
    boolean isDoubted =
        appraised.isPastItsAge()
            || (finding.status() != Note.Status.ACTIVE
                && finding.status() != Note.Status.CONTRADICTED)
            || (appraised.standing() != null
                && appraised.standing().state() != Standing.State.CURRENT);
    return each(
        EntryParts.row(
            Typed.of(Tags.without(finding.text())),
            each(
                tagBadge(finding.text()),
                HitParts.status(finding.status()),
                iff(finding.archived(), Ui.badge("archived", Ui.Tone.PLAIN)),
                iff(
                    appraised.isPastItsAge() && !finding.status().isHistory(),
                    Ui.badge("aged", Ui.Tone.WARN)
                        .withTitle(
                            "Older than the project's retention allows, and not confirmed since")),
                appraised.standing() != null
                    ? standing(appraised.standing(), repo)
                    : span(attrs(".path"), requireNonNullElse(finding.citation(), "")),
                span(finding.date()),
                conversation(finding, desk)),
            iff(
                isDoubted,
                Forms.press(
                    about.apply(CONFIRM).with("version", finding.version()), "Still holds")),
            EntryParts.editButton(NOUN, finding.project(), finding.stableId()),
            iff(
                !finding.status().isHistory(),
                each(
                    Ui.opener(about.apply(REPLACE), "Supersede…"),
                    Ui.opener(about.apply(RETRACT), "Retract…"))),
            EntryParts.removeButton(NOUN, finding.project(), finding.stableId())),
        history(appraised));
  }

  /** A finding may also name a session of phren's, or a conversation on another machine. */
  private static DomContent conversation(FindingRow finding, Desk desk) {
    String session = finding.session();
    return iff(
        session != null
            && desk.view().memory().archive().sessionsStartingWith(session).contains(session),
        Ui.to(Links.CONVERSATION.with("turn", session), "Its conversation"));
  }

  private static DomContent history(Appraisals.Appraised appraised) {
    FindingRow finding = appraised.finding();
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
    if (appraised.impact().shown() > 0) {
      events.add("Shown to an agent in " + Texts.count(appraised.impact().shown(), "session"));
    }
    return iff(
        !events.isEmpty(),
        details(attrs(".history"), summary("History"), each(events, event -> div(event))));
  }

  private Page draft(Visit visit) {
    Optional<Hit> turn =
        visit
            .fields()
            .optional("turn")
            .map(id -> services.get.run(visit.caller(), new Lookup.Get(id, 0)).item());
    String answer =
        turn.map(Hit::content).orElse(null) instanceof Hit.TurnContent content
            ? content.answer().strip()
            : "";

    String project =
        turn.map(Hit::repo)
            .filter(repo -> !repo.isEmpty())
            .or(() -> visit.fields().optional("project"))
            .orElse(Note.GLOBAL);
    List<Forms.Choice> projects =
        Stream.concat(
                Stream.of(Note.GLOBAL),
                new Directory(services.knowledge.desk(visit.caller()).view())
                    .list().stream().map(Directory.Listed::name))
            .distinct()
            .map(Forms.Choice::of)
            .toList();
    return Forms.editor(
        Links.PROJECTS,
        "New finding",
        Links.NEW_FINDING.with(
            "session",
            turn.map(Hit::details).orElse(null) instanceof Hit.OfTurn said ? said.session() : null),
        "Save",
        EntryParts.textField(Lessons.gistOf(answer)),
        div(
            attrs(".side-by-side"),
            Forms.field("Project", Forms.menu("project", project, projects)),
            Forms.field("Tag", Forms.menu("tag", "", TAGS))));
  }

  private static Done describe(Saved saved) {
    return Done.saying(saved.describe());
  }

  private DomContent quoted(Visit visit) {
    return EntryParts.quoted(EntryParts.find(visit, entries(visit), EntryParts.Entry::key));
  }

  private List<EntryParts.Entry> entries(Visit visit) {
    return findings(visit).list(EntryParts.project(visit), true).stream()
        .map(row -> new EntryParts.Entry(row.stableId(), row.text(), row.version()))
        .toList();
  }

  private Findings findings(Visit visit) {
    return services.knowledge.desk(visit.caller()).findings();
  }
}
