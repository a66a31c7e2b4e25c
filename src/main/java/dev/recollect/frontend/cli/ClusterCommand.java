package dev.recollect.frontend.cli;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Texts;
import dev.recollect.host.server.ClusterAdmin;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "cluster",
    description = "Look after a team server on PostgreSQL and OpenSearch.",
    footer = "%nExample:%n  recollect cluster status",
    subcommands = {
      ClusterCommand.Status.class,
      ClusterCommand.Move.class,
      ClusterCommand.Rebuild.class
    })
final class ClusterCommand {
  private ClusterCommand() {}

  private static <T> T asAdmin(Console console, Function<ClusterAdmin, T> work) {
    try (ClusterAdmin admin = new ClusterAdmin(console.caller())) {
      return work.apply(admin);
    }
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

  @Command(
      name = "status",
      description = "Show the index in use, and how many changes have yet to reach it.",
      footer = "%nExample:%n  recollect cluster status")
  static final class Status extends Reporting {
    @Override
    public void run(Console console) {
      console.report(json, ClusterAdmin.statusFor(console.caller()), ClusterCommand::describe);
    }
  }

  @Command(
      name = "move",
      description =
          "Copy this home's stopped server into an empty cluster: entries, ids, tokens and audit log.",
      footer = "%nExample:%n  recollect cluster move")
  static final class Move extends Reporting {
    @Override
    public void run(Console console) {
      console.report(
          json,
          asAdmin(console, ClusterAdmin::move),
          moved ->
              "Moved %s and %s. The cluster's servers index them in the background."
                  .formatted(
                      Texts.count(moved.entries(), "solved issue"),
                      Texts.count(moved.tokens(), "token")));
    }
  }

  @Command(
      name = "rebuild",
      description = "Build a new index from the database, and change over to it with no downtime.",
      footer = "%nExample:%n  recollect cluster rebuild --model Xenova/all-MiniLM-L6-v2")
  static final class Rebuild extends Reporting {
    @Option(
        names = "--model",
        paramLabel = "NAME",
        description = "Change the embedding model: a hub name, a folder on every server, or none.")
    @Nullable String model;

    @Option(
        names = "--grace",
        paramLabel = "SECONDS",
        description = "How long the old index stays, for the servers to change over; default 60.")
    int grace = 60;

    @Override
    public void run(Console console) {
      if (grace < 0) {
        throw new UsageException("--grace must be 0 or more, not " + grace);
      }
      console.report(
          json,
          asAdmin(console, admin -> admin.rebuild(model, Duration.ofSeconds(grace))),
          ClusterCommand::describe);
    }
  }
}
