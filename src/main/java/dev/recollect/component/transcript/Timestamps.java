package dev.recollect.component.transcript;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** Reads the times that logs hold, as epoch milliseconds. */
public final class Timestamps {
  public static final long UNKNOWN = 0;

  private static final String USUAL_SHAPE = "0000-00-00T00:00:00.000Z";
  private static final long EARLIEST = Instant.parse("1990-01-01T00:00:00Z").toEpochMilli();
  private static final long LATEST = Instant.parse("2200-01-01T00:00:00Z").toEpochMilli();

  private Timestamps() {}

  /** Takes ISO 8601, where no zone means UTC, and seconds or milliseconds since 1970. */
  public static long of(RecordValue value) {
    Number number = value.number();
    long millis;
    if (number == null) {
      millis = parse(value.text());
    } else {
      double count = number.doubleValue();
      millis = Math.round(count < EARLIEST ? count * 1000 : count);
    }
    return millis >= EARLIEST && millis < LATEST ? millis : UNKNOWN;
  }

  private static long parse(String text) {
    if (text.isEmpty()) {
      return UNKNOWN;
    }
    try {
      if (hasUsualShape(text)) {
        return parseUsual(text);
      }
      var time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              text.strip().replace(' ', 'T').replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2"),
              OffsetDateTime::from,
              LocalDateTime::from);
      return time instanceof OffsetDateTime zoned
          ? zoned.toInstant().toEpochMilli()
          : LocalDateTime.from(time).toInstant(ZoneOffset.UTC).toEpochMilli();
    } catch (DateTimeException | ArithmeticException _) {
      return UNKNOWN;
    }
  }

  private static boolean hasUsualShape(String text) {
    boolean fits = text.length() == USUAL_SHAPE.length();
    for (int i = 0; fits && i < text.length(); i++) {
      char c = text.charAt(i);
      fits = USUAL_SHAPE.charAt(i) == (c >= '0' && c <= '9' ? '0' : c);
    }
    return fits;
  }

  /** Every record has a time, and the general parser would cost as much as the record's JSON. */
  private static long parseUsual(String text) {
    LocalDateTime time =
        LocalDateTime.of(
            digits(text, 0, 4),
            digits(text, 5, 7),
            digits(text, 8, 10),
            digits(text, 11, 13),
            digits(text, 14, 16),
            digits(text, 17, 19));
    return time.toEpochSecond(ZoneOffset.UTC) * 1000 + digits(text, 20, 23);
  }

  private static int digits(String text, int start, int end) {
    int number = 0;
    for (int at = start; at < end; at++) {
      number = number * 10 + (text.charAt(at) - '0');
    }
    return number;
  }
}
