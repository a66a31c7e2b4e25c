package dev.recollect.feature.provenance;

import dev.recollect.base.model.Step;
import dev.recollect.component.transcript.ShellWords;
import dev.recollect.component.transcript.ShellWords.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A command that a turn ran, as far as finding fixes needs to understand it. */
final class CommandRun {
  private static final Set<String> LOOKING =
      Set.of(
          """
          cd pwd ls tree cat head tail nl less wc grep rg find fd which type echo printf true \
          sleep set stat file diff awk jq ps lsof du df date printenv test [ for done fi } \
          recollect\
          """
              .split(" "));

  private static final Set<String> GIT_LOOKING =
      Set.of(
          """
          status diff log show blame grep branch rev-parse ls-files ls-tree add\
          """
              .split(" "));
  private static final Set<String> PRINTS_LOG =
      Set.of("logs", "--log", "--log-failed", "journalctl", "dmesg");
  private static final Pattern REDIRECTION = Pattern.compile("[12&]?>");
  private static final Pattern PIPEFAIL = Pattern.compile("-[a-z]*o pipefail");
  private static final Pattern WRITES_FILE =
      Pattern.compile("(?<![2&=-])>>? ?(?![&=]|/dev/|/tmp/)[\\w.~/\"']");
  private static final Pattern SETS_VARIABLE =
      Pattern.compile("(?:^|&& |; |env )([A-Z_][A-Z0-9_]*+=\\S*+)");

  private static final Pattern CHECKS =
      Pattern.compile(
          "(?:^|[:_-])(?:tests?|specs?|build|compile|lint|check|typecheck|verify|vet|clippy|ci)(?:$|[:_-])"
              + "|^(?:pytest|unittest|tox|nox|mypy|pyright|ruff|tsc|eslint|jest|vitest|mocha|rspec|rubocop|phpunit|ctest|make|ninja|mvnw?|gradlew?)$");

  private static final Pattern PREPARES =
      Pattern.compile(
          "(?:^|[:_-])(?:install|add|get|tidy|download|restore|generate|codegen|migrate|sync|update|upgrade|clean|rm|mv|cp|ln|chmod|mkdir|sed|export|up|start|kill)(?:$|[:_-])");

  private static final Set<String> NEVER_CHECK =
      Set.of("git", "gh", "glab", "curl", "rm", "mv", "cp", "mkdir", "touch", "chmod");
  private static final Set<String> SWITCHES_CODE =
      Set.of("stash", "checkout", "switch", "reset", "rebase", "merge", "pull", "cherry-pick");

  private final Step.Command step;
  private final List<List<String>> programs;

  /** Whether a pipe hides the exit status, as in {@code make | tail}. */
  private final boolean filtered;

  private @Nullable Boolean failed;
  private @Nullable Boolean passed;

  private CommandRun(Step.Command step, List<List<String>> programs, boolean filtered) {
    this.step = step;
    this.programs = programs;
    this.filtered = filtered;
  }

  static CommandRun of(Step.Command step) {
    List<List<String>> programs = new ArrayList<>();
    boolean filtered = false;
    for (Program program : ShellWords.parse(step.command())) {
      filtered |= program.piped() && !programs.isEmpty();
      if (!program.piped() && !onlyLooks(program)) {
        List<String> words =
            Stream.concat(
                    Stream.of(program.name()),
                    program.arguments().stream()
                        .takeWhile(word -> !REDIRECTION.matcher(word).lookingAt()))
                .toList();
        programs.add(
            program.name().equals("timeout") && words.size() > 2
                ? words.subList(2, words.size())
                : words);
      }
    }
    return new CommandRun(step, programs, filtered && !PIPEFAIL.matcher(step.command()).find());
  }

  static CommandRun planned(String command) {
    return of(new Step.Command(command, Step.Status.UNKNOWN, null, ""));
  }

  boolean sharesToolWith(CommandRun other) {
    return programs.stream()
        .anyMatch(own -> other.programs.stream().anyMatch(words -> isSameTool(own, words)));
  }

  Step.Command step() {
    return step;
  }

  /** The words of those that do something, without the filters after them. */
  List<List<String>> programs() {
    return programs;
  }

  /** Reading the output is slow, so it is done once. */
  boolean failed() {
    if (failed == null) {
      failed =
          step.status() == Step.Status.FAILED
              || (filtered && !printsLog() && ErrorLines.showFailure(step.output()));
    }
    return failed;
  }

  /** The errors in {@code docker logs api | tail} are another program's. */
  private boolean printsLog() {
    return !programs.isEmpty() && programs.getLast().stream().anyMatch(PRINTS_LOG::contains);
  }

  /** A filter may cut off the errors and leave their count. */
  boolean passed() {
    if (passed == null) {
      passed =
          step.status() == Step.Status.PASSED
              && !failed()
              && !(filtered && ErrorLines.reportsFailure(step.output()));
    }
    return passed;
  }

  /** Whether this runs all that the other did, perhaps after something else. */
  boolean repeats(CommandRun earlier) {
    return !earlier.programs.isEmpty()
        && Collections.indexOfSubList(programs, earlier.programs) >= 0;
  }

  /** Whether it does something first, or sets a variable, that the earlier run did not. */
  boolean preparesMoreThan(CommandRun earlier) {
    return Collections.indexOfSubList(programs, earlier.programs) > 0
        || SETS_VARIABLE
            .matcher(step.command())
            .results()
            .anyMatch(set -> !earlier.step.command().contains(set.group(1)));
  }

  /**
   * Whether it may have changed the outcome of a failed run. A narrower run of the same tool only
   * looks.
   */
  boolean mayMend(CommandRun failure) {
    boolean acts =
        programs.stream()
            .anyMatch(
                own ->
                    !own.contains("--version")
                        && !own.contains("--help")
                        && !publishes(own)
                        && failure.programs.stream().noneMatch(other -> isSameTool(own, other)));
    return step.status() == Step.Status.PASSED
        && (acts || WRITES_FILE.matcher(step.command()).find());
  }

  /** Whether it builds, tests or lints the code. */
  boolean checks() {
    return programs.stream().anyMatch(CommandRun::checks);
  }

  /** Whether it installs, generates, removes or starts something. */
  boolean prepares() {
    return programs.stream()
        .anyMatch(words -> !words.getFirst().equals("git") && names(words, PREPARES));
  }

  boolean builds() {
    return programs.stream()
        .anyMatch(words -> head(words).contains("build") && !words.contains("-o"));
  }

  /**
   * Whether git put other code in the work tree, so that what follows says nothing of what came
   * before.
   */
  boolean switchesCode() {
    return programs.stream()
        .anyMatch(
            words ->
                words.getFirst().equals("git")
                    && words.size() > 1
                    && SWITCHES_CODE.contains(words.get(1))
                    && !words.contains("-b")
                    && !words.contains("-c"));
  }

  /** The names of the variables that it sets. */
  List<String> variables() {
    return SETS_VARIABLE
        .matcher(step.command())
        .results()
        .map(set -> set.group(1).split("=", 2)[0])
        .toList();
  }

  private static boolean checks(List<String> words) {
    return !NEVER_CHECK.contains(words.getFirst())
        && names(words, CHECKS)
        && !head(words).equals(List.of("npm", "ci"));
  }

  /** Whether the program, or a subcommand or task among its first arguments, is such a word. */
  private static boolean names(List<String> words, Pattern kind) {
    return words.stream()
        .filter(word -> !word.startsWith("-"))
        .limit(4)
        .anyMatch(word -> !word.contains("/") && !word.contains(" ") && kind.matcher(word).find());
  }

  private static boolean publishes(List<String> words) {
    return Set.of("gh", "glab").contains(words.getFirst())
        || Set.of(List.of("git", "commit"), List.of("git", "push"), List.of("git", "fetch"))
            .contains(head(words));
  }

  private static boolean isSameTool(List<String> one, List<String> other) {
    return head(one).equals(head(other));
  }

  /** The program and its subcommand, as in {@code go test} or {@code python -m pytest}. */
  static List<String> head(List<String> words) {
    int length =
        words.size() > 2 && Set.of("-m", "run").contains(words.get(1))
            ? 3
            : words.size() > 1 && words.get(1).chars().allMatch(Character::isLetter) ? 2 : 1;
    return words.subList(0, length);
  }

  private static boolean onlyLooks(Program program) {
    List<String> arguments = program.arguments();
    return switch (program.name()) {
      case "sed" -> arguments.stream().noneMatch(word -> word.startsWith("-i"));
      case "git" -> arguments.isEmpty() || GIT_LOOKING.contains(arguments.getFirst());
      default -> LOOKING.contains(program.name());
    };
  }
}
