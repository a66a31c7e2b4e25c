package dev.recollect.feature.provenance;

import dev.recollect.base.concurrent.Futures;
import dev.recollect.base.concurrent.Threads;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.LineHashes;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import dev.recollect.component.git.Patches;
import dev.recollect.component.git.Worktree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What git alone knows of a file, or of some of its lines.
 *
 * @param path from the repository's root
 * @param text the lines asked about; empty for a whole file
 * @param commits the changes to the place, newest first
 * @param uncommitted those of the lines asked about that HEAD does not have; null for a whole file
 */
public record GitFileHistory(
    String path, String text, List<Patches.Patch> commits, @Nullable List<String> uncommitted) {
  /** How many neighbours on each side help to tell equal lines apart. */
  private static final int CONTEXT = 5;

  /** The file may be deleted, or not yet committed. */
  public static GitFileHistory ofFile(Worktree tree, String path, int limit) {
    List<Patches.Patch> commits = new Patches(tree).ofFile(path, limit);
    if (commits.isEmpty() && !Files.exists(tree.root().resolve(path))) {
      throw missing(tree, path);
    }
    return new GitFileHistory(path, "", commits, null);
  }

  /** Lines count from 1 in the file as it is on disk, which may differ from HEAD. */
  public static GitFileHistory ofLines(Worktree tree, String path, LineRange lines, int limit) {
    int first = lines.first();
    int last = lines.last();
    Patches patches = new Patches(tree);
    // Lines are usually where HEAD has them, so git's walk need not wait for that to be known.
    CompletableFuture<List<Patches.Patch>> unmoved =
        Threads.fork(() -> patches.ofLines(path, first, last, limit));
    Optional<List<String>> committed = patches.committedText(path).map(GitFileHistory::split);
    List<String> current =
        read(tree, path)
            .or(() -> committed)
            .orElseThrow(
                () ->
                    patches.ofFile(path, 1).isEmpty()
                        ? missing(tree, path)
                        : new UsageException(
                            "%s was deleted, so it has no lines; leave out the line for the file's history"
                                .formatted(Texts.cut(path, 200))));
    if (first > current.size()) {
      throw new UsageException(
          "%s has %s, so there is no line %d"
              .formatted(path, Texts.count(current.size(), "line"), first));
    }
    int[] now = current.stream().mapToInt(LineHashes::ofLine).toArray();
    int[] then = committed.orElse(List.of()).stream().mapToInt(LineHashes::ofLine).toArray();
    IntSummaryStatistics atHead = new IntSummaryStatistics();
    List<String> uncommitted = new ArrayList<>();
    for (int line = first; line <= Math.min(last, now.length); line++) {
      OptionalInt found = locate(now, line - 1, then);
      found.ifPresent(index -> atHead.accept(index + 1));
      if (found.isEmpty()) {
        uncommitted.add(current.get(line - 1));
      }
    }
    String text = String.join("\n", current.subList(first - 1, Math.min(last, current.size())));
    if (atHead.getCount() == 0) {
      return new GitFileHistory(path, text, List.of(), uncommitted);
    }
    boolean inPlace = atHead.getMin() == first && atHead.getMax() == last;
    return new GitFileHistory(
        path,
        text,
        inPlace
            ? Futures.join(unmoved)
            : patches.ofLines(path, atHead.getMin(), atHead.getMax(), limit),
        uncommitted);
  }

  /**
   * The committed line with the same text and the most neighbours in common. A short line needs one
   * at least.
   */
  private static OptionalInt locate(int[] now, int index, int[] then) {
    if (Arrays.equals(now, then)) {
      return OptionalInt.of(index);
    }
    boolean added =
        Arrays.stream(now).filter(hash -> hash == now[index]).count()
            > Arrays.stream(then).filter(hash -> hash == now[index]).count();
    return IntStream.range(0, then.length)
        .filter(at -> then[at] == now[index])
        .boxed()
        .filter(at -> !added || shared(now, index, then, at) > 1)
        .max(
            Comparator.<Integer>comparingInt(at -> shared(now, index, then, at))
                .thenComparingInt(at -> -Math.abs(at - index)))
        .map(OptionalInt::of)
        .orElse(OptionalInt.empty());
  }

  private static int shared(int[] now, int index, int[] then, int at) {
    return (int)
        IntStream.rangeClosed(-CONTEXT, CONTEXT)
            .filter(
                step ->
                    Math.min(index, at) + step >= 0
                        && index + step < now.length
                        && at + step < then.length
                        && now[index + step] == then[at + step])
            .count();
  }

  private static Optional<List<String>> read(Worktree tree, String path) {
    Path file = tree.root().resolve(path);
    try {
      return Files.isRegularFile(file)
          ? Optional.of(split(TextFiles.decode(BoundedReads.bytes(file))))
          : Optional.empty();
    } catch (IOException e) {
      throw RecollectException.cannot("read", file, e);
    }
  }

  /** As git counts lines: only a line feed ends one. */
  private static List<String> split(String text) {
    List<String> lines = List.of(text.split("\n", -1));
    return lines.getLast().isEmpty() ? lines.subList(0, lines.size() - 1) : lines;
  }

  private static RecollectException missing(Worktree tree, String path) {
    return new RecollectException(
        "%s is neither in %s nor in its history; check the path"
            .formatted(Texts.cut(path, 200), tree.root()));
  }
}
