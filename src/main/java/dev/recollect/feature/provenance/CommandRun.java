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

/**
 * A command that a turn ran, as far as finding fixes needs to understand it.
 *
 * @param programs the words of those that do something, without the filters after them
 * @param filtered whether a pipe hides the exit status, as in {@code make | tail}
 */
record CommandRun(Step.Command step, List<List<String>> programs, boolean filtered) {
  private static final Set<String> LOOKING =
      Set.of(
          "cd",
          "pwd",
          "ls",
          "tree",
          "cat",
          "head",
          "tail",
          "nl",
          "less",
          "wc",
          "grep",
          "rg",
          "find",
          "fd",
          "which",
          "type",
          "echo",
          "printf",
          "true",
          "sleep",
          "set",
          "stat",
          "file",
          "diff",
          "awk",
          "jq",
          "ps",
          "lsof",
          "du",
          "df",
          "date",
          "printenv",
          "test",
          "[",
          "for",
          "done",
          "fi",
          "}",
          "recollect");

  private static final Set<String> GIT_LOOKING =
      Set.of(
          "status",
          "diff",
          "log",
          "show",
          "blame",
          "grep",
          "branch",
          "rev-parse",
          "ls-files",
          "ls-tree",
          "add");
  private static final Set<String> PRINTS_LOG =
      Set.of("logs", "--log", "--log-failed", "journalctl", "dmesg");
  private static final Pattern REDIRECTION = Pattern.compile("[12&]?>");
  private static final Pattern PIPEFAIL = Pattern.compile("-[a-z]*o pipefail");
  private static final Pattern WRITES_FILE =
      Pattern.compile("(?<![2&=-])>>? ?(?![&=]|/dev/|/tmp/)[\\w.~/\"']");
  private static final Pattern SETS_VARIABLE =
      Pattern.compile("(?:^|&& |; |env )([A-Z_][A-Z0-9_]*+=\\S*+)");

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

  boolean failed() {
    return step.status() == Step.Status.FAILED
        || (filtered && !printsLog() && ErrorLines.showFailure(step.output()));
  }

  /** The errors in {@code docker logs api | tail} are another program's. */
  private boolean printsLog() {
    return !programs.isEmpty() && programs.getLast().stream().anyMatch(PRINTS_LOG::contains);
  }

  boolean passed() {
    return step.status() == Step.Status.PASSED && !failed();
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
                        && !head(own).equals(List.of("git", "commit"))
                        && failure.programs.stream().noneMatch(other -> isSameTool(own, other)));
    return step.status() == Step.Status.PASSED
        && (acts || WRITES_FILE.matcher(step.command()).find());
  }

  private static boolean isSameTool(List<String> one, List<String> other) {
    return head(one).equals(head(other));
  }

  /** The program and its subcommand, as in {@code go test} or {@code python -m pytest}. */
  private static List<String> head(List<String> words) {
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
