package dev.recollect.config;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class TomlReadingTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"[projects.\"C:\\work\"]", "[[projects.\"C:\\work\"]]", "path = \"C:\\work\""})
  void aWindowsPathInDoubleQuotesIsAMistakeOnItsLine(String line) {
    assertThat(TomlReading.of("model = \"none\"\n" + line + "\n"))
        .isEqualTo(new TomlReading.Mistake(2, "Invalid escape sequence '\\w'"));
  }

  @Test
  void endlessBracketsAreTooDeep() {
    assertThat(TomlReading.of("a = " + "[".repeat(100_000) + "]".repeat(100_000)))
        .isEqualTo(new TomlReading.TooDeep());
  }
}
