package dev.recollect.bench;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Turn;
import dev.recollect.component.git.Git;
import dev.recollect.component.transcript.Logs;
import dev.recollect.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows one user a real history as it stood at a given moment: the logs that had ended, and the
 * main line of that day.
 */
final class TimeMachine {

  /** A log, as the product reads it. */
  record Recorded(Path file, List<Turn> turns, Instant start, Instant end) {}

  final Path root;

  /** In the order in which they began. */
  final List<Recorded> logs;

  private final Path staging;
  private final TestHome user;
  private final String tip;
  private final String mainLine;
  private final Instant firstCommit;
  private final Deque<Recorded> unseen;
  private String shown = "";

  TimeMachine(Path gitFolder, Path staging, String name, TestHome user) throws IOException {
    this.staging = staging;
    this.user = user;
    root = new EntireCheckpoints(gitFolder, staging, name).root;
    tip = git("rev-parse", "HEAD");
    mainLine = git("symbolic-ref", "HEAD");
    firstCommit =
        Instant.ofEpochSecond(
            Long.parseLong(git("log", "--first-parent", "--max-parents=0", "--format=%ct", tip)));
    Git.in(root, "update-ref", "--stdin")
        .input(
            git("for-each-ref", "--format=%(refname)")
                .lines()
                .filter(ref -> !ref.equals(mainLine))
                .map(ref -> "delete " + ref + "\n")
                .collect(Collectors.joining()))
        .output();
    List<Recorded> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(staging)) {
      for (Path file :
          files
              .filter(file -> !file.startsWith(root) && file.toString().endsWith(".jsonl"))
              .toList()) {
        List<Turn> turns =
            Logs.read(
                    staging.relativize(file).startsWith(".codex") ? Agent.CODEX : Agent.CLAUDE,
                    file)
                .turns();
        if (!turns.isEmpty()) {
          found.add(
              new Recorded(
                  file,
                  turns,
                  turns.getFirst().time(),
                  turns.stream().map(Turn::endTime).max(Comparator.naturalOrder()).orElseThrow()));
        }
      }
    }
    logs =
        found.stream()
            .sorted(Comparator.comparing(Recorded::start).thenComparing(Recorded::file))
            .toList();
    unseen = new ArrayDeque<>(logs.stream().sorted(Comparator.comparing(Recorded::end)).toList());
  }

  /** Leaves the work tree empty, so that no code is indexed. */
  void leaveOutCode() throws IOException {
    git("config", "core.sparseCheckout", "true");
    Files.writeString(
        Files.createDirectories(root.resolve(".git/info")).resolve("sparse-checkout"), "!/*\n");
  }

  /** Moves the logs alone, which is much quicker. */
  void showLogsUpTo(Instant moment) throws IOException {
    if (copyLogsUpTo(moment)) {
      user.index();
    }
  }

  /**
   * Only ever goes forward. The branch, if any, is checked out at the main line, since its own
   * commits of that day are lost.
   */
  void goTo(Instant moment, @Nullable String branch) throws IOException {
    copyLogsUpTo(moment);
    String then = git("rev-list", "-1", "--first-parent", "--before=" + moment, tip);
    if (!then.isEmpty() && !then.equals(shown)) {
      git("update-ref", mainLine, then);
      if (!Git.in(root, "read-tree", "--reset", "-u", then).run().succeeded()) {
        checkOutWhatExists(then);
      }
      shown = then;
    }
    String head = branch == null ? mainLine : "refs/heads/" + branch;
    git(
        "symbolic-ref",
        "HEAD",
        Git.in(root, "update-ref", head, shown).run().succeeded() ? head : mainLine);
    user.indexIn(root);
  }

  /** Whether the repository had a commit by then. */
  boolean existedAt(Instant moment) {
    return firstCommit.isBefore(moment);
  }

  /** A mirror may lack its largest files. They must not look deleted, nor later files stay. */
  private void checkOutWhatExists(String commit) {
    git("read-tree", "--reset", commit);
    git("clean", "-fdxq");
    Git.in(root, "checkout-index", "-a", "-f", "-u").run();
    Git.in(root, "update-index", "--assume-unchanged", "-z", "--stdin")
        .input(Git.in(root, "ls-files", "--deleted", "-z").output())
        .output();
  }

  private boolean copyLogsUpTo(Instant moment) throws IOException {
    int before = unseen.size();
    while (!unseen.isEmpty() && unseen.getFirst().end().isBefore(moment)) {
      Path file = unseen.removeFirst().file();
      Path copy = user.path().resolve(staging.relativize(file));
      Files.createDirectories(copy.getParent());
      Files.createLink(copy, file);
    }
    return unseen.size() < before;
  }

  private String git(String subcommand, String... options) {
    return Git.in(root, subcommand, options).output().strip();
  }
}
