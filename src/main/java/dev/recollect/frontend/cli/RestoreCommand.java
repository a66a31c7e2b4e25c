package dev.recollect.frontend.cli;

import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.host.backup.Restore;
import java.time.ZoneId;

record RestoreCommand(
    @Positional("FILE") @Help("A file written by `recollect backup`") String file) {

  static CliCommand define(CliCommand command) {
    return command
        .help(
            "Replace this home's data with a backup's. What was forgotten since stays out.\nThe data that was here is moved to a folder in the home, not deleted.",
            "~/recollect.tar.gz")
        .does(RestoreCommand.class, RestoreCommand::run);
  }

  private void run(Console console) {
    console.report(
        console.run(new Restore.Request(file)), result -> describe(result, console.zone()));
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
