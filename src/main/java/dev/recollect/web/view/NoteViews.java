package dev.recollect.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;

import dev.recollect.daemon.Services;
import dev.recollect.knowledge.Desk;
import dev.recollect.knowledge.finding.Author;
import dev.recollect.knowledge.note.Notes;
import dev.recollect.knowledge.note.Truths;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.operation.Paged;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Done;
import dev.recollect.web.frame.Forms;
import dev.recollect.web.frame.Markdown;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Typed;
import dev.recollect.web.frame.Ui;
import dev.recollect.web.frame.Visit;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.BiConsumer;

/** A project's daily notes and its truths. */
record NoteViews(Services services) {
  private static final int PER_PAGE = 30;
  private static final String NOTE = "note";
  private static final String TRUTH = "truth";
  private static final Address NEW_NOTE = Address.of("/note/new");
  private static final Address NEW_TRUTH = Address.of("/truth/new");
  private static final Address PROMOTE = Address.of("/note/promote");

  void mount(Site site) {
    mountAdding(
        site,
        NEW_NOTE,
        NOTE,
        (visit, words) -> desk(visit).notes().add(EntryParts.project(visit), words, null));
    EntryParts.mountEditing(
        site,
        NOTE,
        visit ->
            desk(visit).notes().list(EntryParts.project(visit), null).stream()
                .map(row -> new EntryParts.Entry(row.stableId(), row.text(), row.version()))
                .toList(),
        (visit, ref) -> desk(visit).notes().edit(ref, visit.fields().text("text")),
        (visit, ref) -> desk(visit).notes().remove(ref));
    site.change(
        PROMOTE.path(),
        visit ->
            Done.saying(
                desk(visit)
                    .notes()
                    .promote(EntryParts.seen(visit), null, Author.HUMAN)
                    .saved()
                    .describe()));
    mountAdding(
        site,
        NEW_TRUTH,
        TRUTH,
        (visit, words) -> desk(visit).truths().add(EntryParts.project(visit), words));
    EntryParts.mountEditing(
        site,
        TRUTH,
        visit ->
            desk(visit).truths().list(EntryParts.project(visit)).stream()
                .map(row -> new EntryParts.Entry(row.stableId(), row.text(), row.version()))
                .toList(),
        (visit, ref) -> desk(visit).truths().edit(ref, visit.fields().text("text")),
        (visit, ref) -> desk(visit).truths().remove(ref));
  }

  static DomContent notes(Visit visit, Desk desk, Shelf shelf) {
    List<Notes.Row> rows = shelf.exists() ? desk.notes().list(shelf.name(), null) : List.of();
    return each(
        EntryParts.toolbar(
            p(attrs(".muted"), "Newest first; times are UTC"),
            NEW_NOTE.with("project", EntryParts.project(visit)),
            "New note"),
        Ui.list(
            visit.address(),
            Paged.of(rows, visit.fields().page(), PER_PAGE),
            note ->
                EntryParts.row(
                    Markdown.of(note.text()),
                    each(
                        span(note.date() + " " + note.time().substring(0, "00:00".length())),
                        iff(note.promoted(), Ui.badge("now a finding", Ui.Tone.ACCENT))),
                    iff(
                        !note.promoted(),
                        Forms.press(
                            EntryParts.naming(PROMOTE, note.project(), note.stableId())
                                .with("version", note.version()),
                            "Make a finding")),
                    EntryParts.editButton(NOTE, note.project(), note.stableId()),
                    EntryParts.removeButton(NOTE, note.project(), note.stableId())),
            Ui.empty(
                "No notes yet",
                "Jot down what happened today. A note that proves to last can be made a finding.")));
  }

  static DomContent truths(Visit visit, Desk desk, Shelf shelf) {
    List<Truths.Row> rows = shelf.exists() ? desk.truths().list(shelf.name()) : List.of();
    return each(
        EntryParts.toolbar(
            p(attrs(".muted"), "What always holds here. Truths never age."),
            NEW_TRUTH.with("project", EntryParts.project(visit)),
            "New truth"),
        Ui.list(
            visit.address(),
            Paged.of(rows, visit.fields().page(), PER_PAGE),
            truth ->
                div(
                    attrs(".split"),
                    Typed.of(truth.text()),
                    Ui.actions(
                        EntryParts.editButton(TRUTH, truth.project(), truth.stableId()),
                        EntryParts.removeButton(TRUTH, truth.project(), truth.stableId()))),
            Ui.empty(
                "No truths yet",
                "Add a rule that every agent in this project should start out knowing.")));
  }

  private static void mountAdding(
      Site site, Address address, String noun, BiConsumer<Visit, String> add) {
    site.view(
        address.path(),
        visit ->
            Forms.editor(
                Links.PROJECTS, "New " + noun, visit.address(), "Save", EntryParts.textField("")));
    site.change(
        address.path(),
        visit -> {
          add.accept(visit, visit.fields().text("text"));
          return Done.saying("Saved the " + noun);
        });
  }

  private Desk desk(Visit visit) {
    return services.knowledge.desk(visit.caller());
  }
}
