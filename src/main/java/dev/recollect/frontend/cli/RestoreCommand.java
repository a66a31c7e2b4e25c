package dev.recollect.frontend.cli;

import dev.recollect.base.util.Texts;
import dev.recollect.host.backup.Restore;
import dev.recollect.host.daemon.DaemonControl;
import java.time.ZoneId;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    description = {
      "Replace this home's data with a backup's. What was forgotten since stays out.",
      "The data that was here is moved to a folder in the home, not deleted."
    },
    footer = "%nExample:%n  recollect restore ~/recollect.tar.gz")
final class RestoreCommand extends Reporting {
  @Parameters(paramLabel = "FILE", description = "A file written by `recollect backup`.")
  String file = "";

  @Override
  public void run(Console console) {
    try {
      console.report(
          json,
          Restore.from(file, console.servicesOnDemand(), console.call.environment(), console),
          result -> describe(result, console.zone()));
    } finally {
      if (console.servicesOnDemand().isClosed()) {
        console.call.daemon().ifPresent(DaemonControl::stop);
      }
    }
  }

  private static String describe(Restore.Result result, ZoneId zone) {
    return "Restored the backup of "
        + Table.minute(result.created(), zone)
        + (result.forgotten() == 0
            ? "."
            : ", without the %s forgotten since."
                .formatted(Texts.count(result.forgotten(), "item")))
        + (result.knowledge() == null
            ? ""
            : "\nIts knowledge store is in %s.".formatted(result.knowledge()))
        + (result.replaced() == null
            ? ""
            : "\nWhat was here is in %s, where `forget` does not reach; delete it when all is well."
                .formatted(result.replaced()));
  }
}
