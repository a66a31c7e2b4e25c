package dev.recollect.feature.knowledge.anchor;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.component.code.Chunker;
import dev.recollect.component.code.Span;
import dev.recollect.feature.knowledge.format.EntryKeys;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a file, without what formatters change: white space, commas, semicolons and the
 * kind of quote. Lines count from 0.
 */
final class NormalizedFile {
  private static final Pattern COMMENT =
      Pattern.compile("\\s*(?://|/\\*|\\*|#(?!\\[|define)|--|$)");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_.-]+");

  /** A definition. Its comments start at {@code head}, and its code at {@code from}. */
  record Region(String symbol, int head, int from, int to) {}

  private final String path;
  private final List<String> lines;
  private final String dense;
  private final int[] starts;
  private final List<Region> definitions;

  NormalizedFile(String path, String text, Chunker chunker) {
    this.path = path;
    this.lines = List.of(text.split("\n", -1));
    this.starts = new int[lines.size() + 1];
    StringBuilder kept = new StringBuilder(text.length());
    for (int line = 0; line < lines.size(); line++) {
      lines
          .get(line)
          .chars()
          .filter(c -> !Character.isWhitespace(c) && c != ',' && c != ';' && c != '\uFEFF')
          .forEach(c -> kept.append(c == '\'' ? '"' : (char) c));
      starts[line + 1] = kept.length();
    }
    this.dense = kept.toString();
    this.definitions = chunker.definitions(path, text).stream().map(this::regionOf).toList();
  }

  String path() {
    return path;
  }

  int size() {
    return lines.size();
  }

  /** Each comes before those within it. */
  List<Region> definitions() {
    return definitions;
  }

  boolean mentions(String name) {
    return dense.contains(name);
  }

  int length(int from, int to) {
    return starts[to] - starts[from];
  }

  String hash(int from, int to) {
    return EntryKeys.of(dense.substring(starts[from], starts[to]));
  }

  /** The first lines of every run of whole lines with this content. */
  List<Integer> find(String hash, int length) {
    return IntStream.range(0, size())
        .filter(
            line -> {
              int end = Arrays.binarySearch(starts, starts[line] + length);
              return length(line, line + 1) > 0 && end > line && hash(line, end).equals(hash);
            })
        .boxed()
        .toList();
  }

  /** The line that holds the content so far from another's start. */
  int lineAt(int from, int offset) {
    return IntStream.range(from, size())
        .filter(line -> length(from, line + 1) > offset)
        .findFirst()
        .orElse(from);
  }

  /** This line, or the next with any content; -1 if there is none. */
  int tellingLineNear(int line) {
    return IntStream.range(Math.max(0, line), size())
        .filter(next -> length(next, next + 1) > 0)
        .findFirst()
        .orElse(-1);
  }

  /** The hash of the nearest line with content in one direction. */
  @Nullable String neighbour(int line, int step) {
    for (int next = line + step; next >= 0 && next < size(); next += step) {
      if (length(next, next + 1) > 0) {
        return hash(next, next + 1);
      }
    }
    return null;
  }

  String firstWord(int line) {
    return EntryKeys.of(
        WORD.matcher(lines.get(line)).results().map(MatchResult::group).findFirst().orElse(""));
  }

  private Region regionOf(Span span) {
    int head = Math.min(span.startLine() - 1, size() - 1);
    int to = Math.clamp(span.endLine(), head + 1, size());
    int from =
        IntStream.range(head, to)
            .filter(line -> !COMMENT.matcher(lines.get(line)).lookingAt())
            .findFirst()
            .orElse(head);
    return new Region(requireNonNullElse(span.symbol(), ""), head, from, to);
  }
}
