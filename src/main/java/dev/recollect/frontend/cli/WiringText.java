package dev.recollect.frontend.cli;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Agent;
import dev.recollect.component.project.FolderNames;
import dev.recollect.feature.setup.Wiring;
import java.nio.file.Path;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code init} and {@code uninstall} say. */
final class WiringText {
  private WiringText() {}

  static String plan(Wiring.Result plan, Console console) {
    return agents(plan) + files(plan, "Would change:", console);
  }

  static String installed(Wiring.Result done, Console console) {
    StringBuilder text = new StringBuilder(agents(done)).append(files(done, "Changed:", console));
    if (done.agents().isEmpty()) {
      text.append("\nNo agent was found; `recollect init --agent NAME` wires one anyway.");
    }
    if (!done.changes().isEmpty() || !done.todo().isEmpty()) {
      text.append("\nStill to do:");
      done.todo().forEach(step -> text.append("\n  ").append(step));
      if (!done.changes().isEmpty()) {
        text.append("\n  Restart the agents that are running.");
      }
    }
    return text.append(
            "\nYour history is being indexed; `recollect doctor` shows how things stand.")
        .toString();
  }

  static String diffs(Wiring.Result plan, Console console) {
    return plan.changes().stream()
        .map(
            change ->
                "\n\n--- %1$s\n+++ %1$s\n%2$s"
                    .formatted(shorten(change.file(), console), change.diff()))
        .collect(Collectors.joining());
  }

  static String upgraded(Wiring.Result done, Console console) {
    return Stream.concat(
            Stream.of(files(done, "The agents' wiring was brought up to date:", console)),
            done.todo().stream())
        .collect(Collectors.joining("\n"));
  }

  static String uninstalled(Wiring.Result done, Console console) {
    return files(done, "Changed:", console)
        + "\nYour data and the backups are kept in "
        + shorten(console.call.environment().dataHome().toString(), console)
        + ".";
  }

  /** Returns only if the user agrees. */
  static void ask(Console console, String plan, String question) {
    if (!console.call.inIsTerminal()) {
      throw new UsageException(
          "there is no terminal to ask on; add --yes, or --dry-run to look first");
    }
    if (!console.confirm(plan + "\n" + question)) {
      throw new RecollectException("nothing was changed");
    }
  }

  private static String agents(Wiring.Result result) {
    return result.agents().isEmpty()
        ? ""
        : result.agents().stream()
            .map(Agent::title)
            .collect(Collectors.joining(", ", "Agents: ", "\n"));
  }

  private static String files(Wiring.Result result, String heading, Console console) {
    StringJoiner lines =
        new StringJoiner("\n").add(result.changes().isEmpty() ? "Nothing to change." : heading);
    for (Wiring.Change change : result.changes()) {
      lines.add(
          "  " + shorten(change.file(), console) + ": " + String.join(", ", change.actions()));
    }
    for (Wiring.Problem problem : result.problems()) {
      lines.add(
          "Left alone: " + shorten(problem.file(), console) + ", as " + problem.reason() + ".");
    }
    return lines.toString();
  }

  private static String shorten(String file, Console console) {
    Path home = console.call.environment().userHome();
    return Path.of(file).startsWith(home) ? "~/" + FolderNames.relative(home, Path.of(file)) : file;
  }
}
