package dev.recollect.web.view;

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

import dev.recollect.daemon.Services;
import dev.recollect.knowledge.Desk;
import dev.recollect.knowledge.format.Task;
import dev.recollect.knowledge.store.Ref;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.task.TaskChange;
import dev.recollect.knowledge.task.TaskRow;
import dev.recollect.knowledge.task.Tasks;
import dev.recollect.model.Choices;
import dev.recollect.model.UsageException;
import dev.recollect.operation.Paged;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Done;
import dev.recollect.web.frame.Fields;
import dev.recollect.web.frame.Forms;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Typed;
import dev.recollect.web.frame.Ui;
import dev.recollect.web.frame.Visit;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A project's tasks as cards in three columns. */
record TaskBoard(Services services) {
  private static final int CARDS_PER_COLUMN = 30;
  private static final String NOUN = "task";
  static final Address NEW = Address.of("/task/new");
  private static final Address MOVE = Address.of("/task/move");
  private static final List<Task.Section> COLUMNS =
      List.of(Task.Section.QUEUE, Task.Section.ACTIVE, Task.Section.DONE);

  void mount(Site site) {
    site.view(
        NEW.path(),
        visit ->
            Forms.editor(
                Links.PROJECTS, "New task", visit.address(), "Save", inputs("", "", null)));
    site.change(
        NEW.path(),
        visit -> {
          Fields form = visit.fields();
          tasks(visit)
              .add(
                  new Tasks.Draft(
                      EntryParts.project(visit),
                      form.text("text"),
                      priority(form),
                      form.orNull("context"),
                      null));
          return Done.saying("Added to the queue");
        });
    site.view(
        EntryParts.editing(NOUN).path(),
        visit -> {
          TaskRow task = find(visit);
          return Forms.editor(
              Links.PROJECTS,
              "Edit the task",
              visit.address(),
              "Save",
              Forms.version(task.version()),
              inputs(task.title(), requireNonNullElse(task.context(), ""), task.priority()),
              Forms.tick("pinned", task.pinned(), "Pinned to the top"));
        });
    site.change(
        EntryParts.editing(NOUN).path(),
        visit -> {
          Fields form = visit.fields();
          // Pinning moves a task to the top, so it is asked for only when it changes.
          Boolean pin = form.isSet("pinned") == find(visit).pinned() ? null : form.isSet("pinned");
          tasks(visit)
              .update(
                  EntryParts.seen(visit),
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
                      null));
          return Done.saying("Saved the task");
        });
    site.change(MOVE.path(), this::move);
    EntryParts.mountRemoving(
        site,
        NOUN,
        visit -> {
          TaskRow task = find(visit);
          return new EntryParts.Entry(task.stableId(), task.title(), task.version());
        },
        (visit, ref) -> tasks(visit).remove(ref));
  }

  /** To a column, and there beside another card if one is named. */
  private Done move(Visit visit) {
    Fields form = visit.fields();
    Task.Section to = Choices.parse("column", form.text("to"), Task.Section.class);
    TaskRow task = TaskRow.of(tasks(visit).find(EntryParts.seen(visit)));
    boolean changesColumn = columnOf(task) != to;
    if (changesColumn) {
      task = tasks(visit).update(EntryParts.seen(visit), TaskChange.moveTo(to));
    }
    if (form.isSet("beside")) {
      TaskRow neighbour =
          TaskRow.of(tasks(visit).find(Ref.of(task.project(), form.text("beside"))));
      if (neighbour.pinned() == task.pinned() && neighbour.section() == task.section()) {
        tasks(visit)
            .place(
                new Ref(task.project(), task.stableId(), task.version()),
                neighbour.stableId(),
                form.isSet("after"));
      } else if (!changesColumn) {
        throw new UsageException(
            neighbour.pinned() == task.pinned()
                ? "those two stand under different headings of tasks.md"
                : "pinned tasks stay above the others");
      }
    }
    return Done.saying(changesColumn ? "Moved to " + to.title() : "Changed the order");
  }

  static DomContent board(Visit visit, Desk desk, Shelf shelf) {
    List<TaskRow> all = shelf.exists() ? desk.tasks().list(shelf.name()) : List.of();
    Map<Task.Section, List<TaskRow>> columns =
        all.stream().collect(Collectors.groupingBy(TaskBoard::columnOf));
    int number = visit.fields().page();
    return each(
        EntryParts.toolbar(
            p(attrs(".muted"), "Drag a card to another column or place, or use its buttons"),
            NEW.with("project", EntryParts.project(visit)),
            "New task"),
        all.isEmpty()
            ? Ui.empty(
                "No tasks yet",
                "Add one here, or with `recollect task add`. Agents see the open ones when they start.")
            : div(
                attrs(".board"),
                each(
                    COLUMNS,
                    column -> column(column, columns.getOrDefault(column, List.of()), number))),
        Ui.pager(
            visit.address(),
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
    Address move =
        EntryParts.naming(MOVE, task.project(), task.stableId()).with("version", task.version());
    return article(
            Typed.of(task.title()),
            Forms.posting(move).withClass("dropping"),
            task.context() == null ? text("") : small(task.context()),
            Ui.meta(
                task.priority() == null
                    ? text("")
                    : Ui.badge(
                        task.priority().label(),
                        switch (task.priority()) {
                          case HIGH -> Ui.Tone.BAD;
                          case MEDIUM -> Ui.Tone.WARN;
                          case LOW -> Ui.Tone.PLAIN;
                        }),
                iff(task.pinned(), Ui.badge("pinned", Ui.Tone.ACCENT)),
                iff(task.speculative(), Ui.badge("suggested", Ui.Tone.PLAIN)),
                task.heading() == null ? text("") : Ui.badge(task.heading(), Ui.Tone.PLAIN),
                iff(task.githubIssue() != null, span("#" + task.githubIssue()))),
            Ui.actions(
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
                EntryParts.editButton(NOUN, task.project(), task.stableId()),
                EntryParts.removeButton(NOUN, task.project(), task.stableId())))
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

  private static Task.@Nullable Priority priority(Fields form) {
    return form.choice("priority", Task.Priority.class).orElse(null);
  }

  private TaskRow find(Visit visit) {
    return EntryParts.find(visit, tasks(visit).list(EntryParts.project(visit)), TaskRow::stableId);
  }

  private Tasks tasks(Visit visit) {
    return services.knowledge.desk(visit.caller()).tasks();
  }
}
