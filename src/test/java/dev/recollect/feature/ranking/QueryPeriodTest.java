package dev.recollect.feature.ranking;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class QueryPeriodTest {
  private static final Clock FRIDAY =
      Clock.fixed(Instant.parse("2026-08-14T10:00:00Z"), ZoneOffset.UTC);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      what broke on 2026-07-03            | 2026-07-03 | 2026-07-04
      the outage of 2026-02               | 2026-02-01 | 2026-03-01
      the deploy on 7th of July           | 2026-07-07 | 2026-07-08
      the deploy on July 7, 2025          | 2025-07-07 | 2025-07-08
      what did we decide in December      | 2025-12-01 | 2026-01-01
      the fix from yesterday              | 2026-08-13 | 2026-08-14
      the migration last week             | 2026-08-03 | 2026-08-10
      """)
  void readsTheDaysNamed(String query, LocalDate first, LocalDate after) {
    assertThat(QueryPeriod.in(query, FRIDAY))
        .contains(
            new QueryPeriod(
                first.atStartOfDay(ZoneOffset.UTC).toInstant(),
                after.atStartOfDay(ZoneOffset.UTC).toInstant()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"this may fail", "march through the list", "on 31 February", "version 2026-77"})
  void otherWordsNameNoDays(String query) {
    assertThat(QueryPeriod.in(query, FRIDAY)).isEmpty();
  }

  @Test
  void closenessFadesAfterTheDaysAndIsNothingBefore() {
    QueryPeriod day = QueryPeriod.in("2026-07-03", FRIDAY).orElseThrow();
    assertThat(
            Stream.of("02", "03", "09", "20")
                .map(date -> day.closeness(Instant.parse("2026-07-" + date + "T00:00:00Z"))))
        .containsExactly(0.0, 1.0, 0.4, 0.0);
  }
}
