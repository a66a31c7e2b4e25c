package dev.recollect.component.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.component.git.Git;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class IgnoreRulesTest {
  private static final List<String> PATHS =
      List.of(
          "a.log",
          "keep.log",
          "src/b.log",
          "build/x",
          "build/keep.log",
          "src/build/y",
          "lib/build",
          "docs/a.md",
          "docs/deep/er/a.md",
          "#x",
          "!x",
          "x ",
          "a1",
          "ab",
          "a-",
          "a+(b)");

  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "*.log\n!keep.log",
        "build/\n!keep.log",
        "/build",
        "build",
        "docs/*.md",
        "docs/**/a.md",
        "**/er",
        "docs/**",
        "\\#x\n\\!x",
        "#x\n\nab  ",
        "x\\ ",
        "a[0-9]",
        "a[!0-9]",
        "a[[:digit:]-]",
        "a?",
        "a+(b)",
        "*\n!*/\n!*.md",
        "a[\n/\n!"
      })
  void agreesWithGit(String rules) throws IOException {
    Git.in(root, "init").output();
    for (String path : PATHS) {
      Files.createDirectories(root.resolve(path).getParent());
      Files.createFile(root.resolve(path));
    }
    Files.writeString(root.resolve(".recollectignore"), rules + "\n");
    List<String> byGit =
        List.of(
            Git.in(root, "ls-files", "-z", "--others", "--exclude-from=.recollectignore")
                .output()
                .split("\0"));
    assertThat(ignored()).isEqualTo(PATHS.stream().filter(path -> !byGit.contains(path)).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "build/,build/x build/keep.log",
    "docs/*.md,docs/a.md docs/deep/er/a.md",
    "build,lib/build",
    "!x,!x",
    "er/a.md,docs/deep/er/a.md"
  })
  void readsFridaisRulesAsFridaiDoes(String rule, String paths) throws IOException {
    Files.writeString(
        root.resolve(".fridaiignore"),
        "#x\r\n\r\n/ab\r\n  " + rule + " \r\n",
        StandardCharsets.UTF_16);
    assertThat(ignored()).containsExactly(paths.split(" "));
  }

  @Test
  void aLaterFolderOverridesAnEarlierOne(@TempDir Path home) throws IOException {
    Files.writeString(home.resolve(".recollectignore"), "\uFEFF*.log\r\n");
    Files.writeString(root.resolve(".recollectignore"), "!keep.log");
    IgnoreRules rules = IgnoreRules.load(List.of(home, root));
    assertThat(PATHS.stream().filter(rules::ignores)).containsExactly("a.log", "src/b.log");
  }

  @Test
  void anAccentMatchesInEitherSpelling() throws IOException {
    Files.writeString(root.resolve(".recollectignore"), "cafe\u0301.py\nthé.py\n");
    assertThat(List.of("café.py", "the\u0301.py"))
        .allMatch(IgnoreRules.load(List.of(root))::ignores);
  }

  private List<String> ignored() {
    return PATHS.stream().filter(IgnoreRules.load(List.of(root))::ignores).toList();
  }
}
