package dev.recollect.feature.setup;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
import dev.recollect.feature.setup.Doctor.Check;
import dev.recollect.feature.setup.Doctor.Health;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code doctor} says of each agent. A preview of {@code init} tells what is missing. */
final class WiringChecks {
  private WiringChecks() {}

  static List<Check> of(Environment environment, Wiring wiring) {
    Set<Agent> wired = InstallRecord.read(environment).apps();
    List<Check> checks = new ArrayList<>();
    for (Agent app : wiring.installed()) {
      String name = app.label();
      String init = "run `recollect init --agent " + name + "`";
      Wiring.Result own =
          wiring.preview(new Wiring.Request(List.of(app), null, false, Wiring.Others.LEAVE));
      for (Wiring.Problem problem : own.problems()) {
        checks.add(
            new Check(
                name,
                Health.FAILED,
                problem.file() + ": " + problem.reason(),
                "mend or move that file, then " + init));
      }
      if (!own.changes().isEmpty()) {
        checks.add(
            wired.contains(app)
                ? new Check(
                    name,
                    Health.FAILED,
                    "missing or outdated in " + files(own.changes().stream()),
                    Doctor.FIX)
                : new Check(
                    name, Health.WARNING, app.title() + " is installed but not wired", init));
      } else if (own.problems().isEmpty()) {
        checks.add(Check.ok(name, "wired"));
        own.todo()
            .forEach(
                step -> checks.add(new Check(name, Health.WARNING, "a step is left to you", step)));
      }
      String others =
          files(
              wiring
                  .preview(new Wiring.Request(List.of(app), null, false, Wiring.Others.SWITCH_OFF))
                  .changes()
                  .stream()
                  .filter(Wiring.Change::switchesOthersOff));
      if (!others.isEmpty()) {
        checks.add(
            new Check(
                name,
                Health.WARNING,
                "phren or fridai is also registered, in " + others,
                init + " to switch it off"));
      }
    }
    return checks.isEmpty()
        ? List.of(
            new Check(
                "agents", Health.WARNING, "none was found", "run `recollect init --agent NAME`"))
        : checks;
  }

  private static String files(Stream<Wiring.Change> changes) {
    return changes.map(Wiring.Change::file).collect(Collectors.joining(", "));
  }
}
