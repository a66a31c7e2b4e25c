package dev.recollect.feature.provenance;

import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.LineHashes;
import dev.recollect.base.model.Stored;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.git.Git;
import dev.recollect.component.git.Patches;
import dev.recollect.component.git.Worktree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says for many lines of a file at once what {@link LineHistory} says for one: who last wrote it.
 */
public final class Blame {
  private static final Pattern HEADER = Pattern.compile("([0-9a-f]{40,64}) \\d+ (\\d+)(?: \\d+)?");

  /**
   * {@code sha} is null when the line is not committed or a partial clone cannot tell where, and
   * {@code author} when no turn is known.
   */
  public record Origin(
      boolean isCommitted, @Nullable String sha, LineHistory.@Nullable Author author) {}

  public record Run(int firstLine, int length, Origin origin) {}

  /** {@code path} is the file's name in that commit. */
  private record Blamed(String sha, String path) {}

  private final Archive archive;
  private final CommitLinks links;
  private final Worktree tree;
  private final LineHistory history;
  private final Map<String, Optional<Commit>> commits = new HashMap<>();
  private final Map<ItemId, List<CommitLinks.Source>> sources = new HashMap<>();

  public Blame(Archive archive, CommitLinks links, Worktree tree, long project) {
    this.archive = archive;
    this.links = links;
    this.tree = tree;
    this.history = new LineHistory(archive, links, project);
  }

  /** {@code count} lines from {@code first}, counted from 1, of the file's text as it is now. */
  public List<Run> of(String path, String text, int first, int count) {
    if (count == 0) {
      return List.of();
    }
    List<String> lines = text.lines().toList();
    Map<Integer, Blamed> blamed = blame(path, text, first, count);
    Set<String> atHead = blamed.isEmpty() ? committedLines(path) : Set.of();
    List<Stored> editors = blamed.size() == count ? List.of() : history.editors(path).toList();
    List<Run> runs = new ArrayList<>();
    for (int number = first; number < first + count; number++) {
      String line = lines.get(number - 1);
      Blamed commit = blamed.get(number);
      Origin origin =
          commit == null
              ? new Origin(
                  atHead.contains(line.strip()),
                  null,
                  history.uncommittedAuthor(editors.stream(), path, line).orElse(null))
              : new Origin(true, commit.sha(), authorOf(commit, line).orElse(null));
      Run last = runs.isEmpty() ? null : runs.getLast();
      // A blank line or a lone bracket tells nothing of its writer, so it stays with the line
      // above.
      if (last != null
          && (last.origin().equals(origin)
              || line.isBlank()
              || (!LineHashes.isTelling(line)
                  && Objects.equals(last.origin().sha(), origin.sha())))) {
        runs.set(runs.size() - 1, new Run(last.firstLine(), last.length() + 1, last.origin()));
      } else {
        runs.add(new Run(number, 1, origin));
      }
    }
    return runs;
  }

  private Optional<LineHistory.Author> authorOf(Blamed blamed, String line) {
    List<Patches.Line> added =
        LineHashes.of(line).stream().map(hash -> new Patches.Line(hash, line.length())).toList();
    Patches.Patch patch =
        new Patches.Patch(
            blamed.sha(),
            List.of(new Patches.FileChange(blamed.path(), blamed.path(), added, List.of())));
    return commits
        .computeIfAbsent(
            blamed.sha(),
            sha -> archive.get(Commit.idOf(sha)).map(stored -> (Commit) stored.item()))
        .flatMap(
            commit ->
                LineHistory.authorsOf(
                        commit,
                        sources.computeIfAbsent(commit.id(), _ -> links.behind(commit).reversed()),
                        patch,
                        true)
                    .stream()
                    .findFirst());
  }

  private Set<String> committedLines(String path) {
    return new Patches(tree)
        .committedText(path)
        .orElse("")
        .lines()
        .map(String::strip)
        .collect(Collectors.toSet());
  }

  private Git.Result runBlame(String path, String text, String... options) {
    Stream<String> layout = Stream.of("--line-porcelain", "-w", "--contents", "-");
    return Git.in(
            tree.root(), "blame", Stream.concat(layout, Stream.of(options)).toArray(String[]::new))
        .paths(List.of(path))
        .input(text)
        .run();
  }

  /**
   * The committed lines, by number. There are none where git refuses: it does not track the file,
   * or lacks its older versions.
   */
  private Map<Integer, Blamed> blame(String path, String text, int first, int count) {
    String range = "-L" + first + ",+" + count;
    Git.Result result = runBlame(path, text, range);
    if (!result.succeeded()) {
      // A user's blame.ignoreRevsFile often names a file that only some repositories have.
      result = runBlame(path, text, range, "--no-ignore-revs-file");
    }
    Map<Integer, Blamed> blamed = new HashMap<>();
    String sha = "";
    int number = 0;
    for (String row : result.output().split("\n", -1)) {
      Matcher header = HEADER.matcher(row);
      if (header.matches()) {
        sha = header.group(1);
        number = Integer.parseInt(header.group(2));
      } else if (row.startsWith("filename ") && !sha.matches("0+")) {
        blamed.put(number, new Blamed(sha, row.substring("filename ".length())));
      }
    }
    return blamed;
  }
}
