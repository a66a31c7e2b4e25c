package dev.recollect.compat.phren.tool;

import static dev.recollect.compat.phren.tool.PhrenToolFactory.tool;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.compat.phren.PhrenReply;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.note.NoteOperations;
import dev.recollect.feature.knowledge.note.Notes;
import dev.recollect.feature.knowledge.review.ReviewItem;
import dev.recollect.feature.knowledge.review.ReviewOperations;
import dev.recollect.feature.knowledge.review.ReviewQueue;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.operation.RequestLimits;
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

  static List<Tool<?>> all() {
    return List.of(
        tool(
            "get_notes",
            "List a project's notes, newest first.",
            Get.class,
            ToolEffect.READ,
            (operations, q) -> {
              List<Notes.Row> notes =
                  operations.run(new NoteOperations.ListAll(q.project(), q.date()));
              return PhrenReply.of(
                  Texts.count(notes.size(), "note"),
                  "project",
                  q.project(),
                  "notes",
                  notes.stream().limit(RequestLimits.atLeast(1, "limit", q.limit(), 100)).toList(),
                  "total",
                  notes.size());
            }),
        tool(
            "add_note",
            "Add a dated note in any Markdown.",
            Add.class,
            ToolEffect.WRITE,
            (operations, q) ->
                reply(
                    "Added",
                    operations.run(new NoteOperations.Add(q.project(), q.text(), q.date())))),
        tool(
            "edit_note",
            "Replace a note's text.",
            Edit.class,
            ToolEffect.DESTRUCTIVE,
            (operations, q) ->
                reply(
                    "Edited",
                    operations.run(
                        new NoteOperations.Edit(EntryRef.of(q.project(), q.note()), q.text())))),
        tool(
            "remove_note",
            "Delete a note.",
            Remove.class,
            ToolEffect.DESTRUCTIVE,
            (operations, q) ->
                reply(
                    "Removed",
                    operations.run(new NoteOperations.Remove(EntryRef.of(q.project(), q.note()))))),
        tool(
            "promote_note",
            "Copy a note to a finding.",
            Promote.class,
            ToolEffect.WRITE,
            (operations, q) -> {
              Notes.Promoted done =
                  operations.run(
                      new NoteOperations.Promote(
                          EntryRef.of(q.project(), q.note()), q.findingType(), Author.AGENT));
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
        tool(
            "get_review_queue",
            "List what waits for review, in one project or all.",
            Waiting.class,
            ToolEffect.READ,
            (operations, q) -> {
              List<ReviewItem> items = operations.run(new ReviewOperations.ListAll(q.project()));
              return PhrenReply.of(
                  Texts.count(items.size(), "item") + " to review", "items", items);
            }),
        tool(
            "manage_review_item",
            "Approve, reject or edit an item, or publish a draft solved issue to the team.",
            Decide.class,
            ToolEffect.DESTRUCTIVE,
            (operations, q) -> {
              ReviewQueue.Decided done =
                  operations.run(
                      new ReviewOperations.Decide(
                          EntryRef.of(q.project(), q.line()), q.action(), q.newText()));
              return PhrenReply.of(done.message(), "id", done.id());
            }));
  }

  private static PhrenReply reply(String verb, Notes.Row note) {
    return PhrenReply.of(verb + " " + note.recallId(), "project", note.project(), "note", note);
  }
}
