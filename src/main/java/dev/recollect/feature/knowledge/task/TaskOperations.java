package dev.recollect.feature.knowledge.task;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Help;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.CommandLineField.Input;
import dev.recollect.feature.operation.CommandLineField.NoOption;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user can do with tasks. {@link Tasks.Draft} adds one. */
public final class TaskOperations {
  private TaskOperations() {}

  public record ListAll(@Nullable String project, @Help("The done ones too") boolean done)
      implements KnowledgeOperation<List<TaskRow>> {
    @Override
    public List<TaskRow> run(StoreAccess access) {
      return new Tasks(access)
          .list(project).stream().filter(row -> done || !row.checked()).toList();
    }
  }

  public record Get(EntryRef ref) implements KnowledgeOperation<TaskRow> {
    @Override
    public TaskRow run(StoreAccess access) {
      return TaskRow.of(new Tasks(access).find(ref));
    }
  }

  public record Start(
      @Nullable String project,
      @Positional("ID") @Help("Its id or a part of its text; default the most urgent in the queue")
          @Nullable String selector)
      implements KnowledgeOperation.Change<TaskRow> {
    @Override
    public TaskRow run(StoreAccess access) {
      Tasks tasks = new Tasks(access);
      return selector == null
          ? tasks.workNext(project)
          : tasks.update(EntryRef.of(project, selector), TaskChange.moveTo(Task.Section.ACTIVE));
    }
  }

  public record Complete(EntryRef ref, @NoOption @Nullable String session)
      implements KnowledgeOperation.Change<TaskRow> {
    @Override
    public TaskRow run(StoreAccess access) {
      return new Tasks(access).complete(ref, session);
    }
  }

  public record Update(EntryRef ref, TaskChange change)
      implements KnowledgeOperation.Change<TaskRow> {
    @Override
    public TaskRow run(StoreAccess access) {
      return new Tasks(access).update(ref, change);
    }
  }

  /** Puts a task just before or after another. */
  public record Place(EntryRef ref, String neighbour, boolean after)
      implements KnowledgeOperation.Change<TaskRow> {
    @Override
    public TaskRow run(StoreAccess access) {
      return new Tasks(access).place(ref, neighbour, after);
    }
  }

  public record Remove(EntryRef ref) implements KnowledgeOperation.Change<TaskRow> {
    @Override
    public TaskRow run(StoreAccess access) {
      return new Tasks(access).remove(ref);
    }
  }

  public record SaveCheckpoint(
      EntryRef ref, @Positional(value = "TEXT", from = Input.TEXT) String text)
      implements KnowledgeOperation.Change<Checkpoints.Checkpoint> {
    @Override
    public Checkpoints.Checkpoint run(StoreAccess access) {
      LocatedEntry<Task> task = new Tasks(access).find(ref);
      return new Checkpoints(access)
          .save(task.projectFolder(), task.entry(), null, text, Checkpoints.Seen.NOTHING);
    }
  }

  public record Tidy(
      @Nullable String project,
      @Help("How many stay; default 30") @Nullable Integer keep,
      @Help("Only say how many would move") boolean dryRun)
      implements KnowledgeOperation.Change<List<TaskRow>> {
    @Override
    public List<TaskRow> run(StoreAccess access) {
      return new Tasks(access).tidy(project, requireNonNullElse(keep, Tasks.KEPT_DONE), dryRun);
    }

    @Override
    public boolean writes() {
      return !dryRun;
    }
  }
}
