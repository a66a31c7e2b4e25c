package dev.recollect.knowledge.task;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.knowledge.format.Markdown;
import dev.recollect.knowledge.format.Task;
import dev.recollect.knowledge.format.TasksFile;
import dev.recollect.knowledge.impact.Impact;
import dev.recollect.knowledge.store.Pen;
import dev.recollect.knowledge.store.Placed;
import dev.recollect.knowledge.store.Ref;
import dev.recollect.knowledge.store.Refusal;
import dev.recollect.knowledge.store.Roles;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Note;
import dev.recollect.model.RecollectException;
import dev.recollect.model.UsageException;
import dev.recollect.privacy.Masker;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tasks of a project. No task is ever completed but by {@link #complete} or a move to Done. */
public record Tasks(View view) {
  public static final int KEPT_DONE = 30;

  public record Draft(
      @Nullable String project,
      String text,
      Task.@Nullable Priority priority,
      @Nullable String context,
      @Nullable String scope) {
    public static Draft of(@Nullable String project, String text) {
      return new Draft(project, text, null, null, null);
    }
  }

  public List<Placed<Task>> in(Shelf shelf) {
    return every(shelf).stream().filter(one -> view.sees(one.entry().scope())).toList();
  }

  /** By section, with the pinned ones first. {@code project} may be "all". */
  public List<TaskRow> list(@Nullable String project) {
    return view.shelvesOrOwn(project).stream().flatMap(shelf -> rows(shelf).stream()).toList();
  }

  public List<TaskRow> rows(Shelf shelf) {
    return in(shelf).stream()
        .map(TaskRow::of)
        .sorted(Comparator.comparing(TaskRow::section).thenComparing(row -> !row.pinned()))
        .toList();
  }

  public Placed<Task> find(Ref ref) {
    return ref.find(view, Note.Kind.TASK, this::in);
  }

  /** Adds it to the end of the queue, unless the very same task is open. */
  public TaskRow add(Draft draft) {
    return add(view.shelfFor(draft.project()), draft);
  }

  public TaskRow add(Shelf shelf, Draft draft) {
    return view.write(
        shelf,
        "add_task",
        pen -> {
          Task.Wording given =
              Task.Wording.of(pen.text("the task", draft.text(), Pen.LONGEST_LINE));
          String text =
              new Task.Wording(
                      given.title(),
                      draft.priority() != null ? draft.priority() : given.priority(),
                      given.pinned())
                  .text();
          String key = pen.newKey(text);
          String scope = view.scopeFor(draft.scope());
          TasksFile.Draft lines = new TasksFile.Draft(text, key);

          lines.field("created", view.now().toString());

          lines.field("scope", scope.equals(Note.SHARED) ? null : scope);

          String context =
              draft.context() == null || draft.context().isBlank()
                  ? ""
                  : pen.text("the context", draft.context(), Pen.LONGEST_LINE);
          lines.context(context);
          Optional<Placed<Task>> same =
              every(shelf).stream()
                  .filter(
                      one ->
                          !one.entry().isDone()
                              && one.entry().text().equals(text)
                              && one.entry().context().equals(context)
                              && one.entry().scope().equals(scope))
                  .findFirst();
          if (same.isPresent() && !same.get().entry().key().equals(key)) {
            view.caller().feedback().notice("that task was open already, so it is listed once");
            return TaskRow.of(same.get());
          }
          pen.edit(
              Shelf.TASKS,
              file ->
                  TasksFile.read(file).stream().anyMatch(task -> task.key().equals(key))
                      ? file
                      : TasksFile.add(file, shelf.name(), Task.Section.QUEUE, lines, false));
          pen.log(key);
          return keyed(shelf, key);
        });
  }

  public TaskRow update(Ref ref, TaskChange change) {
    if (change.equals(TaskChange.NONE)) {
      throw new UsageException(
          "nothing to change; give a text, priority, context, section, pin or GitHub link");
    }
    if (change.priority() != null && isSet(change.clearPriority())) {
      throw new UsageException("give a priority or clear it, not both");
    }
    return apply(ref, change, null);
  }

  /** The findings that were shown in the session get the credit. */
  public TaskRow complete(Ref ref, @Nullable String session) {
    return apply(ref, TaskChange.moveTo(Task.Section.DONE), session);
  }

  /** Starts the queue's most urgent task. */
  public TaskRow workNext(@Nullable String project) {
    Shelf shelf = view.shelf(project);
    TaskRow next =
        view.shelvesOrOwn(project).stream()
            .flatMap(one -> in(one).stream())
            .map(TaskRow::of)
            .filter(
                row ->
                    row.section() == Task.Section.QUEUE && !row.checked() && row.heading() == null)
            .min(
                Comparator.comparing((TaskRow row) -> !row.pinned())
                    .thenComparing(
                        row -> Optional.ofNullable(row.priority()).orElse(Task.Priority.LOW))
                    .thenComparing(row -> row.priority() == null))
            .orElseThrow(
                () ->
                    new Refusal(
                        Refusal.Code.NOT_FOUND,
                        "the queue of %s is empty; add a task first".formatted(shelf.name())));
    return update(Ref.of(next.project(), next.stableId()), TaskChange.moveTo(Task.Section.ACTIVE));
  }

  public TaskRow remove(Ref ref) {
    Placed<Task> old = find(ref);
    return view.write(
        old.shelf(),
        "remove_task",
        pen -> {
          old.edit(pen, TasksFile::read, Markdown::remove);
          new Checkpoints(view).clear(old.shelf().name(), old.entry().key());
          return TaskRow.of(old);
        });
  }

  /** Puts a task just before or after another of its project, under that one's heading. */
  public TaskRow place(Ref ref, String neighbour, boolean after) {
    Placed<Task> old = find(ref);
    return view.write(
        old.shelf(),
        "move_task",
        pen -> {
          old.edit(
              pen,
              TasksFile::read,
              (file, task) ->
                  TasksFile.move(
                      file,
                      task,
                      find(Ref.of(old.shelf().name(), neighbour)).again(file, TasksFile::read),
                      after));
          return keyed(old.shelf(), old.entry().key());
        });
  }

  /** Moves the done tasks beyond the newest few, whole, to the store's task archive. */
  public List<TaskRow> tidy(@Nullable String project, int keep, boolean dryRun) {
    if (keep < 0) {
      throw new UsageException("keep must be 0 or more, not " + keep);
    }
    Shelf shelf = view.shelf(project);
    List<Placed<Task>> old =
        in(shelf).stream()
            .filter(
                one -> one.entry().section() == Task.Section.DONE && one.entry().heading() == null)
            .skip(keep)
            .toList();
    if (!dryRun && !old.isEmpty()) {
      view.write(
          shelf,
          "tidy_done_tasks",
          pen -> {
            List<String> block =
                Stream.concat(
                        Stream.of("## " + view.now(), ""),
                        old.stream()
                            .flatMap(
                                one ->
                                    one
                                        .source()
                                        .lines(one.entry().start(), one.entry().end())
                                        .stream()))
                    .toList();
            pen.editShared(
                shelf.taskArchive(),
                file -> {
                  Markdown titled = file.orNew("# " + shelf.name() + " Task Archive");
                  return titled.insertApart(titled.size(), block);
                });
            pen.edit(
                Shelf.TASKS,
                file -> {
                  Markdown next = file;
                  for (Placed<Task> one : old.reversed()) {
                    next = next.remove(one.again(next, TasksFile::read));
                  }
                  return next;
                });
            return old;
          });
    }
    return old.stream().map(TaskRow::of).toList();
  }

  private TaskRow apply(Ref ref, TaskChange change, @Nullable String session) {
    Placed<Task> seen = find(ref);
    Shelf shelf = seen.shelf();
    String action = change.section() == Task.Section.DONE ? "complete_task" : "update_task";
    view.permit(shelf, Roles.Role.CONTRIBUTOR, action);
    Optional<String> link = linkFor(seen, change);
    TaskRow row =
        view.write(
            shelf,
            action,
            pen -> {
              find(Ref.of(shelf.name(), seen.entry().key()).expecting(ref.version()))
                  .edit(
                      pen,
                      TasksFile::read,
                      (file, task) -> changed(pen, shelf, file, task, change, link));
              return keyed(shelf, seen.entry().key());
            });
    if (row.checked() && !seen.entry().isDone()) {
      new Checkpoints(view).clear(shelf.name(), row.stableId());
      new Impact(view).taskCompleted(shelf.name(), session);
      view.announce(
          "task-completed",
          shelf.name(),
          session == null ? Map.of() : Map.of("PHREN_SESSION_ID", session));
    }
    return row;
  }

  private Markdown changed(
      Pen pen, Shelf shelf, Markdown file, Task task, TaskChange change, Optional<String> link) {
    Task.Wording old = task.wording();
    Task.Wording given =
        change.text() == null
            ? old
            : Task.Wording.of(
                pen.revised("the task", task.text(), change.text(), Pen.LONGEST_LINE));
    Task.Priority priority =
        isSet(change.clearPriority())
            ? null
            : Stream.of(change.priority(), given.priority(), old.priority())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    Task.Section to = isSet(change.moveToActive()) ? Task.Section.ACTIVE : change.section();
    TasksFile.Draft lines = new TasksFile.Draft(file, task);
    lines.text(
        new Task.Wording(
                given.title(),
                priority,
                requireNonNullElse(change.pin(), given.pinned() || old.pinned()))
            .text(),
        to == null ? task.checked() : to == Task.Section.DONE);
    lines.field("lastActivity", view.now().toString());
    if (isSet(change.promote())) {
      lines.field("speculative", null);
    }
    if (change.context() != null) {
      String context =
          isSet(change.replaceContext()) || task.context().isEmpty()
              ? change.context()
              : change.context().isBlank()
                      || ("; " + task.context()).endsWith("; " + change.context().strip())
                  ? task.context()
                  : task.context() + "; " + change.context().strip();
      lines.context(
          context.isBlank()
              ? ""
              : pen.revised("the context", task.context(), context, Pen.LONGEST_LINE));
    }
    link.ifPresent(lines::github);
    boolean moves =
        to != null
            ? to != task.section() || task.heading() != null
            : isSet(change.pin()) && task.heading() == null;
    return moves
        ? TasksFile.add(
            file.remove(task), shelf.name(), requireNonNullElse(to, task.section()), lines, true)
        : TasksFile.replace(file, task, lines);
  }

  /** Empty to leave the link alone. */
  private Optional<String> linkFor(Placed<Task> placed, TaskChange change) {
    Task task = placed.entry();
    if (isSet(change.createIssue())) {
      if (!task.github().isEmpty()) {
        throw new UsageException(
            "the task is linked to %s already; unlink it first".formatted(task.github()));
      }
      Path checkout =
          view.checkoutOf(placed.shelf())
              .orElseThrow(
                  () ->
                      new RecollectException(
                          "%s has no checkout on this machine; run this inside its repository"
                              .formatted(placed.shelf().name())));
      Masker masker = view.memory().home().masker();
      return Optional.of(
          GitHub.create(
                  view.caller().environment().in(checkout),
                  masker.mask(task.wording().title()),
                  masker.mask(task.context()))
              .text());
    }
    return isSet(change.unlinkGithub())
        ? Optional.of("")
        : change.githubIssue() == null && change.githubUrl() == null
            ? Optional.empty()
            : Optional.of(GitHub.Link.checked(change.githubIssue(), change.githubUrl()).text());
  }

  private static List<Placed<Task>> every(Shelf shelf) {
    return Placed.in(
        shelf,
        List.of(Shelf.TASKS),
        TasksFile::read,
        task -> task.section().title().substring(0, 1));
  }

  private static TaskRow keyed(Shelf shelf, String key) {
    return every(shelf).stream()
        .filter(one -> one.entry().key().equals(key))
        .findFirst()
        .map(TaskRow::of)
        .orElseThrow(Refusal::changedMeanwhile);
  }

  private static boolean isSet(@Nullable Boolean flag) {
    return Boolean.TRUE.equals(flag);
  }
}
