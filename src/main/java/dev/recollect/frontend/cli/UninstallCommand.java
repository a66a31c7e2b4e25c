package dev.recollect.frontend.cli;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.setup.Wiring;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "uninstall",
    description = "Take back what `init` added to your agents. Your data is kept.",
    footer = "%nExample:%n  recollect uninstall --yes")
final class UninstallCommand extends Reporting {
  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask.")
  boolean yes;

  @Option(names = "--dry-run", description = "Show what would change, and change nothing.")
  boolean dryRun;

  @Override
  public void run(Console console) {
    Wiring wiring = new Wiring(console.call.environment(), console.call.launcher());
    Wiring.Result plan = wiring.previewUninstall();
    if (dryRun) {
      console.report(json, plan, _ -> WiringText.plan(plan, console));
      return;
    }
    if (!yes && !plan.changes().isEmpty()) {
      WiringText.ask(console, WiringText.plan(plan, console), "Make these changes?");
    }
    Wiring.Result done = wiring.uninstall();
    console.report(json, done, _ -> WiringText.uninstalled(done, console));
    if (!done.problems().isEmpty()) {
      throw new RecollectException(
          Texts.count(done.problems().size(), "file")
              + " could not be changed; mend and run `recollect uninstall` again");
    }
  }
}
