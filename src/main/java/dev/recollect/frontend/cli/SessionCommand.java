package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.session.Session;
import dev.recollect.feature.knowledge.session.Sessions;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "session",
    description = "Start, end and list sessions of work. (`sessions` lists conversations.)",
    footer = "%nExample:%n  recollect session start",
    subcommands = {
      SessionCommand.Start.class,
      SessionCommand.End.class,
      SessionCommand.History.class,
      SessionCommand.Show.class
    })
final class SessionCommand {
  private SessionCommand() {}

  @Command(
      name = "start",
      description = "Start a session, and say what is new since the last.",
      footer = "%nExample:%n  recollect session start --project shop")
  static final class Start extends Reporting {
    @Mixin ProjectOption project = new ProjectOption();

    @Option(
        names = "--scope",
        paramLabel = "NAME",
        description = "Show only shared entries and those of this scope.")
    @Nullable String scope;

    @Override
    public void run(Console console) {
      console.report(
          json,
          console.desk().sessions().start(new Sessions.Start(project.name, scope, null)),
          briefing -> ("Session " + briefing.sessionId() + "\n" + briefing.text()).strip());
    }
  }

  @Command(
      name = "end",
      description = "End a session, with a checkpoint of its task.",
      footer = "%nExample:%n  recollect session end --summary \"Next: clamp the delay\"")
  static final class End extends Reporting {
    @Parameters(
        index = "0",
        arity = "0..1",
        paramLabel = "ID",
        description = "The start of its id; default: the only open one.")
    @Nullable String id;

    @Option(
        names = "--summary",
        paramLabel = "TEXT",
        description = "What was done, and what is next.")
    @Nullable String summary;

    @Override
    public void run(Console console) {
      console.report(
          json,
          console.desk().sessions().end(new Sessions.End(summary, id, null)),
          session -> Table.of(List.of(row(console, session))));
    }
  }

  @Command(
      name = "list",
      description = "List sessions, newest first.",
      footer = "%nExample:%n  recollect session list --project shop")
  static final class History extends Reporting {
    @Mixin ProjectOption project = new ProjectOption();

    @Option(
        names = {"-k", "--limit"},
        paramLabel = "N",
        description = "How many; default 20.")
    @Nullable Integer limit;

    @Override
    public void run(Console console) {
      console.report(
          json,
          console.desk().sessions().history(new Sessions.History(limit, null, project.name)),
          sessions ->
              sessions.isEmpty()
                  ? "No sessions yet."
                  : Table.of(sessions.stream().map(session -> row(console, session)).toList()));
    }
  }

  @Command(
      name = "show",
      description = "Show a session, with its findings and tasks.",
      footer = "%nExample:%n  recollect session show 717eea73")
  static final class Show extends Reporting {
    @Parameters(
        index = "0",
        arity = "0..1",
        paramLabel = "ID",
        description = "The start of its id; default: the only open one.")
    @Nullable String id;

    @Override
    public void run(Console console) {
      console.report(
          json,
          console.desk().sessions().detail(new Sessions.Which(id, null)),
          detail ->
              Table.of(List.of(row(console, detail.session())))
                  + Stream.concat(detail.findings().stream(), detail.tasks().stream())
                      .map(line -> "\n- " + line)
                      .collect(Collectors.joining()));
    }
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
