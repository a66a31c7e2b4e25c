package dev.recollect.frontend.mcp.tool;

import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.task.TaskChange;
import dev.recollect.feature.knowledge.task.TaskRow;
import dev.recollect.feature.knowledge.task.Tasks;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
import dev.recollect.host.daemon.LazyServices;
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

  static Tool<TaskRequest> of(LazyServices services) {
    return CoreTools.writing(
        services,
        "task",
        "List or change the tasks that outlast this session.",
        TaskRequest.class,
        ToolEffect.DESTRUCTIVE,
        TaskTool::task);
  }

  private static String task(KnowledgeServices desk, TaskRequest request) {
    Tasks tasks = desk.tasks();
    String repo = Texts.isGiven(request.repo()) ? request.repo() : null;
    Supplier<EntryRef> ref =
        () ->
            EntryRef.of(
                "all".equals(repo) ? null : repo,
                CoreTools.needed(
                    Texts.isGiven(request.id()) ? request.id() : request.text(),
                    "give the task's id"));
    return switch (request.action()) {
      case LIST -> open(tasks.list(repo));
      case ADD ->
          said(
              "Added",
              tasks.add(
                  new Tasks.Draft(
                      repo,
                      CoreTools.needed(request.text(), "give the task's text"),
                      request.priority(),
                      request.context(),
                      null)));
      case START ->
          said(
              "Started",
              Texts.isGiven(request.id()) || Texts.isGiven(request.text())
                  ? tasks.update(ref.get(), TaskChange.moveTo(Task.Section.ACTIVE))
                  : tasks.workNext(repo));
      case COMPLETE, DONE -> said("Completed", tasks.complete(ref.get(), null));
      case UPDATE ->
          said(
              "Updated",
              tasks.update(
                  ref.get(),
                  TaskChange.of(
                          Texts.isGiven(request.id()) && Texts.isGiven(request.text())
                              ? request.text()
                              : null,
                          request.priority(),
                          request.context(),
                          null,
                          null)
                      .clearingPriority(request.clearPriority())));
      case REMOVE -> said("Removed", tasks.remove(ref.get()));
    };
  }

  private static String open(List<TaskRow> all) {
    List<TaskRow> open = all.stream().filter(row -> !row.checked()).toList();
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
