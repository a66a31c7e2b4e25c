package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.RegistryTables;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.issue.Tokens;
import dev.recollect.feature.issue.UnownedEntryAssigner;
import dev.recollect.feature.issue.Viewer;
import dev.recollect.host.server.ServerHome;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "team",
    description = "Join a team's server, or look after one.",
    footer = "%nExample:%n  recollect team join https://recall.example.com",
    subcommands = {
      TeamCommand.Join.class,
      TeamCommand.Status.class,
      TeamCommand.Sync.class,
      TeamCommand.Leave.class,
      TeamCommand.Adopt.class,
      TeamCommand.Audit.class
    })
final class TeamCommand {
  private TeamCommand() {}

  private static String describe(LocalIssues.TeamStatus status) {
    if (status.url() == null) {
      return "This machine is in no team; `recollect team join URL` joins one.";
    }
    Viewer viewer = status.viewer();
    StringJoiner text = new StringJoiner("\n");
    text.add(
        "Joined %s%s%s: %s copied, %s in the outbox."
            .formatted(
                status.url(),
                viewer == null || viewer.user() == null ? "" : " as " + viewer.user(),
                viewer == null || viewer.team() == null ? "" : " of " + viewer.team(),
                Texts.count(status.entries(), "solved issue"),
                Table.number(status.outbox().size())));
    status
        .outbox()
        .forEach(
            unsent ->
                text.add(
                    "  " + unsent.siId() + "  " + requireNonNullElse(unsent.refusal(), "waiting")));
    Optional.ofNullable(status.problem())
        .ifPresent(problem -> text.add("The last sync failed: " + problem));
    return text.toString();
  }

  @Command(
      name = "join",
      description = "Keep a copy of the team's entries here, and publish to it.",
      footer = "%nExample:%n  recollect team join https://recall.example.com < token.txt")
  static final class Join extends Reporting {
    @Parameters(paramLabel = "URL", description = "The server's address.")
    String url = "";

    @Option(
        names = "--token",
        paramLabel = "TOKEN",
        description = "Your token; default RECOLLECT_TOKEN, else a line of standard input.")
    @Nullable String token;

    @Option(names = "--insecure", description = "Allow plain http to another machine.")
    boolean insecure;

    @Override
    public void run(Console console) {
      String secret =
          Optional.ofNullable(token)
              .or(() -> console.call.environment().variable("RECOLLECT_TOKEN"))
              .orElseGet(() -> ask(console))
              .strip();
      console.report(
          json,
          console
              .services()
              .issues
              .join(
                  console.caller(),
                  new LocalIssues.Join(url, secret.isEmpty() ? null : secret, insecure)),
          TeamCommand::describe);
    }

    private static String ask(Console console) {
      if (console.call.inIsTerminal()) {
        console.call.err().append("Token (empty for none): ").flush();
      }
      try {
        return requireNonNullElse(BoundedReads.line(TextFiles.open(console.call.in())), "");
      } catch (IOException e) {
        throw new RecollectException(
            "cannot read the token from standard input; give it with --token", e);
      }
    }
  }

  @Command(
      name = "status",
      description = "Show the team, the size of the copy and the outbox.",
      footer = "%nExample:%n  recollect team status")
  static final class Status extends Reporting {
    @Override
    public void run(Console console) {
      console.report(json, console.services().issues.teamStatus(), TeamCommand::describe);
    }
  }

  @Command(
      name = "sync",
      description = "Send the outbox and fetch changes now.",
      footer = "%nExample:%n  recollect team sync")
  static final class Sync extends Reporting {
    @Override
    public void run(Console console) {
      console.report(json, console.services().issues.sync(console.caller()), TeamCommand::describe);
    }
  }

  @Command(
      name = "leave",
      description = "Drop the copy and the token. Unsent entries become local ones.",
      footer = "%nExample:%n  recollect team leave")
  static final class Leave extends Reporting {
    @Override
    public void run(Console console) {
      console.report(
          json, console.services().issues.leave(console.caller()), TeamCommand::describe);
    }
  }

  @Command(
      name = "adopt",
      description = "On the server: hand the entries that have no author to a team.",
      footer = "%nExample:%n  recollect team adopt payments")
  static final class Adopt extends Reporting {
    record Adopted(String team, int entries) {}

    @Parameters(paramLabel = "TEAM", description = "The team that may read them from now on.")
    String team = "";

    @Option(
        names = "--owner",
        paramLabel = "USER",
        description = "Who may change them, besides the admins.")
    @Nullable String owner;

    @Override
    public void run(Console console) {
      String name = Tokens.name("team", team);
      String author = owner == null ? null : Tokens.name("user", owner);
      int count =
          new ServerHome(console.call.environment())
              .administer(archive -> UnownedEntryAssigner.adopt(archive, name, author));
      console.report(
          json,
          new Adopted(name, count),
          _ -> "Handed %s to %s.".formatted(Texts.count(count, "solved issue"), name));
    }
  }

  @Command(
      name = "audit",
      description = "On the server: list who changed what, newest first.",
      footer = "%nExample:%n  recollect team audit -n 20")
  static final class Audit extends Reporting {
    @Option(
        names = {"-k", "-n", "--limit"},
        paramLabel = "N",
        description = "How many; default 50.")
    int limit = 50;

    @Override
    public void run(Console console) {
      if (limit < 1) {
        throw new UsageException("-n must be 1 or more, not " + limit);
      }
      List<RegistryTables.AuditEntry> log =
          new ServerHome(console.call.environment())
              .administer(archive -> archive.ledger(tables -> tables.auditLog(limit)));
      console.report(
          json,
          log,
          _ ->
              log.isEmpty()
                  ? "Nothing has been written to the server yet."
                  : Table.of(
                      log.stream()
                          .map(
                              entry ->
                                  List.of(
                                      Table.minute(entry.time(), console.zone()),
                                      entry.actor(),
                                      entry.action(),
                                      entry.subject(),
                                      entry.detail()))
                          .toList()));
    }
  }
}
