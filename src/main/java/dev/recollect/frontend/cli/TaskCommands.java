package dev.recollect.frontend.cli;

import static dev.recollect.frontend.cli.CliCommand.named;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.session.Session;
import dev.recollect.feature.knowledge.session.Sessions;
import dev.recollect.feature.knowledge.task.TaskOperations;
import dev.recollect.feature.knowledge.task.TaskRow;
import dev.recollect.feature.knowledge.task.Tasks;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code task} and {@code work} commands. */
final class TaskCommands {
  private TaskCommands() {}

  static CliCommand task(CliCommand command) {
    return listing(
            command.help(
                "List or change what is left to do.",
                "add \"Add jitter to the retries\" --priority high"))
        .with(
            listing(named("list", "List the open tasks.", "--project all")),
            named(
                    "add",
                    "Add a task to the queue.",
                    "\"Add jitter to the retries\" --priority high")
                .runs(
                    Tasks.Draft.class, row -> "Added to " + row.project() + ": " + row.describe()),
            named("start", "Make a task active.", "jitter")
                .runs(TaskOperations.Start.class, TaskRow::describe),
            new CliCommand("done", "complete")
                .help("Complete a task.", "jitter")
                .runs(TaskOperations.Complete.class, TaskRow::describe),
            named("update", "Change a task.", "jitter --pin --github 12")
                .runs(TaskOperations.Update.class, TaskRow::describe),
            named("remove", "Delete a task.", "jitter")
                .runs(TaskOperations.Remove.class, row -> "Removed " + row.describe()),
            named(
                    "checkpoint",
                    "Record where work on a task stopped, for the next session.",
                    "jitter \"Next: clamp the delay first\"")
                .runs(
                    TaskOperations.SaveCheckpoint.class,
                    saved ->
                        "Saved a checkpoint for %s, with %s."
                            .formatted(
                                saved.taskId(),
                                Texts.count(saved.editedFiles().size(), "edited file"))),
            named("tidy", "Move old done tasks to the store's task archive.", "--keep 10")
                .does(TaskOperations.Tidy.class, TaskCommands::tidy));
  }

  static CliCommand work(CliCommand command) {
    return command
        .help(
            "Mark the start and end of a work session by hand, with a summary.\nTo list your conversations with agents, see `recollect sessions`.",
            "start")
        .with(
            named(
                    "start",
                    "Start a work session, and say what is new since the last.",
                    "--project shop")
                .runs(
                    Sessions.Start.class,
                    briefing ->
                        ("Session " + briefing.sessionId() + "\n" + briefing.text()).strip()),
            named(
                    "end",
                    "End a work session, with a checkpoint of its task.",
                    "--summary \"Next: clamp the delay\"")
                .does(
                    Sessions.End.class,
                    (end, console) ->
                        console.report(
                            console.run(end), session -> Table.of(List.of(row(console, session))))),
            named("list", "List work sessions, newest first.", "--project shop")
                .does(
                    Sessions.History.class,
                    (history, console) ->
                        console.table(
                            console.run(history),
                            "No sessions yet.",
                            session -> row(console, session))),
            named("show", "Show a work session, with its findings and tasks.", "717eea73")
                .does(Sessions.Describe.class, TaskCommands::show));
  }

  private static CliCommand listing(CliCommand command) {
    return command.lists(
        TaskOperations.ListAll.class,
        "tasks",
        "No open tasks. Add one with `recollect task add TEXT`.",
        row -> row.project() + " " + row.describe());
  }

  private static void tidy(TaskOperations.Tidy request, Console console) {
    List<TaskRow> moved = console.run(request);
    console.report(
        Map.of("tasks", moved),
        _ ->
            (request.dryRun() ? "Would archive " : "Archived ")
                + Texts.count(moved.size(), "task")
                + ".");
  }

  private static void show(Sessions.Describe request, Console console) {
    console.report(
        console.run(request),
        detail ->
            Table.of(List.of(row(console, detail.session())))
                + Stream.concat(detail.findings().stream(), detail.tasks().stream())
                    .map(line -> "\n- " + line)
                    .collect(Collectors.joining()));
  }

  private static List<String> row(Console console, Session session) {
    return List.of(
        Table.minute(session.startedAt(), console.zone()),
        session.sessionId(),
        requireNonNullElse(session.project(), Note.GLOBAL),
        session.status(),
        Texts.count(session.findingsAdded(), "finding"),
        Texts.count(session.tasksCompleted(), "task") + " done",
        Texts.firstLine(requireNonNullElse(session.summary(), "")));
  }
}
