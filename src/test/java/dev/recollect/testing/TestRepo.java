package dev.recollect.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** A real git repository. */
public record TestRepo(Path root) {
  /**
   * Starts one whose first commit no other has. It differs in its committer alone, who is not
   * indexed: random text would rank differently in each run.
   */
  public static TestRepo at(Path folder) {
    TestRepo repo = empty(folder);
    repo.gitAt(
        Instant.parse("2026-01-01T00:00:00Z"),
        "-c",
        "committer.name=" + UUID.randomUUID(),
        "commit",
        "-q",
        "--allow-empty",
        "-m",
        "Start empty");
    return repo;
  }

  public static TestRepo empty(Path folder) {
    assertThat(folder.toFile().mkdirs() || Files.isDirectory(folder)).isTrue();
    TestRepo repo = new TestRepo(folder);
    repo.git("init", "-q", "-b", "main");
    return repo;
  }

  public TestRepo write(String path, String text) {
    try {
      Files.createDirectories(root.resolve(path).getParent());
      Files.writeString(root.resolve(path), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String commit(String message) {
    return commit(message, Instant.now());
  }

  /** Commits every change, and returns the hash. */
  public String commit(String message, Instant time) {
    git("add", "-A");
    gitAt(time, "commit", "-q", "--allow-empty", "-m", message);
    return git("rev-parse", "HEAD");
  }

  public String git(String... args) {
    return gitAt(Instant.now(), args);
  }

  public String gitAt(Instant time, String... args) {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(
                    Stream.of("git", "-c", "user.name=Dev", "-c", "user.email=dev@example.org"),
                    Stream.of(args))
                .toList());
    String date = time.getEpochSecond() + " +0000";
    builder
        .environment()
        .putAll(
            Map.of(
                "GIT_CONFIG_GLOBAL",
                "/dev/null",
                "GIT_AUTHOR_DATE",
                date,
                "GIT_COMMITTER_DATE",
                date));
    try {
      Process git = builder.directory(root.toFile()).redirectErrorStream(true).start();
      String output = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
      assertThat(Product.exitCode(git)).as(output).isZero();
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
