package dev.recollect.feature.ranking;

import dev.recollect.base.util.Texts;
import dev.recollect.component.index.TextAnalyzer;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a reader is looking for in a text.
 *
 * @param weights each term's share of the whole, which is 1, in the order of the text
 * @param pairs the terms that stand side by side, joined by a space
 */
public record WeightedTerms(Map<String, Double> weights, Set<String> pairs) {
  public static final WeightedTerms NONE = new WeightedTerms(Map.of(), Set.of());

  /** Takes the terms in the order of the text, and their weights on any scale. */
  static WeightedTerms of(List<String> terms, double[] rarity) {
    double total = Math.max(1e-9, Arrays.stream(rarity).sum());
    Map<String, Double> weights = new LinkedHashMap<>();
    Set<String> pairs = new HashSet<>();
    for (int i = 0; i < terms.size(); i++) {
      weights.put(terms.get(i), rarity[i] / total);
      if (i > 0) {
        pairs.add(terms.get(i - 1) + " " + terms.get(i));
      }
    }
    return new WeightedTerms(weights, pairs);
  }

  /** For a text that was not searched for, so that the rarity of its words is not known. */
  public static WeightedTerms of(String text) {
    List<String> terms = TextAnalyzer.queryTerms(Texts.cut(text, Query.LONGEST));
    return of(terms, terms.stream().mapToDouble(_ -> 1).toArray());
  }

  public Set<String> terms() {
    return weights.keySet();
  }

  public double weightOf(Collection<String> some) {
    return some.stream().mapToDouble(term -> weights.getOrDefault(term, 0.0)).sum();
  }
}
