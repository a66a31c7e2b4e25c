package dev.recollect.frontend.cli;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.setup.Doctor;
import dev.recollect.host.daemon.DaemonControl;
import java.util.StringJoiner;

record DoctorCommand(
    @Help("Mend the wiring of agents wired before, and catch the index up") boolean fix) {

  static CliCommand define(CliCommand command) {
    return command
        .help(
            "Check the wiring, the daemon, the model and the sources, and say what to do.", "--fix")
        .does(DoctorCommand.class, DoctorCommand::run);
  }

  private void run(Console console) {
    Long daemon = console.call.daemon().map(DaemonControl::pid).orElse(null);
    Doctor.Report report = console.run(new Doctor.Request(console.call.launcher(), daemon, fix));
    console.report(report, DoctorCommand::describe);
    if (report.failures() > 0) {
      throw new RecollectException(Texts.count(report.failures(), "check") + " failed");
    }
  }

  private static String describe(Doctor.Report report) {
    StringJoiner lines = new StringJoiner("\n");
    report.fixed().forEach(repair -> lines.add("fixed    " + repair));
    for (Doctor.Check check : report.checks()) {
      lines.add("%-8s %s: %s".formatted(check.status().label(), check.name(), check.detail()));
      if (check.remedy() != null) {
        lines.add("         → " + check.remedy());
      }
    }
    return lines.toString();
  }
}
