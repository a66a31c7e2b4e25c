package dev.recollect.feature.ranking;

import dev.recollect.component.embed.Calibration;
import dev.recollect.component.index.Candidate;
import dev.recollect.component.index.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A candidate on its way through ranking. The score changes only through factors, so it can always
 * be explained.
 */
public final class ScoredCandidate {
  public static final Comparator<ScoredCandidate> BEST_FIRST =
      Comparator.comparingDouble(ScoredCandidate::score)
          .reversed()
          .thenComparingLong(scored -> scored.candidate.id().hash());

  public final Candidate candidate;

  /** For each query term, how strongly the candidate has it, from 0 to 1. */
  public final double[] matches;

  /** The share of the query's weight that it matches, from 0 to 1. */
  public final double coverage;

  /** By meaning: 0 is unrelated, 1 a paraphrase. Empty while it has no vector. */
  public final OptionalDouble similarity;

  /** The query's terms, weighed for the candidate's source. */
  public final WeightedTerms focus;

  /** Whether it is a short note that someone wrote down, and so says each word only once. */
  public boolean isWrittenDown;

  private final @Nullable Calibration calibration;
  private final List<ScoreFactor> factors = new ArrayList<>(6);
  private double score;

  ScoredCandidate(
      Candidate candidate,
      double[] matches,
      double coverage,
      WeightedTerms focus,
      @Nullable Calibration calibration) {
    this.coverage = coverage;
    this.focus = focus;
    this.calibration = calibration;
    this.similarity = calibrated(candidate.cosine());
    this.candidate = candidate;
    this.matches = matches;
  }

  /** The similarity of one of its passages, by the hash of that. */
  public OptionalDouble similarityOf(long passage) {
    return calibrated(candidate.cosineOf(passage));
  }

  /** The share of the query's weight whose terms it has at all, from 0 to 1. */
  public double presence() {
    List<String> terms = List.copyOf(focus.terms());
    return focus.weightOf(
        IntStream.range(0, matches.length)
            .filter(term -> matches[term] > 0)
            .mapToObj(terms::get)
            .toList());
  }

  private OptionalDouble calibrated(OptionalDouble cosine) {
    return calibration == null || cosine.isEmpty()
        ? OptionalDouble.empty()
        : OptionalDouble.of(calibration.similarity(cosine.getAsDouble()));
  }

  public double score() {
    return score;
  }

  public List<ScoreFactor> factors() {
    return List.copyOf(factors);
  }

  public void add(String name, double amount) {
    if (amount != 0) {
      score += amount;
      factors.add(new ScoreFactor(name, ScoreFactor.Effect.ADDS, amount));
    }
  }

  public void multiply(String name, double factor) {
    if (factor != 1) {
      score *= factor;
      factors.add(new ScoreFactor(name, ScoreFactor.Effect.MULTIPLIES, factor));
    }
  }

  public void noteDrop(String reason, int places) {
    factors.add(new ScoreFactor(reason, ScoreFactor.Effect.DROPS, places));
  }

  /** Whether the field has any of the probe's terms from {@code first} up to {@code end}. */
  boolean hasAny(int first, int end, Field field) {
    for (int term = first; term < end; term++) {
      if (candidate.count(term, field) > 0) {
        return true;
      }
    }
    return false;
  }

  /** Whether this has a query term that the other lacks. */
  public boolean matchesMoreThan(ScoredCandidate other) {
    return IntStream.range(0, matches.length)
        .anyMatch(term -> matches[term] > 0 && other.matches[term] == 0);
  }
}
