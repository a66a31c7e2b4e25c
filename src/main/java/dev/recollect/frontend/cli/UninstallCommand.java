package dev.recollect.frontend.cli;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.setup.Wiring;
import dev.recollect.feature.setup.WiringOperations;
import java.nio.file.Path;

record UninstallCommand(
    @Help("Do not ask") boolean yes,
    @Help("Show what would change, and change nothing") boolean dryRun) {

  static CliCommand define(CliCommand command) {
    return command
        .help("Take back what `init` added to your agents. Your data is kept.", "--yes")
        .does(UninstallCommand.class, UninstallCommand::run);
  }

  private void run(Console console) {
    Path launcher = console.call.launcher();
    Wiring.Result plan = console.run(new WiringOperations.Uninstall(launcher, true));
    if (dryRun) {
      console.report(plan, _ -> WiringText.plan(plan, console));
      return;
    }
    if (!yes && !plan.changes().isEmpty()) {
      WiringText.ask(console, WiringText.plan(plan, console), "Make these changes?");
    }
    Wiring.Result done = console.run(new WiringOperations.Uninstall(launcher, false));
    console.report(done, _ -> WiringText.uninstalled(done, console));
    if (!done.problems().isEmpty()) {
      throw new RecollectException(
          Texts.count(done.problems().size(), "file")
              + " could not be changed; mend and run `recollect uninstall` again");
    }
  }
}
