package dev.recollect.feature.provenance;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Remark;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.Archive;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds where a command failed, something was changed, and the same command passed; and where the
 * user pasted an error, something was changed, and a check passed.
 */
final class FixMiner {
  /** A person often steps in between the failure and the fix. */
  private static final int TURNS_BACK = 3;

  /** Further back, most of what was done in between has nothing to do with the error. */
  private static final int STEPS_BACK = 60;

  /** A longer prompt is a plan or a review, in which an error is only mentioned. */
  private static final int LONGEST_PASTE = 6_000;

  private static final int MOST_FILES_FOR_PASTE = 4;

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
            ? Stream.concat(mine(turn).stream(), ofPastedError(turn).stream()).toList()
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
      recent.addAll(archive.turnsBefore(turn, TURNS_BACK));
    }
    return recent.stream().flatMap(earlier -> earlier.steps().stream()).toList();
  }

  private List<Fix> mine(Turn turn) {
    List<Step> earlier = stepsBefore(turn);
    List<Step> steps = Stream.concat(earlier.stream(), turn.steps().stream()).toList();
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
                run((Step.Command) steps.get(at)),
                turn)
            .forEach(fix -> fixes.put(fix.fingerprint(), fix));
      }
    }
    return List.copyOf(fixes.values());
  }

  /** Each error of a streak of failures was fixed between its last appearance and the next run. */
  private List<Fix> endingIn(List<Step> before, CommandRun last, Turn turn) {
    List<Fix> fixes = new ArrayList<>();
    Set<Long> seen = new HashSet<>();
    int next = before.size();
    for (int at = before.size() - 1; at >= 0; at--) {
      if (before.get(at) instanceof Step.Command command
          && command.status() != Step.Status.UNKNOWN
          && last.repeats(run(command))) {
        CommandRun failure = run(command);
        if (!failure.failed() || !last.passed()) {
          break;
        }
        List<Step> between = before.subList(at + 1, next);
        boolean isLast = next == before.size();
        if (isLast) {
          // Tests log errors while they pass, and nothing mended those.
          ErrorLines.in(last.step().output()).forEach(error -> seen.add(error.fingerprint()));
        }
        FixAttempt attempt =
            new FixAttempt(
                command.command(),
                command.output(),
                editsIn(between),
                Stream.concat(
                        runsIn(between).filter(run -> run.mayMend(failure)),
                        Stream.of(last).filter(run -> isLast && run.preparesMoreThan(failure)))
                    .toList(),
                saidAfter(before.subList(at, next), turn),
                next - at);
        fixes.addAll(attempt.fixes(error -> seen.add(error.fingerprint())));
        next = at;
      }
    }
    return fixes;
  }

  /**
   * The log cannot show that the user's own command then passed, so the turn's last check stands
   * in.
   */
  private List<Fix> ofPastedError(Turn turn) {
    String prompt = requireNonNullElse(turn.prompt(), "");
    List<Step.Edit> edits = editsIn(turn.steps());
    if (edits.isEmpty()
        || prompt.length() > LONGEST_PASTE
        || turn.files().size() > MOST_FILES_FOR_PASTE) {
      return List.of();
    }
    List<ErrorLines.Found> errors = ErrorLines.in(prompt);
    if (errors.isEmpty()
        || !runsIn(
                turn.steps().reversed().stream()
                    .takeWhile(step -> !(step instanceof Step.Edit))
                    .toList())
            .filter(CommandRun::checks)
            .findFirst()
            .map(CommandRun::passed)
            .orElse(false)) {
      return List.of();
    }
    FixAttempt attempt =
        new FixAttempt(
            "",
            prompt,
            edits,
            List.of(),
            turn.remarks().stream()
                .filter(remark -> remark.voice() == Remark.Voice.AGENT)
                .map(Remark::text)
                .toList(),
            turn.steps().size());
    return attempt.fixes(errors::contains);
  }

  /**
   * The agent's remarks that follow any of these steps, which are this turn's or the recent ones'.
   */
  private List<String> saidAfter(List<Step> steps, Turn turn) {
    Set<Step> wanted = Collections.newSetFromMap(new IdentityHashMap<>());
    wanted.addAll(steps);
    return Stream.concat(recent.stream(), Stream.of(turn))
        .flatMap(
            one ->
                one.remarks().stream()
                    .filter(
                        remark ->
                            remark.voice() == Remark.Voice.AGENT
                                && remark.stepsBefore() > 0
                                && remark.stepsBefore() <= one.steps().size())
                    .filter(remark -> wanted.contains(one.steps().get(remark.stepsBefore() - 1))))
        .map(Remark::text)
        .toList();
  }

  private static List<Step.Edit> editsIn(List<Step> steps) {
    return steps.stream().filter(Step.Edit.class::isInstance).map(Step.Edit.class::cast).toList();
  }

  private Stream<CommandRun> runsIn(List<Step> steps) {
    return steps.stream()
        .filter(Step.Command.class::isInstance)
        .map(step -> run((Step.Command) step));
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
