package dev.recollect.feature.ranking;

import dev.recollect.base.model.SourceType;
import dev.recollect.component.index.Field;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What is particular to the ranking of one source. */
sealed interface SourceRules permits TurnRules, CodeRules, PlainRules {
  /**
   * BM25's constants: how soon repeats stop counting, and how much length counts against a text.
   */
  record Saturation(double k1, double b) {}

  Map<Field, Double> fieldWeights();

  Saturation saturation();

  /** The share of a score that comes from words; meaning gives the rest. */
  double wordShare(Query query);

  /**
   * Terms to look up beyond the query's own. They follow those in the probe, and are left out of
   * BM25.
   */
  default List<String> extraTerms(Query query) {
    return List.of();
  }

  /** Adjusts the scores that words and meaning gave. */
  default void adjust(Query query, Relevance relevance) {}

  /** Lowers each member of a group after its best, so that one group does not fill the list. */
  static void thinOut(List<ScoredCandidate> group, String name, double factor) {
    List<ScoredCandidate> order = group.stream().sorted(ScoredCandidate.BEST_FIRST).toList();
    IntStream.range(1, order.size())
        .forEach(place -> order.get(place).multiply(name, Math.pow(factor, place)));
  }

  static SourceRules of(SourceType type, Query query) {
    return switch (type) {
      case AGENT_TURN -> new TurnRules(query.userOnly());
      case CODE -> new CodeRules();
      case COMMIT, NOTE, ISSUE -> new PlainRules();
    };
  }
}
