package dev.recollect.frontend.cli;

import dev.recollect.base.error.RecollectException;
import dev.recollect.feature.knowledge.sync.Sync;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "sync",
    description = "Commit the written knowledge, merge what other machines pushed, and push.",
    footer = "%nExample:%n  recollect sync --remote git@example.org:me/knowledge.git")
final class SyncCommand extends Reporting {
  @Option(
      names = {"-m", "--message"},
      paramLabel = "TEXT",
      description = "The commit message.")
  @Nullable String message;

  @Option(names = "--store", paramLabel = "NAME", description = "Only this store.")
  @Nullable String store;

  @Option(names = "--remote", paramLabel = "URL", description = "Set the remote first.")
  @Nullable String remote;

  @Option(
      names = "--clone",
      description = "Also fetch the stores that are not on this machine yet.")
  boolean cloneMissing;

  @Override
  public void run(Console console) {
    print(
        console,
        json,
        console.desk().sync().sync(new Sync.Request(message, store, remote, cloneMissing)));
  }

  static void print(Console console, boolean json, Sync.Report report) {
    console.report(json, report, Sync.Report::text);
    if (report.error().isPresent()) {
      throw new RecollectException(
          "not every store was synced; nothing is lost, so mend the cause and run this again");
    }
  }
}
