package dev.recollect.component.git;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Commit;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Questions about one worktree's repository. Each starts a process or two; none writes. */
public final class Repository {
  private static final Pattern HASH = Pattern.compile("[0-9a-fA-F]{4,64}");
  private static final Pattern MERGED_BRANCH =
      Pattern.compile("^Merge (?:branch '|pull request #\\d+ from [^/ ]+/)([^' ]+)");
  private static final Duration WALK_TIMEOUT = Duration.ofMinutes(10);
  static final String SUBMODULE_MODE = "160000";

  private final Worktree worktree;

  public Repository(Worktree worktree) {
    this.worktree = worktree;
  }

  /** Normalised addresses, each once, with origin's first. */
  public List<String> remotes() {
    // Unlike the settings themselves, this has the user's insteadOf rewrites applied.
    return git("remote", "--verbose")
        .output()
        .lines()
        .filter(line -> line.contains(" (fetch)"))
        .sorted(Comparator.comparing(line -> !line.startsWith("origin\t")))
        .map(line -> line.substring(line.indexOf('\t') + 1, line.lastIndexOf(" (fetch)")))
        .map(url -> url.startsWith(".") ? worktree.root().resolve(url).normalize().toString() : url)
        .map(Remotes::normalise)
        .distinct()
        .toList();
  }

  /**
   * The commit that HEAD's own line starts with; a merged-in history's is another project's. A
   * shallow clone's are unknown, so it has none.
   */
  public List<String> rootCommits() {
    if (!boundary().isEmpty()) {
      return List.of();
    }
    return git("rev-list", "--max-parents=0", "--first-parent", "--ignore-missing", "HEAD", "--")
        .timeout(WALK_TIMEOUT)
        .output()
        .lines()
        .sorted()
        .toList();
  }

  public boolean hasObject(String sha) {
    return HASH.matcher(sha).matches() && git("cat-file", "-e", sha).run().succeeded();
  }

  /** The hash of the commit that git knows by this name, such as {@code HEAD~2} or a tag. */
  public Optional<String> commitNamed(String name) {
    return name.lines().count() != 1
        ? Optional.empty()
        : git("cat-file", "--batch-check=%(objectname)")
            .input(name + "^{commit}\n")
            .run()
            .output()
            .lines()
            .findFirst()
            .filter(answer -> HASH.matcher(answer).matches());
  }

  /** Files and links in the index, each once even during a conflict, without submodules. */
  public List<String> trackedFiles() {
    return records(git("ls-files", "--stage", "-z").output())
        .filter(entry -> !entry.startsWith(SUBMODULE_MODE))
        .map(entry -> entry.substring(entry.indexOf('\t') + 1))
        .distinct()
        .toList();
  }

  /**
   * The files that differ from HEAD or are new and not ignored; a folder of new files counts as
   * one.
   */
  public List<String> uncommittedFiles(Duration patience) {
    return records(
            git("status", "--porcelain", "-z", "--no-renames", "--ignore-submodules")
                .timeout(patience)
                .output())
        .map(entry -> entry.substring("XY ".length()))
        .toList();
  }

  /** The hashes of HEAD's newest commits from that time on, if it has any. */
  public List<String> latestCommits(Instant since, int most, Duration patience) {
    return git(
            "rev-list",
            "--ignore-missing",
            "--max-age=" + since.getEpochSecond(),
            "--max-count=" + most,
            "HEAD",
            "--")
        .timeout(patience)
        .output()
        .lines()
        .toList();
  }

  public HistoryDepth tips() {
    List<String> names = new ArrayList<>(List.of("--ignore-missing", "--branches", "HEAD"));
    if (Files.isDirectory(worktree.commonDir().resolve("worktrees"))) {
      git("worktree", "list", "--porcelain")
          .output()
          .lines()
          .filter(line -> line.startsWith("HEAD "))
          .map(line -> line.substring("HEAD ".length()))
          .filter(sha -> HASH.matcher(sha).matches())
          .forEach(names::add);
    }
    names.addAll(List.of("--no-walk", "--"));
    List<String> tips =
        git("rev-list", names.toArray(String[]::new)).output().lines().distinct().sorted().toList();
    return new HistoryDepth(tips, boundary());
  }

  /**
   * The commits that {@code include} reaches and {@code exclude} does not, newest first. Empty if
   * one of them no longer exists, as after a rebase and a clean-up.
   */
  public Optional<List<String>> commitsBetween(List<String> include, List<String> exclude) {
    if (include.isEmpty()) {
      return Optional.of(List.of());
    }
    Git command =
        git("rev-list", "--stdin")
            .input(lines("", include) + lines("^", exclude))
            .timeout(WALK_TIMEOUT);
    Git.Result result = command.run();
    if (result.succeeded()) {
      return Optional.of(result.output().lines().toList());
    }
    if (result.error().contains("bad object") || result.error().contains("bad revision")) {
      return Optional.empty();
    }
    throw command.failure(result);
  }

  /**
   * Hands over the commits, unmasked. A merge's files are those that differ from its first parent.
   * The order is kept, but those whose files a partial clone cannot list come last, with none.
   */
  public void readCommits(List<String> shas, Consumer<Commit> consumer) {
    List<String> listable =
        PartialClone.of(worktree).map(clone -> clone.withPaths(shas)).orElse(shas);
    Set<String> listed = Set.copyOf(listable);
    CommitReader reader = new CommitReader(worktree.root(), shallowCommits());
    reader.read(listable, true, consumer);
    reader.read(shas.stream().filter(sha -> !listed.contains(sha)).toList(), false, consumer);
  }

  /**
   * The names of the branches here and on the remotes, and of those that recent merges brought in.
   */
  public Set<String> branchNames() {
    Stream<String> existing =
        git("for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes")
            .output()
            .lines()
            .map(ref -> ref.replaceFirst("^refs/(?:heads|remotes/[^/]+)/", ""));
    Stream<String> merged =
        git("log", "--merges", "--max-count=5000", "--format=%s", "--branches")
            .output()
            .lines()
            .map(MERGED_BRANCH::matcher)
            .filter(Matcher::find)
            .map(subject -> subject.group(1));
    return Stream.concat(existing, merged).collect(Collectors.toSet());
  }

  /** Where git looks for hooks. The folder may not exist yet. */
  public Path hooksFolder() {
    String path =
        git("rev-parse", "--git-path", "hooks").output().lines().findFirst().orElseThrow();
    return worktree.root().resolve(path).normalize();
  }

  /** Hashes for git's standard input, where it would also accept options. */
  static String lines(String prefix, List<String> shas) {
    StringBuilder lines = new StringBuilder();
    for (String sha : shas) {
      if (!HASH.matcher(sha).matches()) {
        throw new UsageException("'%s' is not a commit hash".formatted(Texts.cut(sha, 80)));
      }
      lines.append(prefix).append(sha).append('\n');
    }
    return lines.toString();
  }

  private String boundary() {
    Set<String> shallow = shallowCommits();
    return shallow.isEmpty() ? "" : Hashes.hex(Hashes.of(shallow.toArray(String[]::new)));
  }

  private Set<String> shallowCommits() {
    Path file = worktree.commonDir().resolve("shallow");
    try {
      return new TreeSet<>(TextFiles.read(file).lines().toList());
    } catch (NoSuchFileException _) {
      return Set.of();
    } catch (IOException e) {
      throw RecollectException.cannot("read", file, e);
    }
  }

  private static Stream<String> records(String output) {
    return Arrays.stream(output.split("\0")).filter(entry -> !entry.isEmpty());
  }

  private Git git(String subcommand, String... options) {
    return Git.in(worktree.root(), subcommand, options);
  }
}
