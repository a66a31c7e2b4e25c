package dev.recollect.feature.operation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Days;
import dev.recollect.testing.Seeds;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

final class TimesFuzzTest {
  private static final Clock CLOCK =
      Clock.fixed(Instant.parse("2026-01-15T10:00:00Z"), ZoneOffset.UTC);

  static Stream<byte[]> times() {
    return Seeds.of("24h", "2026-02", "2026-02-30", "January 15, 2026", "15.1.2026");
  }

  @MethodSource("times")
  @FuzzTest
  void anyTimeIsReadOrRefused(byte[] input) {
    String text = new String(input, UTF_8);
    assertThat(Days.parse(text)).isEqualTo(Days.parse(" " + text + " "));
    if (text.isBlank()) {
      return;
    }
    try {
      assertThat(TimeFilters.startOf("since", text, CLOCK))
          .isBeforeOrEqualTo(TimeFilters.endOf("until", text, CLOCK));
    } catch (UsageException refusal) {
      assertThat(refusal).hasMessageStartingWith("since");
    }
  }
}
