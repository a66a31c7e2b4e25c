package dev.recollect.compat.phren;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.task.Checkpoints;
import dev.recollect.feature.knowledge.task.TaskRow;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.operation.RequestLimits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** phren's {@code get_tasks}: one task, or a page of each section. */
public record PhrenTaskQuery(
    @Nullable String project,
    @Nullable String id,
    @Nullable String item,
    @Help("all, active, queue, done or active+queue (the default)") @Nullable String status,
    @Help("For each section; default 20") @Nullable Integer limit,
    @Help("Default 5") @Nullable Integer doneLimit,
    @Nullable Integer offset,
    @Help("Counts only") @Nullable Boolean summary)
    implements Operation<PhrenReply> {
  @Override
  public PhrenReply run(OperationContext context) {
    return get(KnowledgeServices.of(context), this);
  }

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

  private static PhrenReply get(KnowledgeServices knowledge, PhrenTaskQuery request) {
    String selector = request.id() != null ? request.id() : request.item();
    if (selector != null) {
      TaskRow row = TaskRow.of(knowledge.tasks().find(EntryRef.of(request.project(), selector)));
      return new PhrenReply(row.describe(), row);
    }
    List<Page> pages =
        knowledge.access().projectFolders(request.project()).stream()
            .map(projectFolder -> page(knowledge, projectFolder, request))
            .toList();
    String message = Texts.count(pages.stream().mapToInt(Page::totalUnpaged).sum(), "task");
    return request.project() != null && pages.size() == 1
        ? new PhrenReply(message, pages.getFirst())
        : PhrenReply.of(message, "projects", pages);
  }

  private static Page page(
      KnowledgeServices knowledge, ProjectFolder projectFolder, PhrenTaskQuery request) {
    String status = requireNonNullElse(request.status(), "active+queue");
    List<Task.Section> sections =
        status.equalsIgnoreCase("all")
            ? List.of(Task.Section.values())
            : Stream.of(status.split("\\+", -1))
                .map(name -> Choices.parse("status", name, Task.Section.class))
                .toList();
    int offset = RequestLimits.atLeast(0, "offset", request.offset(), 0);
    List<TaskRow> all = knowledge.tasks().rows(projectFolder);
    Map<String, List<TaskRow>> items = new LinkedHashMap<>();
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (Task.Section section : Task.Section.values()) {
      List<TaskRow> rows = all.stream().filter(row -> row.section() == section).toList();
      int limit =
          section == Task.Section.DONE
              ? RequestLimits.atLeast(1, "done_limit", request.doneLimit(), 5)
              : RequestLimits.atLeast(1, "limit", request.limit(), 20);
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
        knowledge.checkpoints().list(projectFolder));
  }
}
