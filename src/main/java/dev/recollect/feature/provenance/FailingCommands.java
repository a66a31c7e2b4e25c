package dev.recollect.feature.provenance;

import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.index.TextAnalyzer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the commands that do not work in a project, and what was run in their place. */
public record FailingCommands(Archive archive, long project) {
  private static final int STEPS_TO_SUBSTITUTE = 4;
  private static final int MOST_FAILURES = 5;
  private static final int MOST_PROGRAMS = 6;
  private static final int LONGEST_COMMAND = 200;
  private static final String PROGRAM = "program ";

  private static final Pattern NO_PROGRAM =
      Pattern.compile("(?i)command not found|: not found$|is not recognized as");
  private static final Pattern NO_TASK =
      Pattern.compile(
          "(?i)missing script|script not found|no task|task .{1,60} not found|no rule to make target|unknown command|no such (?:sub)?command|is not an? \\w+ command");
  private static final Pattern NO_OPTION =
      Pattern.compile(
          "(?i)(?:unknown|unrecognized|invalid|illegal|no such|unexpected) (?:\\w+ )?(?:flag|option|argument|field)|flag provided but not defined");

  /**
   * @param instead the command that passed
   * @param isCertain whether the error says that the command does not exist, so that once is enough
   * @param key the part of the failed command that is at fault
   */
  public record Substitution(
      Turn turn, String failed, String error, String instead, boolean isCertain, String key) {
    /** The program that was not found, if that is what went wrong. */
    public Optional<String> missingProgram() {
      return key.startsWith(PROGRAM)
          ? Optional.of(key.substring(PROGRAM.length()))
          : Optional.empty();
    }
  }

  /**
   * The latest substitution of a command that has not passed since it first needed one.
   *
   * @param recent the project's turns, newest first; read only if the command has such a past
   */
  public Optional<Substitution> of(String command, Supplier<Stream<Turn>> recent) {
    CommandRun planned = CommandRun.planned(command);
    return keysOf(planned).flatMap(key -> alwaysFailing(key, planned, recent).stream()).findFirst();
  }

  Stream<Long> tracesOf(Turn turn) {
    return in(turn).stream().map(found -> LinkKeys.ofFailingCommand(project, found.key()));
  }

  private Optional<Substitution> alwaysFailing(
      String key, CommandRun planned, Supplier<Stream<Turn>> recent) {
    List<Substitution> times =
        archive
            .traced(
                LinkKeys.ofFailingCommand(project, key),
                Instant.EPOCH,
                LinkKeys.END_OF_TIME,
                MOST_FAILURES)
            .stream()
            .flatMap(id -> archive.get(id).stream())
            .flatMap(stored -> in((Turn) stored.item()).stream())
            .filter(found -> found.key().equals(key))
            .toList();
    if (times.isEmpty()) {
      return Optional.empty();
    }
    Substitution latest = times.getFirst();
    Optional<Substitution> first =
        times.stream()
            .filter(
                found ->
                    latest.isCertain() || !found.turn().session().equals(latest.turn().session()))
            .findFirst();
    // After another program, the command may find what it lacked.
    return first
        .filter(_ -> latest.isCertain() || planned.programs().size() == 1)
        .filter(
            since ->
                recent
                    .get()
                    .takeWhile(turn -> !turn.time().isBefore(since.turn().time()))
                    .flatMap(turn -> turn.stepsOf(Step.Command.class).stream())
                    .noneMatch(step -> passes(CommandRun.of(step), key, latest.isCertain())))
        .map(_ -> latest);
  }

  private static boolean passes(CommandRun run, String key, boolean isRefused) {
    return (isRefused || run.programs().size() == 1)
        && keysOf(run).anyMatch(key::equals)
        && (run.passed() || (isRefused && hasStarted(run)));
  }

  /** A linter that finds faults exists all the same. */
  private static boolean hasStarted(CommandRun run) {
    return run.programs().size() == 1
        && !run.step().output().isBlank()
        && refusalIn(run.step().output()).isEmpty();
  }

  private static List<Substitution> in(Turn turn) {
    List<Substitution> found = new ArrayList<>();
    List<Step> steps = turn.steps();
    for (int at = 0; at < steps.size(); at++) {
      if (steps.get(at) instanceof Step.Command step
          && step.command().length() <= LONGEST_COMMAND
          && (step.status() == Step.Status.FAILED
              || (step.command().contains("| ") && refusalIn(step.output()).isPresent()))) {
        CommandRun failure = CommandRun.of(step);
        if (failure.programs().size() == 1) {
          steps.stream()
              .skip(at + 1L)
              .limit(STEPS_TO_SUBSTITUTE)
              .takeWhile(Step.Command.class::isInstance)
              .map(later -> CommandRun.of((Step.Command) later))
              .filter(
                  later ->
                      later.step().command().length() <= LONGEST_COMMAND
                          && later.passed()
                          && refusalIn(later.step().output()).isEmpty())
              .flatMap(later -> substitution(turn, failure, later).stream())
              .findFirst()
              .ifPresent(found::add);
        }
      }
    }
    return found;
  }

  private static Optional<Substitution> substitution(
      Turn turn, CommandRun failure, CommandRun later) {
    List<String> words = failure.programs().getFirst();
    List<String> keys = keysOf(failure).toList();
    Optional<String> refusal =
        refusalIn(failure.step().output())
            .filter(
                line ->
                    words.stream().anyMatch(word -> line.contains(word.replaceFirst("^-+", "")))
                        || NO_OPTION.matcher(line).find());
    String key =
        refusal
            .map(
                line ->
                    keys.get(
                        NO_PROGRAM.matcher(line).find() ? 0 : NO_TASK.matcher(line).find() ? 1 : 2))
            .orElse(keys.get(1));
    boolean doesTheSame =
        later.programs().stream()
            .anyMatch(
                own ->
                    refusal.isPresent()
                        ? resembles(own, words)
                        : Collections.indexOfSubList(own, words) >= 0);
    return doesTheSame && !passes(later, key, refusal.isPresent()) && !later.switchesCode()
        ? refusal
            .or(
                () ->
                    ErrorLines.inFailure(failure.step().output()).stream()
                        .map(ErrorLines.Found::line)
                        .findFirst())
            .map(
                error ->
                    new Substitution(
                        turn,
                        failure.step().command(),
                        error,
                        later.step().command(),
                        refusal.isPresent(),
                        key))
        : Optional.empty();
  }

  /** Whether two commands have half of the shorter one's words in common, in whole or in part. */
  private static boolean resembles(List<String> one, List<String> other) {
    Set<String> own = Set.copyOf(TextAnalyzer.terms(String.join(" ", one)));
    Set<String> others = Set.copyOf(TextAnalyzer.terms(String.join(" ", other)));
    long shared = own.stream().filter(others::contains).count();
    return shared > 0 && 3 * shared >= Math.min(own.size(), others.size());
  }

  private static Optional<String> refusalIn(String output) {
    return output
        .lines()
        .limit(5)
        .map(String::strip)
        .filter(
            line ->
                Stream.of(NO_PROGRAM, NO_TASK, NO_OPTION)
                    .anyMatch(kind -> kind.matcher(line).find()))
        .findFirst();
  }

  /**
   * For each program: its name; that with its task and the variables set for it; and all its words.
   */
  private static Stream<String> keysOf(CommandRun run) {
    return run.programs().stream()
        .limit(MOST_PROGRAMS)
        .flatMap(
            words ->
                Stream.of(
                    PROGRAM + words.getFirst(),
                    "task " + run.variables() + CommandRun.head(words),
                    "words " + words));
  }
}
