package dev.recollect.feature.search.knowledge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.testing.Seeds;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

final class BooleanQueryFuzzTest {
  static Stream<byte[]> queries() {
    return Seeds.of("(a OR \"b c\") AND NOT d", "NOT ) “e” OR");
  }

  @MethodSource("queries")
  @FuzzTest
  void noTextIsASyntaxError(byte[] input) {
    assertThatNoException()
        .isThrownBy(
            () ->
                BooleanQuery.parse(new String(input, UTF_8), new Synonyms(Map.of()))
                    .map(condition -> condition.holdsFor(List.of("a", "b"))));
  }
}
