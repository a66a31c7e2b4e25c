package dev.recollect.base.util;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a day as people type it. A spelling that could mean two days, such as 01/02/2026, is not
 * read.
 */
public final class Days {
  private static final List<DateTimeFormatter> SPELLINGS =
      Stream.of(
              "u-M-d",
              "u/M/d",
              "u.M.d",
              "d.M.uuuu",
              "d/M/uuuu",
              "M/d/uuuu",
              "d MMMM uuuu",
              "d MMM uuuu",
              "d-MMM-uuuu",
              "MMMM d uuuu",
              "MMM d uuuu")
          .map(
              pattern ->
                  new DateTimeFormatterBuilder()
                      .parseCaseInsensitive()
                      .appendPattern(pattern)
                      .toFormatter(Locale.ENGLISH)
                      .withResolverStyle(ResolverStyle.STRICT))
          .toList();
  private static final Pattern WITH_A_YEAR = Pattern.compile("(?=.{8,24}$).*\\b\\d{4}\\b.*");

  private Days() {}

  public static Optional<LocalDate> parse(String text) {
    String plain = Texts.oneLine(text);
    if (!WITH_A_YEAR.matcher(plain).matches()) {
      return Optional.empty();
    }
    Set<LocalDate> readings = new HashSet<>();
    for (DateTimeFormatter spelling : SPELLINGS) {
      try {
        readings.add(LocalDate.parse(plain.replace(",", ""), spelling));
      } catch (DateTimeException _) {
        // It is spelled another way.
      }
    }
    return readings.size() == 1 ? readings.stream().findAny() : Optional.empty();
  }

  /**
   * Clocks differ by a minute or two. Anything dated later than this was written by a wrong one.
   */
  public static Instant latestPlausible() {
    return Instant.now().plus(Duration.ofMinutes(2));
  }
}
