package dev.recollect.component.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.testing.Seeds;
import dev.recollect.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

final class CodeFuzzTest {
  private static final Chunker CHUNKER = new Chunker(TestHome.CACHE.resolve("recollect/native"));
  @TempDir static Path folder;

  static Stream<byte[]> inputs() {
    return Seeds.of(
        "build/\n!**/a[b-c]?.py\n/x\\ y\n[[:alpha:]]*\fbuild/ab1.py",
        "# Title\n\n```\n# no\n```\nText\n===\n",
        "class A:\n  @b\n  def c(self):\n    return 1\n");
  }

  @MethodSource("inputs")
  @FuzzTest
  void anyIgnoreFileIsAppliedAndAnySourceIsSplit(byte[] input) throws IOException {
    List<String> parts = Seeds.parts(input, 2);
    for (String name : List.of(".recollectignore", ".fridaiignore")) {
      Files.writeString(folder.resolve(name), parts.getFirst());
    }
    IgnoreRules rules = IgnoreRules.load(List.of(folder));
    assertThatNoException().isThrownBy(() -> rules.ignores("a/" + parts.getLast()));
    for (String name : List.of("a.md", "a.py", "a.txt")) {
      assertThat(CHUNKER.split(name, parts.getFirst()))
          .allMatch(span -> span.startLine() <= span.endLine());
    }
  }
}
