package dev.recollect.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.component.git.Git;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * A repository that publishes its agents' logs on the branch {@code entire/checkpoints/v1}, laid
 * out as if one user had done all the work. A commit's trailer names a checkpoint, which holds the
 * log so far of each conversation that was at work.
 */
final class EntireCheckpoints {
  private static final String BRANCH = "entire/checkpoints/v1";
  private static final Pattern TRAILER = Pattern.compile("Entire-[A-Za-z-]+: ?[\\w-]*");
  private static final Pattern FOLDER = Pattern.compile("\"cwd\": ?\"(/[^\"]+)\"");
  private static final Pattern PARENT = Pattern.compile("\"parent_thread_id\":\"([\\w-]+)\"");
  private static final Pattern LOG =
      Pattern.compile("\\d+ blob (\\w+)\t((\\w\\w)/(\\w{10})/\\d+/)full\\.jsonl");

  private record Snapshot(
      String checkpoint, String session, boolean codex, boolean readable, String blob, long size) {}

  final Path root;

  /** For each commit with a published checkpoint, the conversations that it names. */
  final Map<String, Set<String>> named = new HashMap<>();

  /** The part of that whose log is here, at least up to the checkpoint. */
  final Map<String, Set<String>> findable = new HashMap<>();

  /**
   * A checkpoint names a Codex subagent's thread on its own, though it is part of its parent's
   * conversation.
   */
  private final Map<String, String> parents = new HashMap<>();

  private final Path home;
  int logs;

  EntireCheckpoints(Path gitFolder, Path home, String name) throws IOException {
    this.home = home;
    this.root = TestRepo.empty(home.resolve(name)).root();
    Files.writeString(
        root.resolve(".git/objects/info/alternates"),
        gitFolder.toAbsolutePath().resolve("objects") + "\n");
    String refs =
        Git.in(gitFolder, "for-each-ref", "--format=update %(refname) %(objectname)", "refs/heads")
            .output();
    String tip =
        refs.lines()
            .filter(line -> line.contains("/" + BRANCH + " "))
            .findFirst()
            .orElseThrow(() -> new IOException(gitFolder + " lacks the branch " + BRANCH))
            .split(" ", -1)[2];
    Git.in(root, "update-ref", "--stdin")
        .input(
            refs.lines()
                .filter(line -> !line.contains(" refs/heads/entire/"))
                .collect(Collectors.joining("\n", "", "\n")))
        .output();
    Git.in(root, "symbolic-ref", "HEAD", Git.in(gitFolder, "symbolic-ref", "HEAD").output().strip())
        .output();
    Git.in(root, "read-tree", "HEAD").output();
    // A mirror may lack its largest files.
    Git.in(root, "checkout-index", "-a", "-f", "-u").run();
    List<Snapshot> snapshots = snapshots(tip);
    Map<String, Snapshot> fullest =
        snapshots.stream()
            .filter(Snapshot::readable)
            .collect(
                Collectors.toMap(
                    Snapshot::session,
                    log -> log,
                    (one, other) -> one.size() >= other.size() ? one : other));
    for (Snapshot log : fullest.values()) {
      write(log);
    }
    Map<String, List<Snapshot>> byCheckpoint =
        snapshots.stream().collect(Collectors.groupingBy(Snapshot::checkpoint));
    for (String line :
        Git.in(
                root,
                "log",
                "--branches",
                "--format=%H %(trailers:key=Entire-Checkpoint,valueonly,separator=%x20)")
            .output()
            .lines()
            .toList()) {
      List<String> words = List.of(line.split(" ", -1));
      for (Snapshot log :
          words.stream()
              .flatMap(word -> byCheckpoint.getOrDefault(word, List.of()).stream())
              .toList()) {
        String session = parents.getOrDefault(log.session(), log.session());
        named.computeIfAbsent(words.getFirst(), _ -> new HashSet<>()).add(session);
        if (log.readable()) {
          findable.computeIfAbsent(words.getFirst(), _ -> new HashSet<>()).add(session);
        }
      }
    }
  }

  private List<Snapshot> snapshots(String tip) {
    List<MatchResult> logFiles =
        LOG.matcher(Git.in(root, "ls-tree", "-r", tip).output()).results().toList();
    List<String> sizes =
        Git.in(root, "cat-file", "--batch-check=%(objectsize)")
            .input(
                logFiles.stream().map(file -> file.group(1) + "\n").collect(Collectors.joining()))
            .output()
            .lines()
            .toList();
    List<Snapshot> snapshots = new ArrayList<>();
    for (int i = 0; i < logFiles.size(); i++) {
      MatchResult file = logFiles.get(i);
      JsonNode about =
          Json.MAPPER.readTree(
              Git.in(root, "cat-file", "blob", tip + ":" + file.group(2) + "metadata.json")
                  .run()
                  .output());
      String agent = about.path("agent").asString("");
      // Early checkpoints put a date before the agent's own id.
      String session =
          about.path("session_id").asString("").replaceFirst("^\\d{4}-\\d\\d-\\d\\d-", "");
      boolean present = !sizes.get(i).contains("missing");
      snapshots.add(
          new Snapshot(
              file.group(3) + file.group(4),
              session,
              agent.equals("Codex"),
              present && !session.isEmpty() && !agent.startsWith("Gemini"),
              file.group(1),
              present ? Long.parseLong(sizes.get(i)) : 0));
    }
    return snapshots;
  }

  private void write(Snapshot log) throws IOException {
    String text =
        TRAILER.matcher(Git.in(root, "cat-file", "blob", log.blob()).output()).replaceAll("");
    PARENT
        .matcher(Texts.firstLine(text))
        .results()
        .findFirst()
        .ifPresent(parent -> parents.put(log.session(), parent.group(1)));
    Matcher folder = FOLDER.matcher(text);
    if (folder.find()) {
      text =
          text.replaceAll(
              Pattern.quote(folder.group(1)) + "(?![\\w.-])",
              Matcher.quoteReplacement(root.toString()));
    }
    Path file =
        home.resolve(
            log.codex()
                ? ".codex/sessions/2026/01/01/rollout-2026-01-01T00-00-00-"
                    + log.session()
                    + ".jsonl"
                : ".claude/projects/"
                    + root.toString().replaceAll("[^A-Za-z0-9]", "-")
                    + "/"
                    + log.session()
                    + ".jsonl");
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    logs++;
  }

  /**
   * A replacement object changes what git shows of a commit, and keeps the hash that the logs
   * quote.
   */
  void hideTrailers() throws IOException {
    StringBuilder replacements = new StringBuilder();
    for (String sha :
        Git.in(root, "rev-list", "--branches", "--grep=Entire-").output().lines().toList()) {
      String commit = Git.in(root, "cat-file", "commit", sha).output();
      String hidden = TRAILER.matcher(commit).replaceAll("");
      if (!hidden.equals(commit)) {
        replacements
            .append(
                Git.in(root, "hash-object", "-w", "-t", "commit", "--stdin")
                    .input(hidden)
                    .output()
                    .strip())
            .append(" refs/replace/")
            .append(sha)
            .append('\n');
      }
    }
    Files.writeString(root.resolve(".git/packed-refs"), replacements);
    assertThat(Git.in(root, "log", "--branches", "--format=%B").output())
        .doesNotContain("Entire-Checkpoint:");
  }
}
