package dev.recollect.frontend.web.view;

import static j2html.TagCreator.article;
import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Choices;
import dev.recollect.feature.knowledge.ProjectDirectory;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.task.TaskChange;
import dev.recollect.feature.knowledge.task.TaskOperations;
import dev.recollect.feature.knowledge.task.TaskRow;
import dev.recollect.feature.knowledge.task.Tasks;
import dev.recollect.feature.operation.Paged;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.FormFields;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import dev.recollect.frontend.web.site.VerbatimText;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A project's tasks as cards in three columns. */
final class TaskBoard {
  private static final int CARDS_PER_COLUMN = 30;
  private static final String NOUN = "task";
  static final PageAddress NEW = PageAddress.of("/task/new");
  private static final PageAddress MOVE = PageAddress.of("/task/move");
  private static final List<Task.Section> COLUMNS =
      List.of(Task.Section.QUEUE, Task.Section.ACTIVE, Task.Section.DONE);

  void mount(Site site) {
    site.view(
        NEW.path(),
        request ->
            Forms.editor(
                PageLinks.PROJECTS, "New task", request.address(), "Save", inputs("", "", null)));
    site.change(
        NEW.path(),
        request -> {
          FormFields form = request.fields();
          request.run(
              new Tasks.Draft(
                  EntryHtml.project(request),
                  form.text("text"),
                  priority(form),
                  form.orNull("context"),
                  null));
          return ChangeResult.saying("Added to the queue");
        });
    site.view(
        EntryHtml.editing(NOUN).path(),
        request -> {
          TaskRow task = find(request);
          return Forms.editor(
              PageLinks.PROJECTS,
              "Edit the task",
              request.address(),
              "Save",
              Forms.version(task.version()),
              inputs(task.title(), requireNonNullElse(task.context(), ""), task.priority()),
              Forms.tick("pinned", task.pinned(), "Pinned to the top"));
        });
    site.change(
        EntryHtml.editing(NOUN).path(),
        request -> {
          FormFields form = request.fields();
          // Pinning moves a task to the top, so it is asked for only when it changes.
          Boolean pin =
              form.isSet("pinned") == find(request).pinned() ? null : form.isSet("pinned");
          request.run(
              new TaskOperations.Update(
                  EntryHtml.seen(request),
                  new TaskChange(
                      form.text("text"),
                      priority(form),
                      priority(form) == null,
                      form.text("context"),
                      true,
                      null,
                      null,
                      null,
                      null,
                      null,
                      pin,
                      true,
                      null,
                      null)));
          return ChangeResult.saying("Saved the task");
        });
    site.change(MOVE.path(), this::move);
    EntryHtml.mountRemoving(
        site,
        NOUN,
        request -> {
          TaskRow task = find(request);
          return new EntryHtml.Entry(task.stableId(), task.title(), task.version());
        },
        (request, ref) -> request.run(new TaskOperations.Remove(ref)));
  }

  /** To a column, and there beside another card if one is named. */
  private ChangeResult move(PageRequest request) {
    FormFields form = request.fields();
    Task.Section to = Choices.parse("column", form.text("to"), Task.Section.class);
    TaskRow task = request.run(new TaskOperations.Get(EntryHtml.seen(request)));
    boolean changesColumn = columnOf(task) != to;
    if (changesColumn) {
      task = request.run(new TaskOperations.Update(EntryHtml.seen(request), TaskChange.moveTo(to)));
    }
    if (form.isSet("beside")) {
      TaskRow neighbour =
          request.run(new TaskOperations.Get(EntryRef.of(task.project(), form.text("beside"))));
      if (neighbour.pinned() == task.pinned() && neighbour.section() == task.section()) {
        request.run(
            new TaskOperations.Place(
                new EntryRef(task.project(), task.stableId(), task.version()),
                neighbour.stableId(),
                form.isSet("after")));
      } else if (!changesColumn) {
        throw new UsageException(
            neighbour.pinned() == task.pinned()
                ? "those two stand under different headings of tasks.md"
                : "pinned tasks stay above the others");
      }
    }
    return ChangeResult.saying(changesColumn ? "Moved to " + to.title() : "Changed the order");
  }

  static DomContent board(PageRequest request, ProjectDirectory.Listed listed) {
    List<TaskRow> all =
        listed.hasKnowledge()
            ? request.run(new TaskOperations.ListAll(listed.name(), true))
            : List.of();
    Map<Task.Section, List<TaskRow>> columns =
        all.stream().collect(Collectors.groupingBy(TaskBoard::columnOf));
    int number = request.fields().page();
    return each(
        EntryHtml.toolbar(
            p(attrs(".muted"), "Drag a card to another column or place, or use its buttons"),
            NEW.with("project", EntryHtml.project(request)),
            "New task"),
        all.isEmpty()
            ? Components.empty(
                "No tasks yet",
                "Add one here, or with `recollect task add`. Agents see the open ones when they start.")
            : div(
                attrs(".board"),
                each(
                    COLUMNS,
                    column -> column(column, columns.getOrDefault(column, List.of()), number))),
        Components.pager(
            request.address(),
            Paged.of(
                columns.values().stream()
                    .max(Comparator.comparingInt(List::size))
                    .orElse(List.of()),
                number,
                CARDS_PER_COLUMN)));
  }

  private static Task.Section columnOf(TaskRow task) {
    return task.checked() ? Task.Section.DONE : task.section();
  }

  private static DomContent column(Task.Section column, List<TaskRow> tasks, int number) {
    return section(
            h2(text(column.title() + " "), small(String.valueOf(tasks.size()))),
            each(
                Paged.of(tasks, number, CARDS_PER_COLUMN).items(),
                task ->
                    card(
                        task,
                        tasks.indexOf(task) == 0 ? null : tasks.get(tasks.indexOf(task) - 1))))
        .withData("column", Choices.label(column));
  }

  private static DomContent card(TaskRow task, @Nullable TaskRow above) {
    PageAddress move =
        EntryHtml.naming(MOVE, task.project(), task.stableId()).with("version", task.version());
    return article(
            VerbatimText.of(task.title()),
            Forms.posting(move).withClass("dropping"),
            task.context() == null ? text("") : small(task.context()),
            Components.meta(
                task.priority() == null
                    ? text("")
                    : Components.badge(
                        task.priority().label(),
                        switch (task.priority()) {
                          case HIGH -> Components.Tone.BAD;
                          case MEDIUM -> Components.Tone.WARN;
                          case LOW -> Components.Tone.PLAIN;
                        }),
                iff(task.pinned(), Components.badge("pinned", Components.Tone.ACCENT)),
                iff(task.speculative(), Components.badge("suggested", Components.Tone.PLAIN)),
                task.heading() == null
                    ? text("")
                    : Components.badge(task.heading(), Components.Tone.PLAIN),
                iff(task.githubIssue() != null, span("#" + task.githubIssue()))),
            Components.actions(
                each(
                    COLUMNS.stream()
                        .filter(column -> column != columnOf(task))
                        .map(
                            column ->
                                (DomContent)
                                    Forms.press(
                                        move.with("to", Choices.label(column)),
                                        switch (column) {
                                          case QUEUE -> "Queue";
                                          case ACTIVE -> "Start";
                                          case DONE -> "Done";
                                        }))),
                above == null || above.pinned() != task.pinned()
                    ? text("")
                    : Forms.press(
                        move.with("to", Choices.label(columnOf(task)))
                            .with("beside", above.stableId()),
                        "Up"),
                EntryHtml.editButton(NOUN, task.project(), task.stableId()),
                EntryHtml.removeButton(NOUN, task.project(), task.stableId())))
        .withData("card", task.stableId())
        .attr("draggable", "true");
  }

  private static DomContent inputs(String words, String context, Task.@Nullable Priority priority) {
    List<Forms.Choice> levels = Forms.Choice.ofAll(Task.Priority.values());
    return each(
        Forms.field("Task", Forms.area("text", words, 2).isRequired()),
        Forms.field("Context", Forms.area("context", context, 3)),
        Forms.field(
            "Priority",
            Forms.filter("priority", priority == null ? "" : priority.label(), "None", levels)));
  }

  private static Task.@Nullable Priority priority(FormFields form) {
    return form.choice("priority", Task.Priority.class).orElse(null);
  }

  private TaskRow find(PageRequest request) {
    return EntryHtml.find(
        request,
        request.run(new TaskOperations.ListAll(EntryHtml.project(request), true)),
        TaskRow::stableId);
  }
}
