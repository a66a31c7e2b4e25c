package dev.recollect.frontend.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.wire.TerminalInfo;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PagerTest {
  private static Invocation invocation(
      boolean terminal, Map<String, String> variables, String... args) {
    return new Invocation(
        List.of(args),
        variables,
        Path.of(""),
        new TerminalInfo(terminal, terminal, terminal, 80),
        "recollect",
        Path.of(""),
        "id");
  }

  @Test
  void onlyTextForAPersonIsPaged() {
    assertThat(Pager.suits(invocation(true, Map.of(), "show", "s1"))).isTrue();
    assertThat(Pager.suits(invocation(false, Map.of(), "show", "s1"))).isFalse();
    assertThat(Pager.suits(invocation(true, Map.of(), "show", "s1", "--json"))).isFalse();
    assertThat(Pager.suits(invocation(true, Map.of("PAGER", ""), "show", "s1"))).isFalse();
    assertThat(Pager.suits(invocation(true, Map.of(), "search", "show"))).isFalse();
  }

  @Test
  void thePagerGetsAllOfTheOutputBeforeTheCommandEnds(@TempDir Path folder) throws IOException {
    Path seen = folder.resolve("seen");
    Map<String, String> variables =
        Map.of(
            "PAGER",
            "{ echo $LESS; cat; } > \"$SEEN\"",
            "SEEN",
            seen.toString(),
            "PATH",
            System.getenv("PATH"));
    try (Pager pager = new Pager(variables, OutputStream.nullOutputStream())) {
      pager.write("Q: é\n".getBytes(UTF_8));
    }
    assertThat(seen).content(UTF_8).isEqualTo("FRX\nQ: é\n");
  }
}
