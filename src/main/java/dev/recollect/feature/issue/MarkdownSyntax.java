package dev.recollect.feature.issue;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What has a meaning in SOLVED-ISSUES.md, and how text that looks like it is kept as text. */
final class MarkdownSyntax {
  enum Label {
    SYMPTOMS,
    ROOT_CAUSE,
    FIX,
    VERIFIED,
    SOURCE,
    TAGS,
    TIER,
    CREATED,
    SUPERSEDED_BY;

    boolean spansLines() {
      return this == SYMPTOMS || this == ROOT_CAUSE || this == FIX;
    }

    static Label of(String name) {
      String word = name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z]+", "_");
      return switch (word) {
        case "SYMPTOM" -> SYMPTOMS;
        case "ROOTCAUSE" -> ROOT_CAUSE;
        default -> valueOf(word);
      };
    }
  }

  private static final String NAMES =
      "(symptoms?|root[\\h_-]?cause|fix|verified|source|tags|tier|created|superseded\\hby)";
  private static final String BOLD_LABEL = "\\*\\*" + NAMES + "\\h?(?::\\h?\\*\\*|\\*\\*\\h?:)";
  private static final String LINE_MARK =
      "(?:#{1,6}\\h|#{2,6}SI-\\d|<!--|```|~~~|---|___|\\*\\*\\*)";

  /** A label anywhere in a line, unless it is escaped or starts a code span. */
  static final Pattern LABEL =
      Pattern.compile("(?<![\\\\`])" + BOLD_LABEL, Pattern.CASE_INSENSITIVE);

  private static final Pattern TO_ESCAPE =
      Pattern.compile(
          "(?<![\\\\`])(?=\\\\*+" + BOLD_LABEL + ")|(?<=^ {0,3})(?=\\\\*+" + LINE_MARK + ")",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?<![\\\\`])\\\\(?=\\\\*+"
              + BOLD_LABEL
              + ")|(?<=^ {0,3})\\\\(?=\\\\*+"
              + LINE_MARK
              + ")",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern FENCE =
      Pattern.compile("\\h*+(`{3,}+(?=[^`]*+$)|~{3,}+).*", Pattern.DOTALL);

  private MarkdownSyntax() {}

  static String escape(String line) {
    return TO_ESCAPE.matcher(line).replaceAll("\\\\");
  }

  static String unescape(String line) {
    return line.indexOf('\\') < 0 ? line : ESCAPE.matcher(line).replaceAll("");
  }

  /** The marks of the code fence that this text opens, if it does. */
  static Optional<String> fenceOpenedBy(String text) {
    Matcher fence = FENCE.matcher(text);
    return fence.matches() ? Optional.of(fence.group(1)) : Optional.empty();
  }

  /** The line after {@code from} and before {@code limit} that closes the fence, or -1. */
  static int fenceEnd(List<String> lines, int from, int limit, String marks) {
    for (int at = from + 1; at < limit; at++) {
      String line = lines.get(at).strip();
      if (line.startsWith(marks) && line.chars().allMatch(c -> c == marks.charAt(0))) {
        return at;
      }
    }
    return -1;
  }
}
