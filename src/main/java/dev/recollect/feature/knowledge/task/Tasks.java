package dev.recollect.feature.knowledge.task;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Help;
import dev.recollect.component.privacy.Masker;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.format.TasksFile;
import dev.recollect.feature.knowledge.impact.Impact;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
import dev.recollect.feature.operation.CommandLineField.Input;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tasks of a project. No task is ever completed but by {@link #complete} or a move to Done. */
public record Tasks(StoreAccess access) {
  public static final int KEPT_DONE = 30;

  public record Draft(
      @Nullable String project,
      @Positional(value = "TEXT", from = Input.TEXT) String text,
      @Help("high, medium or low") Task.@Nullable Priority priority,
      @Help("What whoever takes it should know") @Nullable String context,
      @Help("Hide it from agents of other scopes") @Nullable String scope)
      implements KnowledgeOperation.Change<TaskRow> {
    @Override
    public TaskRow run(StoreAccess access) {
      return new Tasks(access).add(this);
    }

    public static Draft of(@Nullable String project, String text) {
      return new Draft(project, text, null, null, null);
    }
  }

  public List<LocatedEntry<Task>> in(ProjectFolder projectFolder) {
    return every(projectFolder).stream().filter(one -> access.sees(one.entry().scope())).toList();
  }

  /** By section, with the pinned ones first. {@code project} may be "all". */
  public List<TaskRow> list(@Nullable String project) {
    return access.projectFoldersOrOwn(project).stream()
        .flatMap(projectFolder -> rows(projectFolder).stream())
        .toList();
  }

  public List<TaskRow> rows(ProjectFolder projectFolder) {
    return in(projectFolder).stream()
        .map(TaskRow::of)
        .sorted(Comparator.comparing(TaskRow::section).thenComparing(row -> !row.pinned()))
        .toList();
  }

  public LocatedEntry<Task> find(EntryRef ref) {
    return ref.find(access, Note.Kind.TASK, this::in);
  }

  /** Adds it to the end of the queue, unless the very same task is open. */
  public TaskRow add(Draft draft) {
    return add(access.projectFolderFor(draft.project()), draft);
  }

  public TaskRow add(ProjectFolder projectFolder, Draft draft) {
    return access.write(
        projectFolder,
        "add_task",
        writer -> {
          Task.Wording given =
              Task.Wording.of(writer.text("the task", draft.text(), StoreWriter.LONGEST_LINE));
          String text =
              new Task.Wording(
                      given.title(),
                      draft.priority() != null ? draft.priority() : given.priority(),
                      given.pinned())
                  .text();
          String key = writer.newKey(text);
          String scope = access.scopeFor(draft.scope());
          TasksFile.Draft lines = new TasksFile.Draft(text, key);

          lines.field("created", access.now().toString());

          lines.field("scope", scope.equals(Note.SHARED) ? null : scope);

          String context =
              draft.context() == null || draft.context().isBlank()
                  ? ""
                  : writer.text("the context", draft.context(), StoreWriter.LONGEST_LINE);
          lines.context(context);
          Optional<LocatedEntry<Task>> same =
              every(projectFolder).stream()
                  .filter(
                      one ->
                          !one.entry().isDone()
                              && one.entry().text().equals(text)
                              && one.entry().context().equals(context)
                              && one.entry().scope().equals(scope))
                  .findFirst();
          if (same.isPresent() && !same.get().entry().key().equals(key)) {
            access.caller().feedback().notice("that task was open already, so it is listed once");
            return TaskRow.of(same.get());
          }
          writer.edit(
              ProjectFolder.TASKS,
              file ->
                  TasksFile.read(file).stream().anyMatch(task -> task.key().equals(key))
                      ? file
                      : TasksFile.add(
                          file, projectFolder.name(), Task.Section.QUEUE, lines, false));
          writer.log(key);
          return keyed(projectFolder, key);
        });
  }

  public TaskRow update(EntryRef ref, TaskChange change) {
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
  public TaskRow complete(EntryRef ref, @Nullable String session) {
    return apply(ref, TaskChange.moveTo(Task.Section.DONE), session);
  }

  /** Starts the queue's most urgent task. */
  public TaskRow workNext(@Nullable String project) {
    ProjectFolder projectFolder = access.projectFolder(project);
    TaskRow next =
        access.projectFoldersOrOwn(project).stream()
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
                    new KnowledgeException(
                        KnowledgeException.Code.NOT_FOUND,
                        "the queue of %s is empty; add a task first"
                            .formatted(projectFolder.name())));
    return update(
        EntryRef.of(next.project(), next.stableId()), TaskChange.moveTo(Task.Section.ACTIVE));
  }

  public TaskRow remove(EntryRef ref) {
    LocatedEntry<Task> old = find(ref);
    return access.write(
        old.projectFolder(),
        "remove_task",
        writer -> {
          old.edit(writer, TasksFile::read, MarkdownLines::remove);
          new Checkpoints(access).clear(old.projectFolder().name(), old.entry().key());
          return TaskRow.of(old);
        });
  }

  /** Puts a task just before or after another of its project, under that one's heading. */
  public TaskRow place(EntryRef ref, String neighbour, boolean after) {
    LocatedEntry<Task> old = find(ref);
    return access.write(
        old.projectFolder(),
        "move_task",
        writer -> {
          old.edit(
              writer,
              TasksFile::read,
              (file, task) ->
                  TasksFile.move(
                      file,
                      task,
                      find(EntryRef.of(old.projectFolder().name(), neighbour))
                          .again(file, TasksFile::read),
                      after));
          return keyed(old.projectFolder(), old.entry().key());
        });
  }

  /** Moves the done tasks beyond the newest few, whole, to the store's task archive. */
  public List<TaskRow> tidy(@Nullable String project, int keep, boolean dryRun) {
    if (keep < 0) {
      throw new UsageException("keep must be 0 or more, not " + keep);
    }
    ProjectFolder projectFolder = access.projectFolder(project);
    List<LocatedEntry<Task>> old =
        in(projectFolder).stream()
            .filter(
                one -> one.entry().section() == Task.Section.DONE && one.entry().heading() == null)
            .skip(keep)
            .toList();
    if (!dryRun && !old.isEmpty()) {
      access.write(
          projectFolder,
          "tidy_done_tasks",
          writer -> {
            List<String> block =
                Stream.concat(
                        Stream.of("## " + access.now(), ""),
                        old.stream()
                            .flatMap(
                                one ->
                                    one
                                        .source()
                                        .lines(one.entry().start(), one.entry().end())
                                        .stream()))
                    .toList();
            writer.editShared(
                projectFolder.taskArchive(),
                file -> {
                  MarkdownLines titled = file.orNew("# " + projectFolder.name() + " Task Archive");
                  return titled.insertApart(titled.size(), block);
                });
            writer.edit(
                ProjectFolder.TASKS,
                file -> {
                  MarkdownLines next = file;
                  for (LocatedEntry<Task> one : old.reversed()) {
                    next = next.remove(one.again(next, TasksFile::read));
                  }
                  return next;
                });
            return old;
          });
    }
    return old.stream().map(TaskRow::of).toList();
  }

  private TaskRow apply(EntryRef ref, TaskChange change, @Nullable String session) {
    LocatedEntry<Task> seen = find(ref);
    ProjectFolder projectFolder = seen.projectFolder();
    String action = change.section() == Task.Section.DONE ? "complete_task" : "update_task";
    access.permit(projectFolder, Roles.Role.CONTRIBUTOR, action);
    Optional<String> link = linkFor(seen, change);
    TaskRow row =
        access.write(
            projectFolder,
            action,
            writer -> {
              find(EntryRef.of(projectFolder.name(), seen.entry().key()).expecting(ref.version()))
                  .edit(
                      writer,
                      TasksFile::read,
                      (file, task) -> changed(writer, projectFolder, file, task, change, link));
              return keyed(projectFolder, seen.entry().key());
            });
    if (row.checked() && !seen.entry().isDone()) {
      new Checkpoints(access).clear(projectFolder.name(), row.stableId());
      new Impact(access).taskCompleted(projectFolder.name(), session);
      access.announce(
          "task-completed",
          projectFolder.name(),
          session == null ? Map.of() : Map.of("PHREN_SESSION_ID", session));
    }
    return row;
  }

  private MarkdownLines changed(
      StoreWriter writer,
      ProjectFolder projectFolder,
      MarkdownLines file,
      Task task,
      TaskChange change,
      Optional<String> link) {
    Task.Wording old = task.wording();
    Task.Wording given =
        change.text() == null
            ? old
            : Task.Wording.of(
                writer.revised("the task", task.text(), change.text(), StoreWriter.LONGEST_LINE));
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
    lines.field("lastActivity", access.now().toString());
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
              : writer.revised("the context", task.context(), context, StoreWriter.LONGEST_LINE));
    }
    link.ifPresent(lines::github);
    boolean moves =
        to != null
            ? to != task.section() || task.heading() != null
            : isSet(change.pin()) && task.heading() == null;
    return moves
        ? TasksFile.add(
            file.remove(task),
            projectFolder.name(),
            requireNonNullElse(to, task.section()),
            lines,
            true)
        : TasksFile.replace(file, task, lines);
  }

  /** Empty to leave the link alone. */
  private Optional<String> linkFor(LocatedEntry<Task> located, TaskChange change) {
    Task task = located.entry();
    if (isSet(change.createIssue())) {
      if (!task.github().isEmpty()) {
        throw new UsageException(
            "the task is linked to %s already; unlink it first".formatted(task.github()));
      }
      Path checkout =
          access
              .checkoutOf(located.projectFolder())
              .orElseThrow(
                  () ->
                      new RecollectException(
                          "%s has no checkout on this machine; run this inside its repository"
                              .formatted(located.projectFolder().name())));
      Masker masker = access.storage().home().masker();
      return Optional.of(
          GitHub.create(
                  access.caller().environment().in(checkout),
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

  private static List<LocatedEntry<Task>> every(ProjectFolder projectFolder) {
    return LocatedEntry.in(
        projectFolder,
        List.of(ProjectFolder.TASKS),
        TasksFile::read,
        task -> task.section().title().substring(0, 1));
  }

  private static TaskRow keyed(ProjectFolder projectFolder, String key) {
    return every(projectFolder).stream()
        .filter(one -> one.entry().key().equals(key))
        .findFirst()
        .map(TaskRow::of)
        .orElseThrow(KnowledgeException::changedMeanwhile);
  }

  private static boolean isSet(@Nullable Boolean flag) {
    return Boolean.TRUE.equals(flag);
  }
}
