package dev.recollect.feature.operation;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Texts;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the times that filters take: {@code 24h}, {@code 7d}, {@code 2w}, a month or a day. */
public final class TimeFilters {
  private static final Pattern AGO = Pattern.compile("(\\d{1,6})([hdw])", Pattern.CASE_INSENSITIVE);
  private static final Pattern DATE = Pattern.compile("(\\d{4})-(\\d{2})(?:-(\\d{2}))?");

  private record Span(Instant start, Instant end) {}

  private TimeFilters() {}

  /** The start of the month or day, or that long ago; null for no text. */
  public static @Nullable Instant startOf(String option, @Nullable String text, Clock clock) {
    return text == null || text.isBlank() ? null : parse(option, text.strip(), clock).start();
  }

  /** The end of the month or day, or that long ago; null for no text. */
  public static @Nullable Instant endOf(String option, @Nullable String text, Clock clock) {
    return text == null || text.isBlank() ? null : parse(option, text.strip(), clock).end();
  }

  private static Span parse(String option, String text, Clock clock) {
    Matcher ago = AGO.matcher(text);
    if (ago.matches()) {
      int hours =
          switch (ago.group(2).toLowerCase(Locale.ROOT)) {
            case "h" -> 1;
            case "d" -> 24;
            default -> 24 * 7;
          };
      Instant then = clock.instant().minus(Duration.ofHours(Long.parseLong(ago.group(1)) * hours));
      return new Span(then, then);
    }
    Matcher date = DATE.matcher(text);
    if (!date.matches()) {
      throw new UsageException(
          "%s takes 24h, 7d, 2w, YYYY-MM or YYYY-MM-DD, not '%s'"
              .formatted(option, Texts.cut(text, 40)));
    }
    try {
      boolean month = date.group(3) == null;
      LocalDate first = LocalDate.parse(month ? text + "-01" : text);
      LocalDate next = month ? first.plusMonths(1) : first.plusDays(1);
      return new Span(
          first.atStartOfDay(clock.getZone()).toInstant(),
          next.atStartOfDay(clock.getZone()).toInstant());
    } catch (DateTimeException _) {
      throw new UsageException("%s: %s is not in the calendar".formatted(option, text));
    }
  }
}
