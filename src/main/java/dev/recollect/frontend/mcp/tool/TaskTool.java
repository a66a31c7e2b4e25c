package dev.recollect.frontend.mcp.tool;

import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.task.TaskChange;
import dev.recollect.feature.knowledge.task.TaskOperations;
import dev.recollect.feature.knowledge.task.TaskRow;
import dev.recollect.feature.knowledge.task.Tasks;
import dev.recollect.feature.operation.Operations;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code task} tool. */
final class TaskTool {
  private static final int MOST_TASKS = 40;

  enum TaskAction {
    LIST,
    ADD,
    START,
    COMPLETE,
    DONE,
    UPDATE,
    REMOVE
  }

  record TaskRequest(
      TaskAction action,
      @Help("Or a part of its text") @Nullable String id,
      @Nullable String text,
      Task.@Nullable Priority priority,
      @Nullable Boolean clearPriority,
      @Nullable String context,
      @Nullable String repo) {}

  private TaskTool() {}

  static String task(Operations operations, TaskRequest request) {

    String repo = Texts.isGiven(request.repo()) ? request.repo() : null;
    Supplier<EntryRef> ref =
        () ->
            EntryRef.of(
                "all".equals(repo) ? null : repo,
                Texts.required(
                    Texts.isGiven(request.id()) ? request.id() : request.text(),
                    "give the task's id"));
    return switch (request.action()) {
      case LIST -> open(operations.run(new TaskOperations.ListAll(repo, false)));
      case ADD ->
          said(
              "Added",
              operations.run(
                  new Tasks.Draft(
                      repo,
                      Texts.required(request.text(), "give the task's text"),
                      request.priority(),
                      request.context(),
                      null)));
      case START ->
          said(
              "Started",
              Texts.isGiven(request.id()) || Texts.isGiven(request.text())
                  ? operations.run(
                      new TaskOperations.Update(ref.get(), TaskChange.moveTo(Task.Section.ACTIVE)))
                  : operations.run(new TaskOperations.Start(repo, null)));
      case COMPLETE, DONE ->
          said("Completed", operations.run(new TaskOperations.Complete(ref.get(), null)));
      case UPDATE ->
          said(
              "Updated",
              operations.run(
                  new TaskOperations.Update(
                      ref.get(),
                      TaskChange.of(
                              Texts.isGiven(request.id()) && Texts.isGiven(request.text())
                                  ? request.text()
                                  : null,
                              request.priority(),
                              request.context(),
                              null,
                              null)
                          .clearingPriority(request.clearPriority()))));
      case REMOVE -> said("Removed", operations.run(new TaskOperations.Remove(ref.get())));
    };
  }

  private static String open(List<TaskRow> open) {
    boolean several = open.stream().map(TaskRow::project).distinct().count() > 1;
    return open.isEmpty()
        ? "No open tasks."
        : open.stream()
                .limit(MOST_TASKS)
                .map(row -> (several ? row.project() + " " : "") + Texts.cut(row.describe(), 400))
                .collect(Collectors.joining("\n"))
            + (open.size() > MOST_TASKS
                ? "\n… and %d more; recall finds them.".formatted(open.size() - MOST_TASKS)
                : "");
  }

  private static String said(String verb, TaskRow row) {
    return "%s in %s: %s".formatted(verb, row.project(), Texts.cut(row.describe(), 400));
  }
}
