package dev.recollect.feature.provenance;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.Archive;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds what fixed an error before. It reads the archive alone, and starts no process. */
public final class FixFinder {
  private static final int TURNS_PER_ERROR = 50;
  private static final int TURNS_FOR_RECURRENCE = 5_000;
  private static final int TURNS_TO_RECUR = 5;
  private static final int LONGEST_OUTPUT = 20_000;

  /** A fix, and the turn in which the command passed. */
  public record Known(Stored turn, Fix fix) {}

  /** One error that the same remedy fixed in several conversations, newest first. */
  public record Recurring(List<Known> times) {
    public Known latest() {
      return times.getFirst();
    }
  }

  private final Archive archive;

  public FixFinder(Archive archive) {
    this.archive = archive;
  }

  /**
   * Fixes of the errors in a failed command's output: those that match the most errors first, then
   * the newest.
   */
  public List<Known> of(String output, Predicate<Stored> wanted, int limit) {
    return find(output, wanted, _ -> true, limit);
  }

  /**
   * Those that are worth giving unasked: they say what changed, and tests failed for the same
   * reasons. One line in common is too little, since a test's log lines look like its assertions.
   */
  public List<Known> toOffer(String output, Predicate<Stored> wanted, int limit) {
    return find(
        output,
        wanted,
        fix ->
            fix.isInstructive()
                && (fix.assertions().isEmpty()
                    || ErrorLines.assertionsIn(output).containsAll(fix.assertions())),
        limit);
  }

  private List<Known> find(
      String output, Predicate<Stored> wanted, Predicate<Fix> fits, int limit) {
    String ends =
        output.length() <= LONGEST_OUTPUT
            ? output
            : output.substring(0, LONGEST_OUTPUT / 2)
                + "\n"
                + output.substring(output.length() - LONGEST_OUTPUT / 2);
    List<Long> errors =
        ErrorLines.inFailure(ends).stream().map(ErrorLines.Found::fingerprint).toList();
    Map<ItemId, Integer> matches = new LinkedHashMap<>();
    errors.forEach(
        error ->
            archive
                .traced(error, Instant.EPOCH, LinkKeys.END_OF_TIME, TURNS_PER_ERROR)
                .forEach(turn -> matches.merge(turn, 1, Integer::sum)));
    return matches.keySet().stream()
        .sorted(Comparator.comparing(matches::get, Comparator.reverseOrder()))
        .flatMap(id -> archive.get(id).stream())
        .filter(wanted)
        .flatMap(
            turn ->
                completedBy(turn)
                    .filter(
                        known ->
                            errors.contains(known.fix().fingerprint()) && fits.test(known.fix()))
                    .findFirst()
                    .stream())
        .limit(limit)
        .toList();
  }

  /**
   * Whether a command failed, also where a pipe or the agent hides its status. One that only looks
   * cannot.
   */
  public static boolean isFailure(Step.Command command) {
    CommandRun run = CommandRun.of(command);
    return !run.programs().isEmpty()
        && (run.failed()
            || (command.status() == Step.Status.UNKNOWN
                && ErrorLines.showFailure(command.output())));
  }

  /** Whether a command builds, tests or lints the code. */
  public static boolean isCheck(String command) {
    return CommandRun.planned(command).checks();
  }

  /**
   * Whether two commands share a program and its task, as {@code go test ./...} and {@code go test
   * -v .} do.
   */
  public static boolean runsTheSameTool(String one, String other) {
    return CommandRun.planned(one).sharesToolWith(CommandRun.planned(other));
  }

  /** The fixes that a turn completed, one for each remedy. */
  public List<Fix> in(Turn turn) {
    Set<String> remedies = new HashSet<>();
    return archive.isTraced(LinkKeys.ANY_FIX, turn.id())
        ? lasting(turn).filter(fix -> remedies.add(fix.summary())).toList()
        : List.of();
  }

  /**
   * The recurring fixes, newest first. They are worked out when asked, so forgetting a turn needs
   * no other step.
   */
  public List<Recurring> recurring() {
    Map<Long, List<Known>> byError = new LinkedHashMap<>();
    archive
        .traced(LinkKeys.ANY_FIX, Instant.EPOCH, LinkKeys.END_OF_TIME, TURNS_FOR_RECURRENCE)
        .stream()
        .flatMap(id -> archive.get(id).stream())
        .flatMap(this::completedBy)
        .filter(known -> known.fix().isInstructive())
        .forEach(
            known ->
                byError
                    .computeIfAbsent(known.fix().fingerprint(), _ -> new ArrayList<>())
                    .add(known));
    // One failure often prints several errors, and is still one issue.
    Set<List<ItemId>> reported = new HashSet<>();
    return byError.values().stream()
        .flatMap(times -> sameRemedy(times).stream())
        .filter(
            found -> reported.add(found.times().stream().map(known -> known.turn().id()).toList()))
        .toList();
  }

  private static Optional<Recurring> sameRemedy(List<Known> times) {
    return times.stream()
        .map(
            one -> times.stream().filter(other -> other.fix().sharesRemedyWith(one.fix())).toList())
        .filter(
            alike ->
                alike.stream()
                        .map(known -> ((Turn) known.turn().item()).session())
                        .distinct()
                        .count()
                    > 1)
        .findFirst()
        .map(Recurring::new);
  }

  private Stream<Known> completedBy(Stored turn) {
    return lasting((Turn) turn.item()).map(fix -> new Known(turn, fix));
  }

  /** An error that the user pastes again was not solved. */
  private Stream<Fix> lasting(Turn turn) {
    return new FixMiner(archive)
        .completedBy(turn).stream()
            .filter(
                fix ->
                    !fix.failed().isEmpty()
                        || archive
                            .group(
                                turn.group(), turn.position() + 1, turn.position() + TURNS_TO_RECUR)
                            .stream()
                            .flatMap(
                                later -> ErrorLines.in(((Turn) later.item()).question()).stream())
                            .noneMatch(error -> error.fingerprint() == fix.fingerprint()));
  }
}
