package dev.recollect.feature.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.base.error.RecollectException;
import dev.recollect.component.wiring.TomlText;
import dev.recollect.testing.Seeds;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

final class TomlFuzzTest {
  static Stream<byte[]> files() {
    return Seeds.of(
        "model = \"a\"\n\n[mcp_servers.recollect]\ncommand = \"b\"\n\n# mine\n[mcp_servers.other]\nargs = [\n[1]]\n");
  }

  @MethodSource("files")
  @FuzzTest
  void aServerIsCutOutAndPutBack(byte[] input) {
    TomlText.Cut cut;
    String again;
    try {
      cut = TomlText.cut(new String(input, UTF_8), "recollect");
      again = TomlText.append(cut.rest(), "[mcp_servers.recollect]\ncommand = \"c\"\n");
    } catch (RecollectException _) {
      return;
    }
    assertThat(TomlText.server(cut.rest(), "recollect")).isEmpty();
    assertThat(TomlText.server(again, "recollect").map(table -> table.getString("command")))
        .contains("c");
  }
}
