package dev.recollect.base.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.base.error.RecollectException;
import dev.recollect.testing.Seeds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

final class ConfigFuzzTest {
  @TempDir static Path home;

  static Stream<byte[]> files() {
    return Seeds.of(
        "# mine\nwork_penalty = 3 # low\nexclude = [\n  \"a#b\",\n]\n[other]\nb = 1\n",
        "actor = \"Zoë\"\r\n",
        "actor = \"\"\"\n[a]\n\"\"\"\n",
        "exclude = [\n[\"a\"]]\n");
  }

  @MethodSource("files")
  @FuzzTest
  void anEditChangesOneSetting(byte[] input) throws IOException {
    Files.write(ConfigFile.pathIn(home), input);
    ConfigFile before;
    try {
      before = ConfigFile.read(home);
    } catch (RecollectException _) {
      return;
    }
    try {
      before.set(Options.WORK_PENALTY, 7);
    } catch (RecollectException _) {
      assertThat(ConfigFile.pathIn(home)).hasBinaryContent(input);
      return;
    }
    ConfigFile after = ConfigFile.read(home);
    for (Setting<?> setting : Options.ALL) {
      assertThat(after.entry(setting).map(ConfigFile.Entry::words))
          .isEqualTo(
              setting.equals(Options.WORK_PENALTY)
                  ? Optional.of(List.of("7"))
                  : before.entry(setting).map(ConfigFile.Entry::words));
    }
  }
}
