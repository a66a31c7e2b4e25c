package dev.recollect.base.config;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.error.RecollectException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class ConfigFileTest {
  /** Windows paths, whose backslashes TOML takes for escapes, and brackets without end. */
  static Stream<String> mistakes() {
    return Stream.of(
        "[projects.\"C:\\work\"]",
        "[[projects.\"C:\\work\"]]",
        "path = \"C:\\Users\"",
        "path = \"\"\"C:\\users\"\"\"",
        "a = " + "[".repeat(100_000) + "]".repeat(100_000));
  }

  @ParameterizedTest(name = "[{index}]")
  @MethodSource("mistakes")
  void aMistakeIsNamedByItsLine(String line, @TempDir Path home) throws IOException {
    Files.writeString(ConfigFile.pathIn(home), "model = \"none\"\n" + line + "\n");
    assertThatThrownBy(() -> ConfigFile.read(home))
        .isInstanceOf(RecollectException.class)
        .hasMessageContaining("config.toml, line 2: ");
  }
}
