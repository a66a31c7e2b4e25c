package dev.recollect.feature.ranking;

import dev.recollect.component.index.Filter;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Days that a query names, such as "on 7 July", "in May 2026" or "yesterday". They boost, and never
 * filter.
 */
record QueryPeriod(Instant start, Instant end) {
  private static final String MONTH =
      "(?<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
  private static final String ORDINAL = "(?:st|nd|rd|th)?";
  private static final Pattern NUMERIC =
      Pattern.compile("\\b(?<year>20\\d\\d)-(?<month>\\d\\d)(?:-(?<day>\\d\\d))?\\b");
  private static final Pattern NAMED =
      Pattern.compile(
          "(?i)\\b(?<in>(?:in|during|since) )?(?:(?<dayBefore>\\d{1,2})"
              + ORDINAL
              + " (?:of )?)?"
              + MONTH
              + "\\b(?: (?<dayAfter>\\d{1,2})"
              + ORDINAL
              + "\\b)?(?:,? ?(?<year>20\\d\\d)\\b)?");
  private static final Pattern RELATIVE =
      Pattern.compile("(?i)\\b(today|yesterday|last week|last month)\\b");

  /** Things are talked about for some days after they happen. */
  private static final Duration AFTERGLOW = Duration.ofDays(10);

  static Optional<QueryPeriod> in(String text, Clock clock) {
    if (text.length() > Query.LONGEST_TYPED) {
      return Optional.empty();
    }
    try {
      return numeric(text, clock).or(() -> named(text, clock)).or(() -> relative(text, clock));
    } catch (DateTimeException notInTheCalendar) {
      return Optional.empty();
    }
  }

  /** 1 within the period, fading to 0 over the days after it. */
  double closeness(Instant time) {
    if (time.isBefore(start)) {
      return 0;
    }
    return time.isBefore(end)
        ? 1
        : 0.8
            * Math.max(
                0, 1 - (double) Duration.between(end, time).toSeconds() / AFTERGLOW.toSeconds());
  }

  /** The part of a filter's time that is close to this period. */
  Filter narrow(Filter filter) {
    Instant last = end.plus(AFTERGLOW);
    return new Filter(
        filter.projects(),
        filter.tags(),
        filter.hiddenGroups(),
        filter.since() == null || filter.since().isBefore(start) ? start : filter.since(),
        filter.before() == null || filter.before().isAfter(last) ? last : filter.before());
  }

  private static Optional<QueryPeriod> numeric(String text, Clock clock) {
    Matcher date = NUMERIC.matcher(text);
    return date.find()
        ? Optional.of(
            of(
                date.group("year"),
                Month.of(Integer.parseInt(date.group("month"))),
                date.group("day"),
                clock))
        : Optional.empty();
  }

  private static Optional<QueryPeriod> named(String text, Clock clock) {
    for (Matcher date = NAMED.matcher(text); date.find(); ) {
      String day =
          date.group("dayBefore") != null ? date.group("dayBefore") : date.group("dayAfter");
      // On its own, "may" or "march" is a verb.
      if (day != null || date.group("year") != null || date.group("in") != null) {
        String name = date.group("month").toUpperCase(Locale.ROOT);
        Month month =
            Stream.of(Month.values())
                .filter(candidate -> candidate.name().startsWith(name))
                .findFirst()
                .orElseThrow();
        return Optional.of(of(date.group("year"), month, day, clock));
      }
    }
    return Optional.empty();
  }

  private static Optional<QueryPeriod> relative(String text, Clock clock) {
    LocalDate today = LocalDate.now(clock);
    return RELATIVE
        .matcher(text)
        .results()
        .findFirst()
        .map(
            match ->
                switch (match.group().toLowerCase(Locale.ROOT)) {
                  case "today" -> span(today, 1, ChronoUnit.DAYS, clock);
                  case "yesterday" -> span(today.minusDays(1), 1, ChronoUnit.DAYS, clock);
                  case "last week" ->
                      span(
                          today.minusWeeks(1).with(java.time.DayOfWeek.MONDAY),
                          1,
                          ChronoUnit.WEEKS,
                          clock);
                  default ->
                      span(today.minusMonths(1).withDayOfMonth(1), 1, ChronoUnit.MONTHS, clock);
                });
  }

  /** Without a year, the last time that it was that day or month. */
  private static QueryPeriod of(
      @Nullable String year, Month month, @Nullable String day, Clock clock) {
    LocalDate today = LocalDate.now(clock);
    LocalDate first =
        LocalDate.of(
            year == null ? today.getYear() : Integer.parseInt(year),
            month,
            day == null ? 1 : Integer.parseInt(day));
    return span(
        year == null && first.isAfter(today) ? first.minusYears(1) : first,
        1,
        day == null ? ChronoUnit.MONTHS : ChronoUnit.DAYS,
        clock);
  }

  private static QueryPeriod span(LocalDate first, int length, ChronoUnit unit, Clock clock) {
    return new QueryPeriod(
        first.atStartOfDay(clock.getZone()).toInstant(),
        first.plus(length, unit).atStartOfDay(clock.getZone()).toInstant());
  }
}
