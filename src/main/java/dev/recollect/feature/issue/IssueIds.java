package dev.recollect.feature.issue;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The ids that people see: {@code SI-012}, and the {@code N-…} of entries that came from Notion.
 */
final class IssueIds {
  private static final Pattern NUMBERED = Pattern.compile("(?i)SI-0*(\\d{1,15})");
  private static final Pattern NOTION = Pattern.compile("(?i)N-([0-9a-f]{8,32})");

  private IssueIds() {}

  static String of(long number) {
    return String.format(Locale.ROOT, "SI-%03d", number);
  }

  /** The one spelling of an id, so that {@code si-7} is {@code SI-007}; empty if it is no id. */
  static Optional<String> parse(String text) {
    Matcher notion = NOTION.matcher(text.strip());
    return notion.matches()
        ? Optional.of("N-" + notion.group(1).toLowerCase(Locale.ROOT))
        : numberOf(text).map(IssueIds::of);
  }

  static Optional<Long> numberOf(String text) {
    Matcher numbered = NUMBERED.matcher(text.strip());
    return numbered.matches() ? Optional.of(Long.valueOf(numbered.group(1))) : Optional.empty();
  }
}
