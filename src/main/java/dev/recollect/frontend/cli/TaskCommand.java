package dev.recollect.frontend.cli;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.task.Checkpoints;
import dev.recollect.feature.knowledge.task.TaskChange;
import dev.recollect.feature.knowledge.task.TaskRow;
import dev.recollect.feature.knowledge.task.Tasks;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "task",
    description = "List or change what is left to do.",
    footer = "%nExample:%n  recollect task add \"Add jitter to the retries\" --priority high",
    subcommands = {
      TaskCommand.ListAll.class,
      TaskCommand.Add.class,
      TaskCommand.Start.class,
      TaskCommand.Done.class,
      TaskCommand.Update.class,
      TaskCommand.Remove.class,
      TaskCommand.Save.class,
      TaskCommand.Tidy.class
    })
final class TaskCommand extends KnowledgeCommand<TaskCommand.Listing> {
  record Listing(List<TaskRow> tasks) {}

  @Override
  Listing work(KnowledgeServices desk) {
    return new Listing(desk.tasks().list(project).stream().filter(row -> !row.checked()).toList());
  }

  @Override
  String describe(Listing result) {
    return text(result);
  }

  private static String text(Listing listing) {
    return lines(
        listing.tasks(),
        "No open tasks. Add one with `recollect task add TEXT`.",
        row -> row.project() + " " + row.describe());
  }

  @Command(
      name = "list",
      description = "List the open tasks.",
      footer = "%nExample:%n  recollect task list --project all")
  static final class ListAll extends KnowledgeCommand<Listing> {
    @Option(names = "--done", description = "The done ones too.")
    boolean done;

    @Override
    Listing work(KnowledgeServices desk) {
      return new Listing(
          desk.tasks().list(project).stream().filter(row -> done || !row.checked()).toList());
    }

    @Override
    String describe(Listing result) {
      return text(result);
    }
  }

  @Command(
      name = "add",
      description = "Add a task to the queue.",
      footer = "%nExample:%n  recollect task add \"Add jitter to the retries\" --priority high")
  static final class Add extends Adding<TaskRow> {
    @Option(names = "--priority", paramLabel = "P", description = "high, medium or low.")
    Task.@Nullable Priority priority;

    @Option(
        names = "--context",
        paramLabel = "TEXT",
        description = "What whoever takes it should know.")
    @Nullable String context;

    @Option(
        names = "--scope",
        paramLabel = "NAME",
        description = "Hide it from agents of other scopes.")
    @Nullable String scope;

    @Override
    TaskRow work(KnowledgeServices desk) {
      return desk.tasks().add(new Tasks.Draft(project, text(), priority, context, scope));
    }

    @Override
    String describe(TaskRow row) {
      return "Added to " + row.project() + ": " + row.describe();
    }
  }

  @Command(
      name = "start",
      description = "Make a task active.",
      footer = "%nExample:%n  recollect task start jitter")
  static final class Start extends KnowledgeCommand<TaskRow> {
    @Parameters(
        arity = "0..1",
        paramLabel = "ID",
        description = "Its id or a part of its text; default the most urgent in the queue.")
    @Nullable String selector;

    @Override
    TaskRow work(KnowledgeServices desk) {
      return selector == null
          ? desk.tasks().workNext(project)
          : desk.tasks()
              .update(EntryRef.of(project, selector), TaskChange.moveTo(Task.Section.ACTIVE));
    }

    @Override
    String describe(TaskRow row) {
      return row.describe();
    }
  }

  @Command(
      name = "done",
      aliases = "complete",
      description = "Complete a task.",
      footer = "%nExample:%n  recollect task done jitter")
  static final class Done extends OnOne<TaskRow> {
    @Override
    TaskRow work(KnowledgeServices desk) {
      return desk.tasks().complete(ref(), null);
    }

    @Override
    String describe(TaskRow row) {
      return row.describe();
    }
  }

  @Command(
      name = "update",
      description = "Change a task.",
      footer = "%nExample:%n  recollect task update jitter --pin --github 12")
  static final class Update extends OnOne<TaskRow> {
    @Option(names = "--text", paramLabel = "TEXT", description = "Its new text.")
    @Nullable String text;

    @Option(names = "--priority", paramLabel = "P", description = "high, medium or low.")
    Task.@Nullable Priority priority;

    @Option(names = "--clear-priority", description = "Leave it without one.")
    @Nullable Boolean clearPriority;

    @Option(names = "--context", paramLabel = "TEXT", description = "Add to its context.")
    @Nullable String context;

    @Option(names = "--replace-context", description = "Replace its context instead.")
    @Nullable Boolean replaceContext;

    @Option(names = "--section", paramLabel = "S", description = "active, queue or done.")
    Task.@Nullable Section section;

    @Option(names = "--pin", negatable = true, description = "Keep it at the top of its section.")
    @Nullable Boolean pin;

    @Option(names = "--promote", description = "Confirm a task that phren marked as speculative.")
    @Nullable Boolean promote;

    @Option(
        names = "--github",
        paramLabel = "ISSUE",
        description = "Link an issue, by its number or address.")
    @Nullable String github;

    @Option(names = "--unlink-github", description = "Drop that link.")
    @Nullable Boolean unlink;

    @Option(names = "--create-issue", description = "Open an issue with gh, and link it.")
    @Nullable Boolean create;

    @Override
    TaskRow work(KnowledgeServices desk) {
      return desk.tasks()
          .update(
              ref(),
              new TaskChange(
                  text,
                  priority,
                  clearPriority,
                  context,
                  replaceContext,
                  section,
                  github,
                  null,
                  unlink,
                  create,
                  pin,
                  promote,
                  null,
                  null));
    }

    @Override
    String describe(TaskRow row) {
      return row.describe();
    }
  }

  @Command(
      name = "remove",
      description = "Delete a task.",
      footer = "%nExample:%n  recollect task remove jitter")
  static final class Remove extends OnOne<TaskRow> {
    @Override
    TaskRow work(KnowledgeServices desk) {
      return desk.tasks().remove(ref());
    }

    @Override
    String describe(TaskRow row) {
      return "Removed " + row.describe();
    }
  }

  @Command(
      name = "checkpoint",
      description = "Record where work on a task stopped, for the next session.",
      footer = "%nExample:%n  recollect task checkpoint jitter \"Next: clamp the delay first\"")
  static final class Save extends WithText<Checkpoints.Checkpoint> {
    @Override
    Checkpoints.Checkpoint work(KnowledgeServices desk) {
      LocatedEntry<Task> task = desk.tasks().find(ref());
      return desk.checkpoints()
          .save(task.projectFolder(), task.entry(), null, text(), Checkpoints.Seen.NOTHING);
    }

    @Override
    String describe(Checkpoints.Checkpoint saved) {
      return "Saved a checkpoint for %s, with %s."
          .formatted(saved.taskId(), Texts.count(saved.editedFiles().size(), "edited file"));
    }
  }

  @Command(
      name = "tidy",
      description = "Move old done tasks to the store's task archive.",
      footer = "%nExample:%n  recollect task tidy --keep 10")
  static final class Tidy extends KnowledgeCommand<Listing> {
    @Option(names = "--keep", paramLabel = "N", description = "How many stay (default: 30).")
    int keep = Tasks.KEPT_DONE;

    @Option(names = "--dry-run", description = "Only say how many would move.")
    boolean dryRun;

    @Override
    Listing work(KnowledgeServices desk) {
      return new Listing(desk.tasks().tidy(project, keep, dryRun));
    }

    @Override
    String describe(Listing moved) {
      return (dryRun ? "Would archive " : "Archived ")
          + Texts.count(moved.tasks().size(), "task")
          + ".";
    }
  }
}
