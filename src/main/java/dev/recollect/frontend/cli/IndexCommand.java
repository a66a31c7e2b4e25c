package dev.recollect.frontend.cli;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.feature.indexing.Indexer.Flag;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "index",
    description = {
      "Index the agents' logs and the current repository.",
      "Returns when the text is searchable; vectors may follow in the background."
    },
    footer = "%nExample:%n  recollect index --source code --path ~/src/shop")
final class IndexCommand extends Reporting {
  @Option(
      names = "--source",
      paramLabel = "S",
      description = "agent, code, commits or all (the default).")
  String source = "all";

  @Option(
      names = "--path",
      paramLabel = "DIR",
      description = "The repository; default: the current one.")
  @Nullable String path;

  @Option(
      names = "--reindex",
      description = "Read every source again. Turns whose logs are gone are kept.")
  boolean reindex;

  @Option(names = "--no-embed", description = "Make no vectors until the next index without this.")
  boolean noEmbed;

  @Option(names = "--no-prune", description = "Keep code and commits that are gone, for this run.")
  boolean noPrune;

  @Option(names = "--no-redact", description = "Store what this run reads without masking secrets.")
  boolean noRedact;

  @Option(
      names = "--include-forgotten",
      description = "Let forgotten items of these sources back in, where they still exist.")
  boolean includeForgotten;

  @Option(names = "--wait", description = "Wait for the vectors too.")
  boolean waitForVectors;

  @Option(names = "--watch", description = "Keep indexing until interrupted.")
  boolean watch;

  @Option(
      names = "--interval",
      paramLabel = "S",
      description = "Seconds between looks with --watch; default 15.")
  double interval = 15;

  @Override
  public void run(Console console) {
    if (!(interval > 0)) {
      throw new UsageException("--interval takes a number of seconds above 0");
    }
    Indexer.Source sources = Choices.parse("source", source, Indexer.Source.class);
    Set<Flag> flags = EnumSet.noneOf(Flag.class);
    Map.of(
            Flag.REINDEX,
            reindex,
            Flag.NO_EMBED,
            noEmbed,
            Flag.NO_PRUNE,
            noPrune,
            Flag.NO_REDACT,
            noRedact,
            Flag.INCLUDE_FORGOTTEN,
            includeForgotten,
            Flag.WAIT,
            waitForVectors)
        .forEach(
            (flag, given) -> {
              if (given) {
                flags.add(flag);
              }
            });
    console.report(
        json,
        console
            .services()
            .index
            .run(console.caller(), new Indexer.Request(sources, path, Set.copyOf(flags))),
        IndexCommand::describe);
    flags.removeAll(Set.of(Flag.REINDEX, Flag.INCLUDE_FORGOTTEN));
    while (watch && pause(console)) {
      Indexer.Report report =
          console
              .services()
              .index
              .run(console.caller(), new Indexer.Request(sources, path, Set.copyOf(flags)));
      if (report.turns() + report.code() + report.commits() + report.removed() > 0) {
        console.report(json, report, IndexCommand::describe);
      }
    }
  }

  /** Says whether the user is still there after the interval. */
  private boolean pause(Console console) {
    console.notice("watching for changes; Ctrl-C ends it");
    console.flush();
    Instant end = Instant.now().plusMillis((long) Math.min(interval * 1000, Integer.MAX_VALUE));
    while (Instant.now().isBefore(end) && !console.isCancelled()) {
      LockSupport.parkNanos(
          Math.min(
              Duration.ofMillis(500).toNanos(), Duration.between(Instant.now(), end).toNanos()));
    }
    return !console.isCancelled();
  }

  private static String describe(Indexer.Report report) {
    String where = report.repo() == null ? "" : " (repository " + report.repo() + ")";
    String text =
        report.turns() + report.code() + report.commits() + report.removed() == 0
            ? "Up to date" + where + "."
            : "Indexed %s, %s and %s%s%s."
                .formatted(
                    Texts.count(report.turns(), "turn"),
                    Texts.count(report.code(), "code chunk"),
                    Texts.count(report.commits(), "commit"),
                    report.removed() == 0 ? "" : "; removed " + Table.number(report.removed()),
                    where);
    return report.pendingVectors() == 0
        ? text
        : text
            + "\nVectors for %s are still to come; `recollect index --wait` waits for them."
                .formatted(Texts.count(report.pendingVectors(), "item"));
  }
}
