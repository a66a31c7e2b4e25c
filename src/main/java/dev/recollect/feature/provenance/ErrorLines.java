package dev.recollect.feature.provenance;

import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the lines of a tool's output that say what went wrong, and reduces each to a fingerprint
 * that is the same wherever and whenever the error recurs.
 */
final class ErrorLines {
  private static final int MOST_ERRORS = 6;
  private static final int LONGEST_LINE = 400;
  private static final int SHORTEST_MESSAGE = 12;

  /** A query this short may be an error's message without the marks that show it to be one. */
  private static final int FEW_LINES = 3;

  private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*+[A-Za-z]");

  /** What a task runner puts before each line: {@code [lint:go] } or {@code @shop/api:test: }. */
  private static final Pattern TASK_LABEL =
      Pattern.compile(
          "^(?:\\[[a-z][\\w:.-]{0,40}(?<!error)]|[@\\w/-]{1,60}[: ](?:test|build|lint|typecheck|check):) ");

  private static final Pattern FAILED_TEST =
      Pattern.compile("^(?:--- FAIL|FAILED|FAIL:|\\(fail\\)|not ok|[●✕✗]) ?| FAILED$");

  /** A test that starts, passes or is skipped may have any name, such as {@code TestParseError}. */
  private static final Pattern OTHER_TEST =
      Pattern.compile(
          "^(?:=== |--- (?:PASS|SKIP)|\\((?:pass|skip)\\)|PASS|ok |[✓✔√○])|\\.\\.\\. ok$| PASSED\\b");

  /** A numbered line of the source, which tools print around an error. */
  private static final Pattern QUOTED_CODE = Pattern.compile(">? ?\\d+ +[|│]");

  /** Where a test says what it found wrong. */
  private static final Pattern ASSERTION =
      Pattern.compile(
          "^\\S+\\.\\w{1,5}:\\d+: \\S|^E {2,}\\S|^(?:\\w*[Ee]rror|Messages|Expected|Received|panic):\\s");

  /**
   * A compiler's word on a slip in the code just written, which says all that is needed to mend it.
   */
  private static final Pattern SLIP =
      Pattern.compile(
          "(?i)\\b(?:(?:not|never) (?:used|read)|unused|undefined|undeclared|redeclared|already (?:declared|defined)|is not defined|cannot find (?:name|symbol|value)"
              + "|syntax ?error|unexpected (?:token|name)|expected .{1,40}, found|(?:not enough|too many|too few) (?:arguments|return values)|cannot use|mismatch"
              + "|not assignable|incompatible types|unknown field|no new variables|missing return|does not (?:implement|exist on))");

  /** A crash of any program, or a lock that another process may hold for a good reason. */
  private static final Pattern MANY_CAUSES =
      Pattern.compile(
          "(?i)nil pointer dereference|NullPointerException:?$|index out of (?:range|bounds)|segmentation fault|stack overflow|out of memory|index\\.lock");

  private static final Pattern PLACE = Pattern.compile("([\\w.-]++)(?::\\[?|\\()\\d++[:,]");

  private static final Pattern SIGN =
      Pattern.compile(
          String.join(
              "|",
              // Python, Java, JavaScript, Ruby, PHP and .NET name an exception.
              "[A-Za-z](?:Error|Exception)\\b(?::|\\)| \\[|$)",
              // gcc, clang, javac, rustc, tsc, csc, git, pip, Maven, Gradle, psql, apt and Docker
              // label the line.
              "(?i:\\b(?:error|fatal|panic)(?: \\w{1,4}\\d{3,5}|\\[\\w+]| response from daemon)?:)|^\\[ERROR]|^[Ee]: |^E {2,}\\S|\\bERR(?:!|_[A-Z])|^npm error|^error |panicked at",
              // Test runners name the test.
              FAILED_TEST.pattern(),
              // Go and the linters give only a place.
              "^\\S+\\.\\w{1,5}:\\d+:\\d+: (?!note|warning)|^\\d+:\\d+ +error ",
              // The shell, the system and linkers.
              "(?i:command not found|no such file or directory|permission denied|connection refused|already in use|segmentation fault|undefined reference|no rule to make|no required module|missing go\\.sum|cannot find (?:module|package|symbol)|could not (?:find|resolve))"));

  /** These follow every failure of their tool, so they tell none from another. */
  private static final Pattern BOILERPLATE =
      Pattern.compile(
          "(?i)^(?:aborting due to|could not compile|test failed, to rerun|command failed|build fail|compilation (?:error|failure)|failed to execute goal|task .{0,80}failed$|process completed|exit (?:status|code)|a complete log|for more information|to see the full|re-run maven|\\[help|-> \\[help|tests run:|code e\\w+$|errno |syscall |path |subprocess-exited|ld returned|linker command failed|recipe for target|script .{0,80}exited|assertionerror:?$|assert (?:false|0 == 0)$|error trace:|error: *$"
              + "|expect\\(\\w*\\)|too many errors|failed to push some refs|assertion failed:?$|not equal|should (?:not )?be \\w+$|received unexpected error|an error is expected|context (?:deadline exceeded|canceled)$|run failed|run with --verbose|command .{0,120}exited)");

  /** A test runner's or build tool's own word that all went well. */
  private static final Pattern PASS =
      Pattern.compile(
          String.join(
              "|",
              // pytest, Jest, Vitest, Mocha, Playwright, Bun, RSpec, Minitest and ExUnit count.
              "^(?:=+ |Tests:? +)?(?:\\d+ skipped, )?[1-9]\\d* pass(?:ed|ing)?\\b|^\\d+ (?:examples?|runs?|tests?),.* 0 failures",
              // Go, Cargo, unittest, PHPUnit, Node, CTest and .NET.
              "^PASS$|^ok\\s+\\S+\\s+(?:[\\d.]+s|\\(cached\\))|^test result: ok\\.|^OK(?: \\(.*\\))?$|^[#ℹ] fail 0$|^100% tests passed|^Passed! ",
              // Maven, Gradle, MSBuild, Cargo, webpack, Vite and pip.
              "\\bBUILD SUCCESS|^Build succeeded|^Finished .*target\\(s\\)|[Cc]ompiled successfully|^✓ built in|^Successfully (?:installed|built)"));

  /** Its word that something did not, which one part's success does not take back. */
  private static final Pattern FAIL =
      Pattern.compile(
          "\\bFAIL(?:ED|URE)?\\b|^not ok|\\b[1-9]\\d* (?:fail(?:ed|ing|ures?)?|errors?)\\b|^[#ℹ] fail [1-9]");

  private static final Pattern PREFIX =
      Pattern.compile(
          "^(?:\\s++|\\[(?:ERROR|[\\d:. TZ-]++)]|\\d{4}-\\d\\d-\\d\\d[T ][\\d:.,]++Z?|npm (?:ERR!|error)|[Ee]: |E(?= {2})|(?i:(?:fatal )?error|fatal):|error(?= )"
              + "|(?:[A-Za-z]:)?[^\\s:()]++(?::\\d++(?::\\d++)?:|:\\[\\d++,\\d++]|\\(\\d++,\\d++\\):)|\\d++:\\d++ |(?:/\\S*/)?(?:ba|z|da)?sh:(?: line)?(?: ?\\d++:)?){1,8}+");

  private static final Pattern EXCEPTION =
      Pattern.compile("(?<![\\w.$])[\\w.$]{1,200}(?:Error|Exception):");

  /**
   * Addresses, paths, ids and numbers. A quoted name or a code such as {@code TS2304} or {@code
   * HTTP 404} stays.
   */
  private static final Pattern VARIABLE =
      Pattern.compile(
          "\\b[a-z]{2,10}://[^\\s'\")]++|(?<![\\w.@'\"])\\.{1,2}/[^\\s'\"),:]*+|(?<![\\w.@/])(?:~?/|[a-z]:\\\\)[^\\s'\"),:]++|(?<![\\w./-])[\\w./-]++(?=:\\d)"
              + "|\\b0x\\p{XDigit}++|\\b\\p{XDigit}{8}(?:-\\p{XDigit}{4,12}){4}\\b|\\b(?=[a-f]*+\\d)\\p{XDigit}{7,}+\\b"
              + "|(?<!status |http |code |errno )\\b\\d++(?:[.:]\\d++)*+(?:[mµn]?s|[kmg]i?b)?\\b");

  record Found(String line, long fingerprint) {}

  private ErrorLines() {}

  /** The first few distinct errors of an output, and its last, where a traceback has the cause. */
  static List<Found> in(String output) {
    List<Found> found =
        distinct(
            lines(output)
                .filter(
                    line ->
                        SIGN.matcher(line).find()
                            && !OTHER_TEST.matcher(line).find()
                            && !QUOTED_CODE.matcher(line).lookingAt()));
    return found.size() <= MOST_ERRORS
        ? found
        : Stream.concat(found.stream().limit(MOST_ERRORS - 1L), Stream.of(found.getLast()))
            .toList();
  }

  /**
   * Judges a command whose status is not known. Tests and builds that pass often log errors on the
   * way, so an error counts unless the tool's word of success follows it.
   */
  static boolean showFailure(String output) {
    if (in(output).isEmpty()) {
      return false;
    }
    List<String> lines = lines(output).toList();
    return reportsFailure(output)
        || !in(lines.reversed().stream()
                .takeWhile(line -> !PASS.matcher(line).find())
                .collect(Collectors.joining("\n")))
            .isEmpty();
  }

  /** Whether a tool sums up with a failure. */
  static boolean reportsFailure(String output) {
    return lines(output).anyMatch(line -> FAIL.matcher(line).find());
  }

  /**
   * For text that is known to be about a failure: with no recognised error, its last lines stand
   * for one.
   */
  static List<Found> inFailure(String output) {
    List<Found> found = in(output);
    List<String> lines = found.isEmpty() ? lines(output).toList() : List.of();
    return lines.isEmpty() || lines.size() > FEW_LINES ? found : distinct(lines.stream());
  }

  /** A test's name says which one failed, but not why: it may fail again for another reason. */
  static boolean namesTest(String output) {
    return lines(output).anyMatch(line -> FAILED_TEST.matcher(line).find());
  }

  /** The fingerprints of the lines in which failed tests say why. */
  static Set<Long> assertionsIn(String output) {
    return distinct(lines(output).filter(line -> ASSERTION.matcher(line).find())).stream()
        .map(Found::fingerprint)
        .collect(Collectors.toSet());
  }

  static boolean isSlip(String line) {
    return fileIn(line).isPresent() && SLIP.matcher(line).find();
  }

  static boolean hasManyCauses(String line) {
    return MANY_CAUSES.matcher(line).find();
  }

  /** The name of the file that an error is in, without its folder. */
  static Optional<String> fileIn(String line) {
    return PLACE
        .matcher(line)
        .results()
        .map(place -> place.group(1))
        .filter(name -> name.matches(".+\\.[A-Za-z]\\w{0,5}"))
        .findFirst();
  }

  private static Stream<String> lines(String output) {
    return output
        .lines()
        .map(line -> line.substring(0, Math.min(line.length(), LONGEST_LINE)))
        .map(line -> line.indexOf('\u001b') < 0 ? line : COLOUR.matcher(line).replaceAll(""))
        .map(
            line -> TASK_LABEL.matcher(line.replace("\uFEFF", "").strip()).replaceFirst("").strip())
        .filter(line -> !line.isEmpty());
  }

  private static List<Found> distinct(Stream<String> lines) {
    Map<String, Found> found = new LinkedHashMap<>();
    lines.forEach(
        line -> {
          String message = messageOf(line);
          if (message.chars().filter(Character::isLetter).count() >= SHORTEST_MESSAGE
              && !BOILERPLATE.matcher(message).find()) {
            found.putIfAbsent(message, new Found(line, Hashes.of("error", message)));
          }
        });
    return List.copyOf(found.values());
  }

  /** The message, without the place and the labels before it. */
  static String wordingOf(String line) {
    Matcher exception = EXCEPTION.matcher(line);
    return exception.find()
        ? line.substring(exception.start())
        : PREFIX.matcher(line).replaceFirst("");
  }

  private static String messageOf(String line) {
    return Texts.oneLine(
        VARIABLE.matcher(wordingOf(line).toLowerCase(Locale.ROOT)).replaceAll("0"));
  }
}
