package dev.recollect.compat.phren.tool;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.task.Checkpoints;
import dev.recollect.feature.knowledge.task.TaskChange;
import dev.recollect.feature.knowledge.task.TaskRow;
import dev.recollect.feature.knowledge.task.Tasks;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** phren's tasks module. */
final class TaskTools {
  record Get(
      @Nullable String project,
      @Nullable String id,
      @Nullable String item,
      @Help("all, active, queue, done or active+queue (the default)") @Nullable String status,
      @Help("For each section; default 20") @Nullable Integer limit,
      @Help("Default 5") @Nullable Integer doneLimit,
      @Nullable Integer offset,
      @Help("Counts only") @Nullable Boolean summary) {}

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

  record Page(
      String project,
      @Nullable Map<String, List<TaskRow>> items,
      Map<String, Integer> counts,
      List<String> issues,
      List<Task.Section> includedSections,
      int totalItems,
      int totalUnpaged,
      int offset,
      boolean truncated,
      List<Checkpoints.Checkpoint> checkpoints) {}

  private TaskTools() {}

  static List<Tool<?>> of(PhrenToolFactory box) {
    return List.of(
        box.tool(
            "get_tasks",
            "List the tasks of one project or all, or read one.",
            Get.class,
            ToolEffect.READ,
            TaskTools::get),
        box.tool(
            "add_task",
            "Add tasks to the queue. End one with [high], [medium] or [low] for a priority.",
            Add.class,
            ToolEffect.WRITE,
            (desk, q) ->
                reply(
                    "added",
                    ListOutcome.of(
                        q.item(),
                        text ->
                            desk.tasks()
                                .add(new Tasks.Draft(q.project(), text, null, null, q.scope()))))),
        box.tool(
            "complete_task",
            "Move tasks to Done.",
            Complete.class,
            ToolEffect.WRITE,
            (desk, q) ->
                reply(
                    "completed",
                    each(
                        desk,
                        q.project(),
                        q.item(),
                        ref -> desk.tasks().complete(ref, q.sessionId())))),
        box.tool(
            "remove_task",
            "Delete tasks.",
            Remove.class,
            ToolEffect.DESTRUCTIVE,
            (desk, q) -> reply("removed", each(desk, q.project(), q.item(), desk.tasks()::remove))),
        box.tool(
            "update_task",
            "Change a task's text, priority, context, section, pin or GitHub link.",
            Update.class,
            ToolEffect.DESTRUCTIVE,
            (desk, q) -> {
              TaskRow row =
                  Boolean.TRUE.equals(q.updates().workNext())
                      ? desk.tasks().workNext(q.project())
                      : desk.tasks()
                          .update(
                              EntryRef.of(q.project(), requireNonNullElse(q.item(), "")),
                              q.updates());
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
        box.tool(
            "tidy_done_tasks",
            "Move old done tasks to the task archive.",
            Tidy.class,
            ToolEffect.WRITE,
            (desk, q) -> {
              int keep = requireNonNullElse(q.keep(), Tasks.KEPT_DONE);
              boolean dryRun = Boolean.TRUE.equals(q.dryRun());
              int moved = desk.tasks().tidy(q.project(), keep, dryRun).size();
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
        box.tool(
            "pin_task",
            "Keep a task at the top of its section, or stop.",
            Pin.class,
            ToolEffect.WRITE,
            (desk, q) -> {
              TaskRow row =
                  desk.tasks()
                      .update(
                          EntryRef.of(q.project(), q.item()),
                          TaskChange.of(null, null, null, null, !Boolean.TRUE.equals(q.unpin())));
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
      KnowledgeServices desk,
      String project,
      List<String> items,
      Function<EntryRef, TaskRow> change) {
    ListOutcome<String> keys =
        ListOutcome.of(items, item -> desk.tasks().find(EntryRef.of(project, item)).entry().key());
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

  private static PhrenReply get(KnowledgeServices desk, Get request) {
    String selector = request.id() != null ? request.id() : request.item();
    if (selector != null) {
      TaskRow row = TaskRow.of(desk.tasks().find(EntryRef.of(request.project(), selector)));
      return new PhrenReply(row.describe(), row);
    }
    List<Page> pages =
        desk.access().projectFolders(request.project()).stream()
            .map(projectFolder -> page(desk, projectFolder, request))
            .toList();
    String message = Texts.count(pages.stream().mapToInt(Page::totalUnpaged).sum(), "task");
    return request.project() != null && pages.size() == 1
        ? new PhrenReply(message, pages.getFirst())
        : PhrenReply.of(message, "projects", pages);
  }

  private static Page page(KnowledgeServices desk, ProjectFolder projectFolder, Get request) {
    String status = requireNonNullElse(request.status(), "active+queue");
    List<Task.Section> sections =
        status.equalsIgnoreCase("all")
            ? List.of(Task.Section.values())
            : Stream.of(status.split("\\+", -1))
                .map(name -> Choices.parse("status", name, Task.Section.class))
                .toList();
    int offset = PhrenToolFactory.atLeast(0, "offset", request.offset(), 0);
    List<TaskRow> all = desk.tasks().rows(projectFolder);
    Map<String, List<TaskRow>> items = new LinkedHashMap<>();
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (Task.Section section : Task.Section.values()) {
      List<TaskRow> rows = all.stream().filter(row -> row.section() == section).toList();
      int limit =
          section == Task.Section.DONE
              ? PhrenToolFactory.atLeast(1, "done_limit", request.doneLimit(), 5)
              : PhrenToolFactory.atLeast(1, "limit", request.limit(), 20);
      counts.put(section.title(), rows.size());
      items.put(
          section.title(),
          sections.contains(section)
              ? rows.stream().skip(offset).limit(limit).toList()
              : List.of());
    }
    int shown = items.values().stream().mapToInt(List::size).sum();
    int total = (int) all.stream().filter(row -> sections.contains(row.section())).count();
    return new Page(
        projectFolder.name(),
        Boolean.TRUE.equals(request.summary()) ? null : items,
        counts,
        List.of(),
        sections,
        shown,
        total,
        offset,
        shown < total,
        desk.checkpoints().list(projectFolder));
  }
}
