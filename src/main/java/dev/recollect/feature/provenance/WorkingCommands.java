package dev.recollect.feature.provenance;

import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the commands with which a project is really built, tested and linted. */
public final class WorkingCommands {
  private static final int MOST = 4;
  private static final int LONGEST = 80;

  /** What follows a command only to shorten its output. */
  private static final Pattern FILTERS =
      Pattern.compile("\\s*(?:2>&1\\s*)?(?:\\|\\s*(?:head|tail|grep)\\b[^;&]*)?$");

  private static final Pattern PLAIN = Pattern.compile("[\\w@ ./:=,+-]+");

  /** A command that names a test or a file served one task only. */
  private static final Pattern NARROW =
      Pattern.compile(" (?:-run|-k|-t|--filter|-Dtest)\\b|::|\\w/[\\w./-]*\\w\\.[a-z]{1,4}\\b");

  private static final List<Pattern> PURPOSES =
      Stream.of("test|spec", "lint|vet|clippy|ruff|rubocop", "build|compile|typecheck|tsc", "")
          .map(Pattern::compile)
          .toList();

  private WorkingCommands() {}

  /**
   * For each purpose, the command that passed in most of these turns' conversations.
   *
   * @param turns newest first
   */
  public static List<String> in(List<Turn> turns) {
    Map<String, Set<String>> passedIn = new LinkedHashMap<>();
    Map<String, Integer> failuresSince = new HashMap<>();
    for (Turn turn : turns) {
      for (Step.Command step : turn.stepsOf(Step.Command.class).reversed()) {
        List<String> checks = checksIn(step.command(), turn);
        // Reading an output is slow, and this conversation may have shown already that they pass.
        CommandRun run =
            checks.stream()
                    .allMatch(
                        check -> passedIn.getOrDefault(check, Set.of()).contains(turn.session()))
                ? null
                : CommandRun.of(step);
        for (String check : checks) {
          if (run != null && run.passed()) {
            passedIn.computeIfAbsent(check, _ -> new HashSet<>()).add(turn.session());
          } else if (run != null
              && run.failed()
              && checks.size() == 1
              && !passedIn.containsKey(check)) {
            failuresSince.merge(check, 1, Integer::sum);
          }
        }
      }
    }
    int fewest = turns.stream().map(Turn::session).distinct().count() > 3 ? 2 : 1;
    Map<Pattern, String> best = new LinkedHashMap<>();
    passedIn.entrySet().stream()
        // One failure is the code's; more, with no pass since, may be the command's.
        .filter(
            check ->
                check.getValue().size() >= fewest
                    && failuresSince.getOrDefault(check.getKey(), 0) < 2)
        .sorted(Comparator.comparingInt(check -> -check.getValue().size()))
        .map(Map.Entry::getKey)
        .forEach(
            check ->
                best.putIfAbsent(
                    PURPOSES.stream()
                        .filter(
                            purpose -> purpose.matcher(check.replaceAll("\\w+=\\S+", "")).find())
                        .findFirst()
                        .orElseThrow(),
                    check));
    return best.values().stream().limit(MOST).toList();
  }

  /** The parts of a command that can be run as they stand from the folder of the conversation. */
  private static List<String> checksIn(String command, Turn turn) {
    List<String> parts =
        Stream.of(command.split("&&", -1))
            .map(part -> FILTERS.matcher(Texts.cut(part, 4 * LONGEST)).replaceFirst("").strip())
            .toList();
    return parts.stream()
        .dropWhile(part -> part.replaceAll("[\"']", "").equals("cd " + turn.place().cwd()))
        .takeWhile(
            part -> PLAIN.matcher(part).matches() && !part.matches("(?:cd|export|source|\\.) .*"))
        .filter(
            part ->
                part.length() <= LONGEST && !NARROW.matcher(part).find() && FixFinder.isCheck(part))
        .toList();
  }
}
