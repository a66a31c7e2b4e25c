package dev.recollect.frontend.cli;

import static dev.recollect.frontend.cli.CliCommand.named;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.issue.ServerOperations;
import dev.recollect.feature.issue.TeamOperations;
import dev.recollect.feature.issue.Viewer;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The {@code team} command. */
final class TeamCommands {
  private TeamCommands() {}

  record Join(
      @Positional("URL") @Help("The server's address") String url,
      @Help("Your token; default RECOLLECT_TOKEN, else a line of standard input")
          @Nullable String token,
      @Help("Allow plain http to another machine") boolean insecure) {}

  static CliCommand team(CliCommand command) {
    return command
        .help("Join a team's server, or look after one.", "join https://recall.example.com")
        .with(
            named(
                    "join",
                    "Keep a copy of the team's entries here, and publish to it.",
                    "https://recall.example.com < token.txt")
                .does(Join.class, TeamCommands::join),
            named("status", "Show the team, the size of the copy and the outbox.")
                .runs(TeamOperations.Status.class, TeamCommands::describe),
            named("sync", "Send the outbox and fetch changes now.")
                .runs(TeamOperations.SyncNow.class, TeamCommands::describe),
            named("leave", "Drop the copy and the token. Unsent entries become local ones.")
                .runs(TeamOperations.Leave.class, TeamCommands::describe),
            named(
                    "adopt",
                    "On the server: hand the entries that have no author to a team.",
                    "payments")
                .runs(
                    ServerOperations.Adopt.class,
                    done ->
                        "Handed %s to %s."
                            .formatted(Texts.count(done.entries(), "solved issue"), done.team())),
            named("audit", "On the server: list who changed what, newest first.", "-n 20")
                .does(
                    ServerOperations.Audit.class,
                    (request, console) ->
                        console.table(
                            console.run(request),
                            "Nothing has been written to the server yet.",
                            entry ->
                                List.of(
                                    console.minute(entry.time()),
                                    entry.actor(),
                                    entry.action(),
                                    entry.subject(),
                                    entry.detail()))));
  }

  private static void join(Join request, Console console) {
    String secret =
        Optional.ofNullable(request.token())
            .or(() -> console.call.environment().variable("RECOLLECT_TOKEN"))
            .orElseGet(() -> ask(console))
            .strip();
    console.report(
        console.run(
            new LocalIssues.Join(
                request.url(), secret.isEmpty() ? null : secret, request.insecure())),
        TeamCommands::describe);
  }

  private static String ask(Console console) {
    if (console.call.inIsTerminal()) {
      console.call.err().append("Token (empty for none): ").flush();
    }
    try {
      return requireNonNullElse(
          BoundedReads.line(
              console.call.inIsTerminal()
                  ? new BufferedReader(new InputStreamReader(console.call.in(), UTF_8))
                  : TextFiles.open(console.call.in())),
          "");
    } catch (IOException e) {
      throw new RecollectException(
          "cannot read the token from standard input; give it with --token", e);
    }
  }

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
}
