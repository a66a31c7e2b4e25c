package dev.recollect.feature.search.quote;

import dev.recollect.base.util.Texts;
import dev.recollect.component.index.TextAnalyzer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The part of a text that best matches some terms.
 *
 * @param matched the terms that it holds
 */
public record Excerpt(String text, Set<String> matched) {
  /** A match is shown after a little of what leads up to it. */
  private static final int LEAD_IN = 120;

  private record Occurrence(String term, int start, int end) {}

  public static Excerpt of(String whole, Set<String> terms, int length) {
    List<Occurrence> found = new ArrayList<>();
    if (!terms.isEmpty()) {
      TextAnalyzer.scan(
          whole,
          (term, start, end) -> {
            if (terms.contains(term)) {
              found.add(new Occurrence(term, start, end));
            }
          });
    }
    List<Occurrence> best = densest(found, length * 3 / 4);
    Set<String> matched = best.stream().map(Occurrence::term).collect(Collectors.toSet());
    if (best.isEmpty() || best.getLast().end() < length - 1) {
      return new Excerpt(Texts.cut(whole.stripTrailing(), length), matched);
    }
    int first = best.getFirst().start();
    int start =
        naturalStart(
            whole,
            Math.max(0, Math.max(first - LEAD_IN, best.getLast().end() - length + 2)),
            first);
    return new Excerpt(
        Texts.cut(
            (start > 0 ? "…" : "")
                + whole
                    .substring(start, Math.min(whole.length(), start + length + 2))
                    .stripTrailing(),
            length),
        matched);
  }

  /**
   * The window with the most distinct terms, where one that is rare in this text counts for more.
   */
  private static List<Occurrence> densest(List<Occurrence> found, int width) {
    Map<String, Integer> overall = new HashMap<>();
    found.forEach(occurrence -> overall.merge(occurrence.term(), 1, Integer::sum));
    Map<String, Integer> inWindow = new HashMap<>();
    List<Occurrence> best = List.of();
    double bestWeight = 0;
    double weight = 0;
    for (int from = 0, to = 0; to < found.size(); to++) {
      String entering = found.get(to).term();
      weight +=
          inWindow.merge(entering, 1, Integer::sum) == 1
              ? 1 + 1.0 / overall.getOrDefault(entering, 1)
              : 0;
      while (from < to
          && (found.get(to).end() - found.get(from).start() > width
              || inWindow.getOrDefault(found.get(from).term(), 0) > 1)) {
        String leaving = found.get(from++).term();
        weight -=
            inWindow.merge(leaving, -1, Integer::sum) == 0
                ? 1 + 1.0 / overall.getOrDefault(leaving, 1)
                : 0;
      }
      if (weight > bestWeight + 1e-6) {
        bestWeight = weight;
        best = found.subList(from, to + 1);
      }
    }
    return best;
  }

  /** The start of the line or sentence that holds the match, if it is near; else of a word. */
  private static int naturalStart(String text, int earliest, int match) {
    for (int at = match; at > earliest; at--) {
      if (text.charAt(at - 1) == '\n'
          || (at > 1 && text.charAt(at - 1) == ' ' && ".?!".indexOf(text.charAt(at - 2)) >= 0)) {
        return at;
      }
    }
    int space = earliest == 0 || earliest >= match ? -1 : text.indexOf(' ', earliest, match);
    return space < 0 ? Texts.boundary(text, Math.min(earliest, match)) : space + 1;
  }
}
