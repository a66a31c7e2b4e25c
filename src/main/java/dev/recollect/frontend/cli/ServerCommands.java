package dev.recollect.frontend.cli;

import static dev.recollect.frontend.cli.CliCommand.named;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.issue.ServerOperations;
import dev.recollect.feature.issue.Tokens;
import dev.recollect.host.server.ClusterAdmin;
import dev.recollect.host.server.ClusterOperations;
import java.util.List;

/** The {@code token} and {@code cluster} commands. */
final class ServerCommands {
  private ServerCommands() {}

  static final String AFTER_THE_FIRST =
      "From now on the server wants a token. Entries with no author (migrated, or written before tokens) are the admins' until `recollect team adopt TEAM` hands them to a team.";

  static CliCommand token(CliCommand command) {
    return command
        .help(
            "Manage the team server's tokens, whether or not it runs.",
            "create USER --team payments")
        .with(
            named("create", "Make a token, and print it this once.", "USER --team payments")
                .does(ServerOperations.CreateToken.class, ServerCommands::create),
            named("list", "List the tokens, without their secrets.")
                .does(
                    ServerOperations.ListTokens.class,
                    (request, console) ->
                        console.table(
                            console.run(request),
                            "There are no tokens; `recollect token create USER` makes one.",
                            token ->
                                List.of(
                                    token.id(),
                                    token.user(),
                                    requireNonNullElse(token.team(), "-"),
                                    token.admin() ? "admin" : "member",
                                    console.minute(token.createdAt()),
                                    token.revokedAt() == null ? "" : "revoked"))),
            named("revoke", "End a token, from the next request on.", "USER")
                .runs(
                    ServerOperations.RevokeToken.class,
                    tokens ->
                        "Revoked %s of %s."
                            .formatted(
                                Texts.count(tokens.size(), "token"), tokens.getFirst().user())));
  }

  static CliCommand cluster(CliCommand command) {
    return command
        .help("Look after a team server on PostgreSQL and OpenSearch.", "status")
        .with(
            named("status", "Show the index in use, and how many changes have yet to reach it.")
                .runs(ClusterOperations.Status.class, ServerCommands::describe),
            named(
                    "move",
                    "Copy this home's stopped server into an empty cluster: entries, ids, tokens and audit log.")
                .runs(
                    ClusterOperations.Move.class,
                    moved ->
                        "Moved %s and %s. The cluster's servers index them in the background."
                            .formatted(
                                Texts.count(moved.entries(), "solved issue"),
                                Texts.count(moved.tokens(), "token"))),
            named(
                    "rebuild",
                    "Build a new index from the database, and change over to it with no downtime.",
                    "--model Xenova/all-MiniLM-L6-v2")
                .runs(ClusterOperations.Rebuild.class, ServerCommands::describe));
  }

  private static void create(ServerOperations.CreateToken request, Console console) {
    Tokens.Issued issued = console.run(request);
    if (issued.first()) {
      console.notice(AFTER_THE_FIRST);
    }
    console.report(issued, Tokens.Issued::token);
  }

  private static String describe(ClusterAdmin.Status status) {
    String entries = Texts.count(status.entries(), "solved issue");
    return status.index() == null
        ? entries + ", and no index yet; the first server makes one."
        : "%s in %s: %s, model %s, %s waiting."
            .formatted(
                entries,
                status.index(),
                Texts.count(status.shards(), "shard"),
                status.model(),
                Texts.count(status.backlog(), "change"));
  }
}
