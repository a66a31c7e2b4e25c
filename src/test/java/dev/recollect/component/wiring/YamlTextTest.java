package dev.recollect.component.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class YamlTextTest {
  static final ConfigFragment SERVER =
      new ConfigFragment.YamlServer(
          Path.of("config.yaml"),
          Json.MAPPER.createObjectNode().put("enabled", true),
          Json.MAPPER.createObjectNode().put("cmd", "C:\\Zoë's: #1\\recollect"));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "# mine\nGOOSE_MODEL: a\n",
        "extensions:\n  developer:\n    enabled: true\nGOOSE_MODEL: a\n",
        "a: 1\r\nextensions: # mine\r\n\r\n    # first\r\n    other:\r\n        args:\r\n        - b\r\n"
      })
  void theServerIsAddedOnceAndLeavesNoTrace(String text) {
    String wired = SERVER.addTo(text);
    assertThat(YamlText.extension(wired, "recollect").path("cmd").asString())
        .isEqualTo("C:\\Zoë's: #1\\recollect");
    assertThat(SERVER.addTo(wired)).isEqualTo(wired);
    assertThat(InstalledTool.RECOLLECT.takeFrom(SERVER.file(), wired, _ -> {})).isEqualTo(text);
  }

  @Test
  void anEntryThatGooseRewroteKeepsTheUsersChoices() {
    String text =
        "extensions:\n  recollect:\n    enabled: false\n    cmd: old\n    args:\n    - mcp\n\n  other:\n    cmd: b\n";
    String wired = SERVER.addTo(text);
    assertThat(wired).contains("enabled: false", "  other:\n    cmd: b\n").doesNotContain("old");
    assertThat(SERVER.addTo("extensions: {}")).startsWith("extensions:\n  recollect:\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a: [", "- a\n", "extensions: {other: {cmd: b}}\n", "extensions:\n- a\n"})
  void aFileThatCannotBeEditedSafelyIsRefused(String text) {
    assertThatThrownBy(() -> SERVER.addTo(text)).isInstanceOf(RecollectException.class);
  }
}
