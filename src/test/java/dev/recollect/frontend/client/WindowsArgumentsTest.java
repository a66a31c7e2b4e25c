package dev.recollect.frontend.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.Product;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class WindowsArgumentsTest {
  @Test
  void quotesAndBackslashesMeanWhatTheyDoToWindowsPrograms() {
    assertThat(WindowsArguments.split(" \"a b c\"  d\t\"\" ")).containsExactly("a b c", "d", "");
    assertThat(WindowsArguments.split("a\\\\\\b d\"e f\"g")).containsExactly("a\\\\\\b", "de fg");
    assertThat(WindowsArguments.split("a\\\\\\\"b c")).containsExactly("a\\\"b", "c");
    assertThat(WindowsArguments.split("\"C:\\my tools\\\\\" d"))
        .containsExactly("C:\\my tools\\", "d");
    assertThat(WindowsArguments.split("\"say \"\"hi\"\" now")).containsExactly("say \"hi\" now");
  }

  @Test
  void theLaunchersCopyOutranksWhatJavaMadeOfTheArguments(@TempDir Path scratch) {
    assertThat(Path.of("recollect.cmd")).content().contains(WindowsArguments.VARIABLE + "=%*");
    try (Product user = new Product(scratch).set("RECOLLECT_DAEMON", "off")) {
      user.set(WindowsArguments.VARIABLE, "finding add \"Keep 日本語 in *.txt\"");
      assertThat(user.run("finding", "add", "Keep ??? in a.txt")).contains("Keep 日本語 in *.txt");
    }
  }
}
