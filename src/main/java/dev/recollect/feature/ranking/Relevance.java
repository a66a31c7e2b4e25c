package dev.recollect.feature.ranking;

import dev.recollect.component.embed.Calibration;
import dev.recollect.component.index.Candidate;
import dev.recollect.component.index.CandidateSet;
import dev.recollect.component.index.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Scores one source's candidates by words (BM25F) and by meaning (cosine), each scaled to the
 * source's best.
 */
final class Relevance {
  private static final int RRF_OFFSET = 60;

  /** Without a shared word, a lower similarity than this is noise. */
  private static final double WEAKEST_SIMILARITY = 0.25;

  /**
   * When even the nearest vector is hardly nearer than a typical one, it is not scaled up to full
   * strength.
   */
  private static final double LEAST_SPREAD = 0.35;

  /**
   * Added to every source, so that in one of three notes a word that two have still counts as rare.
   */
  private static final double IMAGINED_DOCUMENTS = 20;

  /**
   * A long report repeats the words that it is about, but ten times is not ten times as much (0.016
   * of nDCG@10, by words alone).
   */
  private static final double REPEATS_POWER = 0.8;

  private final CandidateSet evidence;
  private final double[] rarity;
  private final double totalRarity;
  private final double typicalSimilarity;
  private final List<ScoredCandidate> scored = new ArrayList<>();
  private double bestCoverage;
  private double bestSimilarity;

  Relevance(
      Query query, CandidateSet evidence, SourceRules rules, @Nullable Calibration calibration) {
    this.evidence = evidence;
    this.rarity =
        evidence.documentFrequency().stream()
            .limit(query.terms().size())
            .mapToDouble(
                frequency ->
                    Math.log(
                        1
                            + (Math.max(0, evidence.documents() - frequency) + IMAGINED_DOCUMENTS)
                                / (frequency + 0.5)))
            .toArray();
    List<Integer> repeats = query.repeats();
    Arrays.setAll(rarity, term -> rarity[term] * Math.pow(repeats.get(term), REPEATS_POWER));
    this.totalRarity = Math.max(1e-9, Arrays.stream(rarity).sum());
    // In a source of a few items the typical one is the match itself, so a small sample counts for
    // little.
    double trust = evidence.documents() / (evidence.documents() + 8.0);
    this.typicalSimilarity =
        calibration == null || evidence.typicalCosine().isEmpty()
            ? 0
            : trust * calibration.similarity(evidence.typicalCosine().getAsDouble());
    WeightedTerms focus = WeightedTerms.of(query.terms(), rarity);
    Map<Field, Double> weights = rules.fieldWeights();
    for (Candidate candidate : evidence.candidates()) {
      double[] matches = matchesOf(candidate, weights, rules.saturation());
      ScoredCandidate next =
          new ScoredCandidate(candidate, matches, coverage(matches), focus, calibration);
      OptionalDouble similarity = next.similarity;
      if (next.coverage > 0 || similarity.orElse(0) >= WEAKEST_SIMILARITY) {
        scored.add(next);
        bestCoverage = Math.max(bestCoverage, next.coverage);
        bestSimilarity = Math.max(bestSimilarity, similarity.orElse(0));
      }
    }
  }

  List<ScoredCandidate> scored() {
    return scored;
  }

  /** The candidates of each conversation or file, best first. */
  Collection<List<ScoredCandidate>> byGroup() {
    return scored.stream()
        .sorted(ScoredCandidate.BEST_FIRST)
        .collect(Collectors.groupingBy(one -> one.candidate.group()))
        .values();
  }

  /** The share of the query's weight that the best candidate has; comparable between sources. */
  double bestCoverage() {
    return bestCoverage;
  }

  /** The nearest candidate's similarity; comparable between sources. */
  double bestSimilarity() {
    return bestSimilarity;
  }

  /**
   * The word score of each term's best match in a group, so that repeating a word gains it nothing.
   */
  double ofWordsAnywhereIn(List<ScoredCandidate> group) {
    double[] best = new double[rarity.length];
    group.forEach(one -> Arrays.setAll(best, term -> Math.max(best[term], one.matches[term])));
    return ofWords(best);
  }

  /** The word score of these matches, where the best candidate's is 1. */
  private double ofWords(double[] matches) {
    return bestCoverage == 0 ? 0 : coverage(matches) / bestCoverage;
  }

  void fuseScores(double wordShare) {
    for (ScoredCandidate one : scored) {
      if (one.similarity.isEmpty()) {
        // Text that waits for its vector is not marked down for that.
        one.add("words", ofWords(one.matches));
      } else {
        one.add("words", wordShare * ofWords(one.matches));
        one.add(
            "meaning",
            (1 - wordShare)
                * closeness(one)
                / Math.max(LEAST_SPREAD, bestSimilarity - typicalSimilarity));
      }
    }
    scored.removeIf(one -> one.score() == 0);
  }

  /** Reciprocal rank fusion, scaled so that first place in both lists gives 1. */
  void fuseRanks() {
    addRanks("rank by words", one -> one.coverage);
    addRanks("rank by meaning", this::closeness);
    scored.removeIf(one -> one.score() == 0);
  }

  private void addRanks(String name, ToDoubleFunction<ScoredCandidate> measure) {
    List<ScoredCandidate> order =
        scored.stream()
            .filter(one -> measure.applyAsDouble(one) > 0)
            .sorted(Comparator.comparingDouble(measure).reversed())
            .toList();
    for (int i = 0; i < order.size(); i++) {
      order.get(i).add(name, 0.5 * (RRF_OFFSET + 1) / (RRF_OFFSET + 1 + i));
    }
  }

  private double[] matchesOf(
      Candidate candidate, Map<Field, Double> weights, SourceRules.Saturation saturation) {
    double[] matches = new double[rarity.length];
    weights.forEach(
        (field, weight) -> {
          double relativeLength =
              candidate.length(field) / evidence.averageLength().getOrDefault(field, 1.0);
          double perOccurrence = weight / (1 - saturation.b() + saturation.b() * relativeLength);
          for (int term = 0; term < matches.length; term++) {
            matches[term] += perOccurrence * candidate.count(term, field);
          }
        });
    Arrays.setAll(matches, term -> matches[term] / (saturation.k1() + matches[term]));
    return matches;
  }

  private double coverage(double[] matches) {
    double sum = 0;
    for (int term = 0; term < matches.length; term++) {
      sum += rarity[term] * matches[term];
    }
    return sum / totalRarity;
  }

  private double closeness(ScoredCandidate one) {
    return Math.max(0, one.similarity.orElse(typicalSimilarity) - typicalSimilarity);
  }
}
