package dev.recollect.base.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.error.RecollectException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SettingsTest {
  @TempDir Path home;

  private Settings with(String... variables) {
    Map<String, String> all =
        new HashMap<>(Map.of("HOME", home.toString(), "RECOLLECT_HOME", home.toString()));
    for (int i = 0; i < variables.length; i += 2) {
      all.put(variables[i], variables[i + 1]);
    }
    return Settings.of(new Environment(all, home));
  }

  private Path file() {
    return home.resolve("config.toml");
  }

  @Test
  void ourVariableBeatsFridaisWhichBeatsTheFile() throws IOException {
    assertThat(with().get(Options.WORK_PENALTY)).isEqualTo(8);
    Files.writeString(file(), "work_penalty = 1\n");

    assertThat(with("FRIDAI_WORK_PENALTY", "").resolve(Options.WORK_PENALTY))
        .isEqualTo(new Settings.Resolved<>(1, Settings.Source.FILE, file() + ", line 1"));
    assertThat(with("FRIDAI_WORK_PENALTY", "2").get(Options.WORK_PENALTY)).isEqualTo(2);
    assertThat(
            with("FRIDAI_WORK_PENALTY", "2", "RECOLLECT_WORK_PENALTY", "3")
                .get(Options.WORK_PENALTY))
        .isEqualTo(3);
  }

  @Test
  void fridaisVariablesKeepTheirMeaning() {
    assertThat(
            with("FRIDAI_EMBED_BACKEND", "None", "FRIDAI_FASTEMBED_MODEL", "a/b")
                .get(Options.MODEL))
        .isEqualTo("none");
    assertThat(
            with("FRIDAI_EMBED_BACKEND", "fastembed", "FRIDAI_FASTEMBED_MODEL", "a/b")
                .get(Options.MODEL))
        .isEqualTo("a/b");
    assertThat(with("FRIDAI_REDACT_ENTROPY", "YES").get(Options.REDACT_ENTROPY)).isTrue();
    assertThat(with("FRIDAI_COMMIT_WINDOW_MIN", "30").get(Options.COMMIT_WINDOW)).isEqualTo(30);
  }

  @Test
  void fileSavedOnWindowsReadsLikeACleanOne() throws IOException {
    Files.writeString(
        file(),
        "\uFEFF# mine\r\n\r\nWork-Penalty = \"4\"\r\nexclude = '~/é'\r\nfusion = 'RRF'\r\n",
        StandardCharsets.UTF_16LE);

    assertThat(with().get(Options.WORK_PENALTY)).isEqualTo(4);
    assertThat(with().paths(Options.EXCLUDE)).containsExactly(home.resolve("é"));
    assertThat(with().get(Options.FUSION)).isEqualTo(Options.Fusion.RRF);
    assertThat(with().file().warnings()).isEmpty();
  }

  @Test
  void mistakesNameTheirLine() throws IOException {
    Files.writeString(file(), "\nwork_penalty = -1\nmodle = 'x'\n");
    assertThatThrownBy(() -> with().get(Options.WORK_PENALTY))
        .hasMessageContaining("line 2: '-1' is no value for work_penalty");
    assertThat(with().file().warnings())
        .singleElement()
        .asString()
        .contains("line 3: there is no setting 'modle'");

    Files.writeString(file(), "\n\nmodel = none\n");
    assertThatThrownBy(this::with)
        .isInstanceOf(RecollectException.class)
        .hasMessageContaining("config.toml, line 3");
  }

  @Test
  void twoSpellingsOfOneKeyAreRefused(@TempDir Path folder) throws IOException {
    Files.writeString(ConfigFile.pathIn(folder), "work_penalty = 1\nWork-Penalty = 2\n");
    assertThatThrownBy(() -> ConfigFile.read(folder))
        .hasMessageContaining("lines 1 and 2: both set work_penalty");
  }

  @Test
  void anEditChangesOnlyItsOwnLines() throws IOException {
    Files.writeString(
        file(), "# top\r\nmodel = \"a#b\" # why\r\nexclude = [\r\n  '/a',\r\n]\r\n# end\r\n");

    with().file().set(Options.MODEL, "c \"d\"");
    with().file().unset(Options.EXCLUDE);
    with().file().set(Options.WORK_PENALTY, 0);

    assertThat(Files.readString(file()))
        .isEqualTo("# top\r\nmodel = \"c \\\"d\\\"\" # why\r\n# end\r\nwork_penalty = 0\r\n");
    assertThat(with().get(Options.MODEL)).isEqualTo("c \"d\"");
  }
}
