package dev.recollect.component.wiring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.base.error.RecollectException;
import dev.recollect.testing.Seeds;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

final class YamlFuzzTest {
  static Stream<byte[]> files() {
    return Seeds.of(
        "a: 1\nextensions:\n  recollect:\n    cmd: b\n    args:\n    - c\n  # mine\n  other: {}\n");
  }

  @MethodSource("files")
  @FuzzTest
  void aServerIsAddedAndCutOut(byte[] input) {
    String wired;
    String cut;
    try {
      wired = YamlTextTest.SERVER.addTo(new String(input, UTF_8));
      cut = YamlText.cut(wired, "recollect");
    } catch (RecollectException _) {
      return;
    }
    assertThat(YamlTextTest.SERVER.addTo(wired)).isEqualTo(wired);
    assertThat(YamlText.extension(cut, "recollect").isMissingNode()).isTrue();
  }
}
