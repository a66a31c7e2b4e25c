package dev.recollect.component.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.base.model.Commit;
import dev.recollect.base.util.FileTrees;
import dev.recollect.base.util.Texts;
import dev.recollect.testing.Seeds;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

final class GitFuzzTest {
  @TempDir static Path folder;

  static Stream<byte[]> changes() {
    return Seeds.of("a \"b\"\t\\é.py\f+++ b/x\ndiff --git\n\u0001abc\fSubject\n\n:100644 body");
  }

  static Stream<byte[]> addresses() {
    return Seeds.of(
        "https://me:pw@ssh.github.com:443/A/b.git/?x", "git@host:a/b.git", "file:///a/.git");
  }

  /**
   * The readers parse git's output, so the input is a file's name, its text and a commit's message.
   */
  @MethodSource("changes")
  @FuzzTest
  void anyCommitIsReadBack(byte[] input) throws IOException {
    List<String> parts =
        Seeds.parts(input, 3).stream()
            .map(part -> Texts.cut(part.replace('\0', ' '), 5000))
            .toList();
    String name = "f" + Texts.cut(parts.get(0).replace('/', ' ').replaceAll("(?i)git", ""), 50);
    Path root = folder.resolve("repository");
    FileTrees.delete(root);
    String sha = TestRepo.empty(root).write(name, "x\n" + parts.get(1)).commit("x" + parts.get(2));
    Worktree tree = Worktree.containing(root).orElseThrow();
    List<Commit> commits = new ArrayList<>();
    new Repository(tree).readCommits(List.of(sha), commits::add);
    assertThat(commits).flatExtracting(Commit::files).containsExactly(name);
    assertThat(new Patches(tree).of(List.of(sha)))
        .flatExtracting(Patches.Patch::files)
        .singleElement()
        .satisfies(file -> assertThat(file.added()).isNotEmpty());
  }

  @MethodSource("addresses")
  @FuzzTest
  void anyRemoteIsNormalised(byte[] input) {
    String address = new String(input, UTF_8);
    assertThat(Remotes.normalise(address)).isNotNull();
    assertThat(Remotes.normalise("https://me:" + address + "@host/a.git")).isEqualTo("host/a");
  }
}
