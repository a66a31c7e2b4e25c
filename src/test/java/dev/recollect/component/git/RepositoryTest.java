package dev.recollect.component.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Commit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class RepositoryTest {
  @TempDir Path temporary;
  private Path root;

  @BeforeEach
  void createRepository() throws IOException {
    root = Files.createDirectories(temporary.resolve("my app")).toRealPath();
    git(root, "init", "-b", "main");
  }

  @Test
  void anEmptyRepositoryHasNoHistory() {
    assertThat(at(root).tips()).isEqualTo(new HistoryDepth(List.of(), ""));
    assertThat(at(root).rootCommits()).isEmpty();
    assertThat(at(root).trackedFiles()).isEmpty();
    assertThat(at(root).remotes()).isEmpty();
    assertThat(Worktree.containing(root).orElseThrow().branch()).contains("main");
    assertThat(Worktree.containing(root.resolve("gone"))).isEmpty();
  }

  @Test
  void readsRootEmptyAndMergeCommits() throws IOException {
    String first = commit(root, "Añadir\n\n:100644 body\nmore", ":odd\n name", "a.txt");
    git(root, "switch", "-c", "side");
    String side = commit(root, "Side", "b.txt");
    git(root, "switch", "main");
    String empty = commit(root, "");
    git(root, "merge", "--no-ff", "-m", "Merge", "side");
    String merge = git(root, "rev-parse", "HEAD");
    git(root, "config", "log.decorate", "full");
    git(root, "config", "i18n.logOutputEncoding", "UTF-16");

    List<Commit> commits = read(root, merge, empty, first, side);

    assertThat(commits).extracting(Commit::sha).containsExactly(merge, empty, first, side);
    assertThat(commits).extracting(Commit::subject).containsExactly("Merge", "", "Añadir", "Side");
    assertThat(commits)
        .extracting(Commit::files)
        .containsExactly(
            List.of("b.txt"), List.of(), List.of(":odd\n name", "a.txt"), List.of("b.txt"));
    assertThat(commits.get(2).body()).isEqualTo(":100644 body\nmore");
    assertThat(commits.get(2).authorTime()).isEqualTo(Instant.ofEpochSecond(1_700_000_000));
    assertThat(at(root).rootCommits()).containsExactly(first);
    assertThat(at(root).commitsBetween(List.of(merge), List.of(side)))
        .contains(List.of(merge, empty));
  }

  @Test
  void readsOtherEncodingsAndCapsFiles() throws IOException {
    Path message =
        Files.write(temporary.resolve("message"), new byte[] {'c', 'a', 'f', (byte) 0xE9});
    commit(root, "Many", IntStream.range(0, 2010).mapToObj(i -> "f" + i).toArray(String[]::new));
    git(root, "config", "i18n.commitEncoding", "ISO-8859-1");
    git(root, "commit", "--amend", "-F", message.toString());
    Commit commit = read(root, git(root, "rev-parse", "HEAD")).getFirst();
    assertThat(commit.subject()).isEqualTo("café");
    assertThat(commit.files()).hasSize(2000);
  }

  @Test
  void saysWhenAnObjectIsGone() throws IOException {
    String sha = commit(root, "One", "a");
    assertThat(at(root).commitsBetween(List.of(sha), List.of("1".repeat(40)))).isEmpty();
    assertThat(at(root).hasObject(sha)).isTrue();
    assertThat(at(root).hasObject("1".repeat(40))).isFalse();
    assertThat(at(root).hasObject("--help")).isFalse();
    assertThatThrownBy(() -> at(root).commitsBetween(List.of("--all"), List.of()))
        .isInstanceOf(UsageException.class);
  }

  @Test
  void aLinkedWorktreeSharesHistoryAndHooks() throws IOException {
    String first = commit(root, "One", "a");
    Path linked = root.resolveSibling("linked");
    git(root, "worktree", "add", "--detach", linked.toString());
    String detached = commit(linked, "Two", "b");

    Worktree found =
        Worktree.containing(Files.createDirectory(linked.resolve("sub"))).orElseThrow();
    assertThat(found)
        .isEqualTo(
            new Worktree(linked, root.resolve(".git"), root.resolve(".git/worktrees/linked")));
    assertThat(found.branch()).isEmpty();
    assertThat(at(root).tips().tips()).containsExactlyInAnyOrder(first, detached).isSorted();
    assertThat(at(linked).hooksFolder()).isEqualTo(root.resolve(".git/hooks"));
    git(root, "config", "core.hooksPath", ".husky");
    assertThat(at(linked).hooksFolder()).isEqualTo(linked.resolve(".husky"));
  }

  @Test
  void aSubmoduleIsARepositoryOfItsOwn() throws IOException {
    Path inner = Files.createDirectory(root.resolve("inner"));
    git(inner, "init", "--separate-git-dir", root.resolve(".git/inner").toString());
    commit(inner, "Inner", "x");
    commit(root, "Outer", "a");
    assertThat(at(root).trackedFiles()).containsExactly("a");
    assertThat(Worktree.containing(inner).orElseThrow().commonDir())
        .isEqualTo(root.resolve(".git/inner"));
  }

  @Test
  void deepeningAShallowCloneMovesItsBoundary() throws IOException {
    commit(root, "One", "a");
    commit(root, "Two", "b");
    String last = commit(root, "Three", "c");
    Path clone = root.resolveSibling("clone");
    git(root, "clone", "--depth=1", root.toUri().toString(), clone.toString());
    HistoryDepth before = at(clone).tips();
    assertThat(at(clone).rootCommits()).isEmpty();
    assertThat(read(clone, last).getFirst().files()).isEmpty();

    git(clone, "fetch", "--deepen=1");
    assertThat(at(clone).tips().tips()).isEqualTo(before.tips());
    assertThat(at(clone).tips().boundary()).isNotEqualTo(before.boundary());
    assertThat(read(clone, last).getFirst().files()).containsExactly("c");
  }

  @Test
  void listsOriginFirst() {
    git(root, "remote", "add", "fork", "git@example.com:me/app.git");
    git(root, "remote", "add", "origin", "https://me:pw@example.com/team/app");
    assertThat(at(root).remotes()).containsExactly("example.com/team/app", "example.com/me/app");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git@GitHub.com:Team/App.git",
        "ssh://git@ssh.github.com:443/team/app",
        "https://me:p/w@d@github.com/team/app.git/",
        "git://github.com/team/app"
      })
  void spellingsOfARemoteAreEqual(String url) {
    assertThat(Remotes.normalise(url)).isEqualTo("github.com/team/app");
  }

  @Test
  void runsNoneOfTheRepositorysPrograms() throws IOException {
    Path script =
        Files.writeString(root.resolve(".git/hooks/pre-commit"), "#!/bin/sh\ntouch ../ran\n");
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    git(root, "config", "core.fsmonitor", ".git/hooks/pre-commit");
    git(root, "config", "diff.external", ".git/hooks/pre-commit");
    commit(root, "One", "a");
    Files.writeString(root.resolve("a"), "changed");
    assertThat(git(root, "diff")).contains("+changed");
    assertThat(root.resolveSibling("ran")).doesNotExist();
  }

  @Test
  void ignoresTheVariablesOfACallingHook() {
    assertThat(
            Git.in(root, "rev-parse", "--git-dir").environment(Map.of("GIT_DIR", "/none")).output())
        .isEqualTo(".git\n");
  }

  @Test
  void explainsFailures() {
    git(root, "config", "alias.hang", "!sleep 600");
    assertThatThrownBy(() -> Git.in(root, "hang").timeout(Duration.ofMillis(300)).run())
        .hasMessageContaining("did not finish");
    assertThatThrownBy(() -> Git.in(root.resolve("gone"), "status").run())
        .hasMessageContaining("folder is gone");
    assertThatThrownBy(() -> Git.in(root, "log").revisions(List.of("--output=x")))
        .isInstanceOf(UsageException.class);
  }

  private static Repository at(Path folder) {
    return new Repository(Worktree.containing(folder).orElseThrow());
  }

  private static List<Commit> read(Path folder, String... shas) {
    List<Commit> commits = new ArrayList<>();
    at(folder).readCommits(List.of(shas), commits::add);
    return commits;
  }

  private static String commit(Path folder, String message, String... files) throws IOException {
    for (String file : files) {
      Files.writeString(folder.resolve(file), message);
    }
    git(folder, "add", "-A");
    Git.in(folder, "commit", "--allow-empty", "--allow-empty-message", "-F", "-")
        .input(message)
        .environment(identity())
        .output();
    return git(folder, "rev-parse", "HEAD");
  }

  private static String git(Path folder, String subcommand, String... options) {
    return Git.in(folder, subcommand, options).environment(identity()).output().strip();
  }

  private static Map<String, String> identity() {
    return Map.of(
        "GIT_AUTHOR_NAME", "Test",
        "GIT_AUTHOR_EMAIL", "test@example.com",
        "GIT_AUTHOR_DATE", "1700000000 +0000",
        "GIT_COMMITTER_NAME", "Test",
        "GIT_COMMITTER_EMAIL", "test@example.com");
  }
}
