package dev.recollect.compat.phren.tool;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.note.Notes;
import dev.recollect.feature.knowledge.review.ReviewItem;
import dev.recollect.feature.knowledge.review.ReviewQueue;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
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

  static List<Tool<?>> of(PhrenToolFactory box) {
    return List.of(
        box.tool(
            "get_notes",
            "List a project's notes, newest first.",
            Get.class,
            ToolEffect.READ,
            (desk, q) -> {
              List<Notes.Row> notes = desk.notes().list(q.project(), q.date());
              return PhrenReply.of(
                  Texts.count(notes.size(), "note"),
                  "project",
                  q.project(),
                  "notes",
                  notes.stream()
                      .limit(PhrenToolFactory.atLeast(1, "limit", q.limit(), 100))
                      .toList(),
                  "total",
                  notes.size());
            }),
        box.tool(
            "add_note",
            "Add a dated note in any Markdown.",
            Add.class,
            ToolEffect.WRITE,
            (desk, q) -> reply("Added", desk.notes().add(q.project(), q.text(), q.date()))),
        box.tool(
            "edit_note",
            "Replace a note's text.",
            Edit.class,
            ToolEffect.DESTRUCTIVE,
            (desk, q) ->
                reply("Edited", desk.notes().edit(EntryRef.of(q.project(), q.note()), q.text()))),
        box.tool(
            "remove_note",
            "Delete a note.",
            Remove.class,
            ToolEffect.DESTRUCTIVE,
            (desk, q) -> reply("Removed", desk.notes().remove(EntryRef.of(q.project(), q.note())))),
        box.tool(
            "promote_note",
            "Copy a note to a finding.",
            Promote.class,
            ToolEffect.WRITE,
            (desk, q) -> {
              Notes.Promoted done =
                  desk.notes()
                      .promote(EntryRef.of(q.project(), q.note()), q.findingType(), Author.AGENT);
              return PhrenReply.of(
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
            ToolEffect.READ,
            (desk, q) -> {
              List<ReviewItem> items = desk.review().list(q.project());
              return PhrenReply.of(
                  Texts.count(items.size(), "item") + " to review", "items", items);
            }),
        box.tool(
            "manage_review_item",
            "Approve, reject or edit an item, or publish a draft solved issue to the team.",
            Decide.class,
            ToolEffect.DESTRUCTIVE,
            (desk, q) -> {
              ReviewQueue.Decided done =
                  desk.review().decide(EntryRef.of(q.project(), q.line()), q.action(), q.newText());
              return PhrenReply.of(done.message(), "id", done.id());
            }));
  }

  private static PhrenReply reply(String verb, Notes.Row note) {
    return PhrenReply.of(verb + " " + note.recallId(), "project", note.project(), "note", note);
  }
}
