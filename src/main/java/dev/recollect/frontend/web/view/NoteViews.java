package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;

import dev.recollect.feature.knowledge.ProjectDirectory;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.note.NoteOperations;
import dev.recollect.feature.knowledge.note.Notes;
import dev.recollect.feature.knowledge.note.TruthOperations;
import dev.recollect.feature.knowledge.note.Truths;
import dev.recollect.feature.operation.Paged;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.MarkdownRenderer;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import dev.recollect.frontend.web.site.VerbatimText;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.BiConsumer;

/** A project's daily notes and its truths. */
final class NoteViews {
  private static final int PER_PAGE = 30;
  private static final String NOTE = "note";
  private static final String TRUTH = "truth";
  private static final PageAddress NEW_NOTE = PageAddress.of("/note/new");
  private static final PageAddress NEW_TRUTH = PageAddress.of("/truth/new");
  private static final PageAddress PROMOTE = PageAddress.of("/note/promote");

  void mount(Site site) {
    mountAdding(
        site,
        NEW_NOTE,
        NOTE,
        (request, words) ->
            request.run(new NoteOperations.Add(EntryHtml.project(request), words, null)));
    EntryHtml.mountEditing(
        site,
        NOTE,
        request ->
            request.run(new NoteOperations.ListAll(EntryHtml.project(request), null)).stream()
                .map(row -> new EntryHtml.Entry(row.stableId(), row.text(), row.version()))
                .toList(),
        (request, ref) -> request.run(new NoteOperations.Edit(ref, request.fields().text("text"))),
        (request, ref) -> request.run(new NoteOperations.Remove(ref)));
    site.change(
        PROMOTE.path(),
        request ->
            ChangeResult.saying(
                request
                    .run(new NoteOperations.Promote(EntryHtml.seen(request), null, Author.HUMAN))
                    .saved()
                    .describe()));
    mountAdding(
        site,
        NEW_TRUTH,
        TRUTH,
        (request, words) ->
            request.run(new TruthOperations.Add(EntryHtml.project(request), words)));
    EntryHtml.mountEditing(
        site,
        TRUTH,
        request ->
            request.run(new TruthOperations.ListAll(EntryHtml.project(request))).stream()
                .map(row -> new EntryHtml.Entry(row.stableId(), row.text(), row.version()))
                .toList(),
        (request, ref) -> request.run(new TruthOperations.Edit(ref, request.fields().text("text"))),
        (request, ref) -> request.run(new TruthOperations.Remove(ref)));
  }

  static DomContent notes(PageRequest request, ProjectDirectory.Listed listed) {
    List<Notes.Row> rows =
        listed.hasKnowledge()
            ? request.run(new NoteOperations.ListAll(listed.name(), null))
            : List.of();
    return each(
        EntryHtml.toolbar(
            p(attrs(".muted"), "Newest first; times are UTC"),
            NEW_NOTE.with("project", EntryHtml.project(request)),
            "New note"),
        Components.list(
            request.address(),
            Paged.of(rows, request.fields().page(), PER_PAGE),
            note ->
                EntryHtml.row(
                    MarkdownRenderer.of(note.text()),
                    each(
                        span(note.date() + " " + note.time().substring(0, "00:00".length())),
                        iff(
                            note.promoted(),
                            Components.badge("now a finding", Components.Tone.ACCENT))),
                    iff(
                        !note.promoted(),
                        Forms.press(
                            EntryHtml.naming(PROMOTE, note.project(), note.stableId())
                                .with("version", note.version()),
                            "Make a finding")),
                    EntryHtml.editButton(NOTE, note.project(), note.stableId()),
                    EntryHtml.removeButton(NOTE, note.project(), note.stableId())),
            Components.empty(
                "No notes yet",
                "Jot down what happened today. A note that proves to last can be made a finding.")));
  }

  static DomContent truths(PageRequest request, ProjectDirectory.Listed listed) {
    List<Truths.Row> rows =
        listed.hasKnowledge() ? request.run(new TruthOperations.ListAll(listed.name())) : List.of();
    return each(
        EntryHtml.toolbar(
            p(attrs(".muted"), "What always holds here. Truths never age."),
            NEW_TRUTH.with("project", EntryHtml.project(request)),
            "New truth"),
        Components.list(
            request.address(),
            Paged.of(rows, request.fields().page(), PER_PAGE),
            truth ->
                div(
                    attrs(".split"),
                    VerbatimText.of(truth.text()),
                    Components.actions(
                        EntryHtml.editButton(TRUTH, truth.project(), truth.stableId()),
                        EntryHtml.removeButton(TRUTH, truth.project(), truth.stableId()))),
            Components.empty(
                "No truths yet",
                "Add a rule that every agent in this project should start out knowing.")));
  }

  private static void mountAdding(
      Site site, PageAddress address, String noun, BiConsumer<PageRequest, String> add) {
    site.view(
        address.path(),
        request ->
            Forms.editor(
                PageLinks.PROJECTS,
                "New " + noun,
                request.address(),
                "Save",
                EntryHtml.textField("")));
    site.change(
        address.path(),
        request -> {
          add.accept(request, request.fields().text("text"));
          return ChangeResult.saying("Saved the " + noun);
        });
  }
}
