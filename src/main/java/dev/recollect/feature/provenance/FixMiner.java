package dev.recollect.feature.provenance;

import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.Archive;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds where a command failed, something was changed, and the same command passed. */
final class FixMiner {
  /** A person often steps in between the failure and the fix. */
  private static final int TURNS_BACK = 3;

  /** Further back, most of what was done in between has nothing to do with the error. */
  private static final int STEPS_BACK = 60;

  private final Archive archive;
  private final Deque<Turn> recent = new ArrayDeque<>();
  private final IdentityHashMap<Step.Command, CommandRun> runs = new IdentityHashMap<>();

  FixMiner(Archive archive) {
    this.archive = archive;
  }

  /** The fixes that this turn completed. Turns given in their order are not read again. */
  List<Fix> completedBy(Turn turn) {
    if (!recent.isEmpty()
        && (recent.getLast().group() != turn.group()
            || recent.getLast().position() != turn.position() - 1)) {
      recent.clear();
      runs.clear();
    }
    List<Fix> fixes =
        turn.steps().stream().anyMatch(FixMiner::exitedWell)
            ? mine(stepsBefore(turn), turn.steps())
            : List.of();
    recent.add(turn);
    if (recent.size() > TURNS_BACK) {
      recent.removeFirst().steps().forEach(runs::remove);
    }
    return fixes;
  }

  private List<Step> stepsBefore(Turn turn) {
    if (recent.size() < Math.min(TURNS_BACK, turn.position())) {
      recent.clear();
      archive
          .group(turn.group(), turn.position() - TURNS_BACK, turn.position() - 1)
          .forEach(stored -> recent.add((Turn) stored.item()));
    }
    return recent.stream().flatMap(earlier -> earlier.steps().stream()).toList();
  }

  private List<Fix> mine(List<Step> earlier, List<Step> own) {
    List<Step> steps = Stream.concat(earlier.stream(), own.stream()).toList();
    Map<Long, Fix> fixes = new LinkedHashMap<>();
    int firstSuspect =
        IntStream.range(0, steps.size())
            .filter(at -> mayHaveFailed(steps.get(at)))
            .findFirst()
            .orElse(steps.size());
    for (int at = Math.max(earlier.size(), firstSuspect + 1); at < steps.size(); at++) {
      if (exitedWell(steps.get(at))) {
        endingIn(
                steps.subList(Math.max(firstSuspect, at - STEPS_BACK), at),
                run((Step.Command) steps.get(at)))
            .forEach(fix -> fixes.put(fix.fingerprint(), fix));
      }
    }
    return List.copyOf(fixes.values());
  }

  /** Each error of a streak of failures was fixed by what followed its last appearance. */
  private List<Fix> endingIn(List<Step> before, CommandRun last) {
    List<Fix> fixes = new ArrayList<>();
    Set<Long> seen = new HashSet<>();
    for (int at = before.size() - 1; at >= 0; at--) {
      if (before.get(at) instanceof Step.Command command
          && command.status() != Step.Status.UNKNOWN
          && last.repeats(run(command))) {
        CommandRun failure = run(command);
        if (!failure.failed() || !last.passed()) {
          break;
        }
        List<Step> between = before.subList(at + 1, before.size());
        List<String> files =
            between.stream()
                .filter(Step.Edit.class::isInstance)
                .map(edit -> ((Step.Edit) edit).path())
                .distinct()
                .toList();
        List<String> commands =
            Stream.concat(
                    between.stream()
                        .filter(Step.Command.class::isInstance)
                        .map(step -> run((Step.Command) step))
                        .filter(run -> run.mayMend(failure)),
                    Stream.of(last).filter(run -> run.preparesMoreThan(failure)))
                .map(run -> run.step().command())
                .distinct()
                .toList();
        for (ErrorLines.Found error : ErrorLines.inFailure(command.output())) {
          // With nothing changed, the failure was a flake.
          if (seen.add(error.fingerprint()) && !(files.isEmpty() && commands.isEmpty())) {
            fixes.add(
                new Fix(error.line(), command.command(), commands, files, error.fingerprint()));
          }
        }
      }
    }
    return fixes;
  }

  private CommandRun run(Step.Command command) {
    return runs.computeIfAbsent(command, CommandRun::of);
  }

  private static boolean exitedWell(Step step) {
    return step instanceof Step.Command command && command.status() == Step.Status.PASSED;
  }

  private static boolean mayHaveFailed(Step step) {
    return step instanceof Step.Command command
        && (command.status() == Step.Status.FAILED || command.command().contains("| "));
  }
}
