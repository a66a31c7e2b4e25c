package dev.recollect.feature.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Json;
import dev.recollect.component.wiring.JsonText;
import dev.recollect.testing.Seeds;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

final class SettingsFuzzTest {
  static Stream<byte[]> files() {
    return Seeds.of(
        "{\n  // mine\n  \"hooks\": {\"Stop\": [1, {\"a\": \"}\"},], /* c */ },\n  \"b\": null\n}\n",
        "{}");
  }

  @MethodSource("files")
  @FuzzTest
  void anEditOfAnAgentsSettingsChangesOneValue(byte[] input) {
    JsonText before;
    try {
      before = new JsonText(new String(input, UTF_8));
    } catch (RecollectException _) {
      return;
    }
    JsonNode value = Json.MAPPER.valueToTree(Map.of("command", "recollect"));
    assertThat(before.put(List.of("b"), value).get(List.of()))
        .isEqualTo(((ObjectNode) before.get(List.of())).deepCopy().set("b", value));
  }
}
