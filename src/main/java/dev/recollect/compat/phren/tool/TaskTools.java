package dev.recollect.compat.phren.tool;

import static dev.recollect.compat.phren.tool.PhrenToolFactory.tool;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.compat.phren.PhrenReply;
import dev.recollect.compat.phren.PhrenTaskQuery;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.task.TaskChange;
import dev.recollect.feature.knowledge.task.TaskOperations;
import dev.recollect.feature.knowledge.task.TaskRow;
import dev.recollect.feature.knowledge.task.Tasks;
import dev.recollect.feature.operation.Operations;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** phren's tasks module. */
final class TaskTools {

  record Add(String project, List<String> item, @Nullable String scope) {}

  record Complete(
      String project,
      @Help("Ids, or parts of their text") List<String> item,
      @JsonProperty("sessionId") @Nullable String sessionId) {}

  record Remove(String project, List<String> item) {}

  record Update(String project, @Nullable String item, TaskChange updates) {}

  record Tidy(
      String project, @Help("Default 30") @Nullable Integer keep, @Nullable Boolean dryRun) {}

  record Pin(String project, String item, @Nullable Boolean unpin) {}

  private TaskTools() {}

  static List<Tool<?>> all() {
    return List.of(
        tool(
            "get_tasks",
            "List the tasks of one project or all, or read one.",
            PhrenTaskQuery.class,
            ToolEffect.READ,
            Operations::run),
        tool(
            "add_task",
            "Add tasks to the queue. End one with [high], [medium] or [low] for a priority.",
            Add.class,
            ToolEffect.WRITE,
            (operations, q) ->
                reply(
                    "added",
                    ListOutcome.of(
                        q.item(),
                        text ->
                            operations.run(
                                new Tasks.Draft(q.project(), text, null, null, q.scope()))))),
        tool(
            "complete_task",
            "Move tasks to Done.",
            Complete.class,
            ToolEffect.WRITE,
            (operations, q) ->
                reply(
                    "completed",
                    each(
                        operations,
                        q.project(),
                        q.item(),
                        ref -> operations.run(new TaskOperations.Complete(ref, q.sessionId()))))),
        tool(
            "remove_task",
            "Delete tasks.",
            Remove.class,
            ToolEffect.DESTRUCTIVE,
            (operations, q) ->
                reply(
                    "removed",
                    each(
                        operations,
                        q.project(),
                        q.item(),
                        ref -> operations.run(new TaskOperations.Remove(ref))))),
        tool(
            "update_task",
            "Change a task's text, priority, context, section, pin or GitHub link.",
            Update.class,
            ToolEffect.DESTRUCTIVE,
            (operations, q) -> {
              TaskRow row =
                  Boolean.TRUE.equals(q.updates().workNext())
                      ? operations.run(new TaskOperations.Start(q.project(), null))
                      : operations.run(
                          new TaskOperations.Update(
                              EntryRef.of(q.project(), requireNonNullElse(q.item(), "")),
                              q.updates()));
              return PhrenReply.of(
                  "Updated: " + row.describe(),
                  "project",
                  row.project(),
                  "item",
                  row.line(),
                  "updates",
                  q.updates(),
                  "task",
                  row);
            }),
        tool(
            "tidy_done_tasks",
            "Move old done tasks to the task archive.",
            Tidy.class,
            ToolEffect.WRITE,
            (operations, q) -> {
              int keep = requireNonNullElse(q.keep(), Tasks.KEPT_DONE);
              boolean dryRun = Boolean.TRUE.equals(q.dryRun());
              int moved = operations.run(new TaskOperations.Tidy(q.project(), keep, dryRun)).size();
              return PhrenReply.of(
                  (dryRun ? "Would archive " : "Archived ") + Texts.count(moved, "task"),
                  "project",
                  q.project(),
                  "keep",
                  keep,
                  "dryRun",
                  dryRun,
                  "archived",
                  moved);
            }),
        tool(
            "pin_task",
            "Keep a task at the top of its section, or stop.",
            Pin.class,
            ToolEffect.WRITE,
            (operations, q) -> {
              TaskRow row =
                  operations.run(
                      new TaskOperations.Update(
                          EntryRef.of(q.project(), q.item()),
                          TaskChange.of(null, null, null, null, !Boolean.TRUE.equals(q.unpin()))));
              return PhrenReply.of(
                  row.describe(),
                  "project",
                  row.project(),
                  "item",
                  row.line(),
                  "pinned",
                  row.pinned());
            }));
  }

  /** Positions shift with each change, so all are looked up first. */
  private static ListOutcome<TaskRow> each(
      Operations operations,
      String project,
      List<String> items,
      Function<EntryRef, TaskRow> change) {
    ListOutcome<String> keys =
        ListOutcome.of(
            items,
            item -> operations.run(new TaskOperations.Get(EntryRef.of(project, item))).stableId());
    return new ListOutcome<>(
        keys.done().stream()
            .distinct()
            .map(key -> change.apply(EntryRef.of(project, key)))
            .toList(),
        keys.failed());
  }

  private static PhrenReply reply(String verb, ListOutcome<TaskRow> batch) {
    return PhrenReply.of(
        Texts.count(batch.done().size(), "task") + " " + verb,
        "project",
        batch.done().getFirst().project(),
        verb,
        batch.each(TaskRow::line),
        "ids",
        batch.each(TaskRow::stableId),
        "errors",
        batch.errors());
  }
}
