package dev.recollect.component.code;

import dev.recollect.base.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A text's lines, counted from 0. A range runs from {@code from} up to, not including, {@code to}.
 */
final class SourceLines {
  private static final int WINDOW_LINES = 60;
  private static final int WINDOW_CHARACTERS = 3_000;

  /** A range within both limits is one span: a function reads best whole. */
  private static final int WHOLE_LINES = 120;

  private static final int WHOLE_CHARACTERS = 6_000;

  private final String text;
  private final int[] starts;

  SourceLines(String text) {
    this.text = text;
    IntStream.Builder found = IntStream.builder().add(0);
    for (int i = text.indexOf('\n'); i >= 0; i = text.indexOf('\n', i + 1)) {
      found.add(i + 1);
    }
    starts = found.add(text.length() + 1).build().toArray();
  }

  int count() {
    return starts.length - 1;
  }

  String text(int from, int to) {
    return from >= to ? "" : text.substring(starts[from], starts[to] - 1);
  }

  String line(int index) {
    return text(index, index + 1);
  }

  int characters(int from, int to) {
    return starts[to] - starts[from];
  }

  /** The range without blank lines at its ends: one span, or windows if it is long. */
  List<Span> spans(int from, int to, @Nullable String symbol, List<String> defines) {
    int start = firstFilled(from, to);
    int end = lastFilled(start, to);
    if (start < end && end - start <= WHOLE_LINES && characters(start, end) <= WHOLE_CHARACTERS) {
      return List.of(new Span(start + 1, end, symbol, defines, text(start, end)));
    }
    return windows(start, end, symbol, defines);
  }

  /** Windows that do not overlap. Only the first is said to define anything. */
  List<Span> windows(int from, int to, @Nullable String symbol, List<String> defines) {
    List<Span> spans = new ArrayList<>();
    for (int start = firstFilled(from, to); start < to; ) {
      int end = windowEnd(start, to);
      int last = lastFilled(start, end);
      for (String piece : pieces(text(start, last))) {
        spans.add(new Span(start + 1, last, symbol, spans.isEmpty() ? defines : List.of(), piece));
      }
      start = firstFilled(end, to);
    }
    return spans;
  }

  /** Ends at a blank line where one lies in the window's second half. */
  private int windowEnd(int start, int to) {
    int end = start + 1;
    while (end < to
        && end - start < WINDOW_LINES
        && characters(start, end + 1) <= WINDOW_CHARACTERS) {
      end++;
    }
    for (int gap = end; end < to && gap > (start + end) / 2; gap--) {
      if (line(gap).isBlank()) {
        return gap;
      }
    }
    return end;
  }

  /** Cuts a minified line, between words if it has any. */
  private static List<String> pieces(String line) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    while (line.length() - start > WINDOW_CHARACTERS) {
      int most = start + WINDOW_CHARACTERS;
      int end = most;
      while (end > most - 100 && Character.isJavaIdentifierPart(line.charAt(end - 1))) {
        end--;
      }
      end = Texts.boundary(line, end);
      pieces.add(line.substring(start, end));
      start = end;
    }
    pieces.add(line.substring(start));
    pieces.removeIf(String::isBlank);
    return pieces;
  }

  private int firstFilled(int from, int to) {
    int start = from;
    while (start < to && line(start).isBlank()) {
      start++;
    }
    return start;
  }

  private int lastFilled(int from, int to) {
    int end = to;
    while (end > from && line(end - 1).isBlank()) {
      end--;
    }
    return end;
  }
}
