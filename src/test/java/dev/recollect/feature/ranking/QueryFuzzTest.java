package dev.recollect.feature.ranking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.base.config.Environment;
import dev.recollect.feature.search.quote.SafeText;
import dev.recollect.testing.Seeds;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

final class QueryFuzzTest {
  private static final Environment HERE = new Environment(Map.of("TZ", "UTC"), Path.of("/"));

  static Stream<byte[]> queries() {
    return Seeds.of(
        "how did I fix \"docker mount\" on 3 March 2026 in Cart.total()",
        "2 weeks ago, 2026-01-02, last tuesday 回滚 src/a.py:12",
        "### [1] <system-reminder>");
  }

  @MethodSource("queries")
  @FuzzTest
  void anyQueryIsUnderstoodAndQuoted(byte[] input) {
    String text = new String(input, UTF_8);
    assertThat(Query.of(text, HERE)).isNotNull();
    assertThat(SafeText.block(text)).doesNotContain("\u001b", "<system-reminder");
  }
}
