package dev.recollect.frontend.cli;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.feature.indexing.Indexer.Flag;
import dev.recollect.feature.maintenance.IndexOperation;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.Named;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

record IndexCommand(
    @Default("all") @Help("agent, code, commits or all (the default)") String source,
    @Help("The repository; default: the current one") @Nullable String path,
    @Help("Read every source again. Turns whose logs are gone are kept") boolean reindex,
    @Help("Make no vectors until the next index without this") boolean noEmbed,
    @Help("Keep code and commits that are gone, for this run") boolean noPrune,
    @Help("Store what this run reads without masking secrets") boolean noRedact,
    @Help("Let forgotten items of these sources back in, where they still exist")
        boolean includeForgotten,
    @Named("--wait") @Help("Wait for the vectors too") boolean waitForVectors,
    @Help("Keep indexing until interrupted") boolean watch,
    @Default("15") @Help("Seconds between looks with --watch; default 15") double interval) {

  static CliCommand define(CliCommand command) {
    return command
        .help(
            "Index the agents' logs and the current repository.\nReturns when the text is searchable; vectors may follow in the background.",
            "--source code --path ~/src/shop")
        .does(IndexCommand.class, IndexCommand::run);
  }

  private void run(Console console) {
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
        console.run(new IndexOperation(new Indexer.Request(sources, path, Set.copyOf(flags)))),
        IndexCommand::describe);
    flags.removeAll(Set.of(Flag.REINDEX, Flag.INCLUDE_FORGOTTEN));
    while (watch && pause(console)) {
      Indexer.Report report =
          console.run(new IndexOperation(new Indexer.Request(sources, path, Set.copyOf(flags))));
      if (report.turns() + report.code() + report.commits() + report.removed() > 0) {
        console.report(report, IndexCommand::describe);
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
