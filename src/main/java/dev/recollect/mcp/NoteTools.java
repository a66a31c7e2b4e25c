package dev.recollect.mcp;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.recollect.knowledge.finding.Author;
import dev.recollect.knowledge.note.Notes;
import dev.recollect.knowledge.review.ReviewItem;
import dev.recollect.knowledge.review.ReviewQueue;
import dev.recollect.knowledge.store.Ref;
import dev.recollect.model.Help;
import dev.recollect.model.Texts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** phren's notes module, and its tools for the review queue. */
final class NoteTools {
  record Get(
      String project,
      @Help("YYYY-MM-DD") @Nullable String date,
      @Help("Default 100") @Nullable Integer limit) {}

  record Add(
      String project, String text, @Help("YYYY-MM-DD; default today") @Nullable String date) {}

  record Edit(String project, @Help("Its id, or a part of its text") String note, String text) {}

  record Remove(String project, String note) {}

  record Promote(
      String project, String note, @JsonProperty("findingType") @Nullable String findingType) {}

  record Waiting(@Nullable String project) {}

  record Decide(
      String project,
      @Help("The item's line, its id or a part of its text") String line,
      ReviewQueue.Decision action,
      @Nullable String newText) {}

  private NoteTools() {}

  static List<Tool<?>> of(Toolbox box) {
    return List.of(
        box.tool(
            "get_notes",
            "List a project's notes, newest first.",
            Get.class,
            Effect.READ,
            (desk, q) -> {
              List<Notes.Row> notes = desk.notes().list(q.project(), q.date());
              return Reply.of(
                  Texts.count(notes.size(), "note"),
                  "project",
                  q.project(),
                  "notes",
                  notes.stream().limit(Toolbox.atLeast(1, "limit", q.limit(), 100)).toList(),
                  "total",
                  notes.size());
            }),
        box.tool(
            "add_note",
            "Add a dated note in any Markdown.",
            Add.class,
            Effect.WRITE,
            (desk, q) -> reply("Added", desk.notes().add(q.project(), q.text(), q.date()))),
        box.tool(
            "edit_note",
            "Replace a note's text.",
            Edit.class,
            Effect.DESTRUCTIVE,
            (desk, q) ->
                reply("Edited", desk.notes().edit(Ref.of(q.project(), q.note()), q.text()))),
        box.tool(
            "remove_note",
            "Delete a note.",
            Remove.class,
            Effect.DESTRUCTIVE,
            (desk, q) -> reply("Removed", desk.notes().remove(Ref.of(q.project(), q.note())))),
        box.tool(
            "promote_note",
            "Copy a note to a finding.",
            Promote.class,
            Effect.WRITE,
            (desk, q) -> {
              Notes.Promoted done =
                  desk.notes()
                      .promote(Ref.of(q.project(), q.note()), q.findingType(), Author.AGENT);
              return Reply.of(
                  done.saved().describe(),
                  "project",
                  done.note().project(),
                  "note",
                  done.note(),
                  "finding",
                  done.saved().finding().text(),
                  "stableId",
                  done.saved().finding().stableId(),
                  "message",
                  done.saved().describe());
            }),
        box.tool(
            "get_review_queue",
            "List what waits for review, in one project or all.",
            Waiting.class,
            Effect.READ,
            (desk, q) -> {
              List<ReviewItem> items = desk.review().list(q.project());
              return Reply.of(Texts.count(items.size(), "item") + " to review", "items", items);
            }),
        box.tool(
            "manage_review_item",
            "Approve, reject or edit an item, or publish a draft solved issue to the team.",
            Decide.class,
            Effect.DESTRUCTIVE,
            (desk, q) -> {
              ReviewQueue.Decided done =
                  desk.review().decide(Ref.of(q.project(), q.line()), q.action(), q.newText());
              return Reply.of(done.message(), "id", done.id());
            }));
  }

  private static Reply reply(String verb, Notes.Row note) {
    return Reply.of(verb + " " + note.recallId(), "project", note.project(), "note", note);
  }
}
