package dev.recollect.recall;

import dev.recollect.embed.Calibration;
import dev.recollect.index.Candidate;
import dev.recollect.index.Field;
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
final class Scored {
  static final Comparator<Scored> BEST_FIRST =
      Comparator.comparingDouble(Scored::score)
          .reversed()
          .thenComparingLong(scored -> scored.candidate.id().hash());

  final Candidate candidate;

  /** For each query term, how strongly the candidate has it, from 0 to 1. */
  final double[] matches;

  /** The share of the query's weight that it matches, from 0 to 1. */
  final double coverage;

  /** By meaning: 0 is unrelated, 1 a paraphrase. Empty while it has no vector. */
  final OptionalDouble similarity;

  /** The query's terms, weighed for the candidate's source. */
  final Focus focus;

  /** Whether it is a short note that someone wrote down, and so says each word only once. */
  boolean isWrittenDown;

  private final @Nullable Calibration calibration;
  private final List<Factor> factors = new ArrayList<>(6);
  private double score;

  Scored(
      Candidate candidate,
      double[] matches,
      double coverage,
      Focus focus,
      @Nullable Calibration calibration) {
    this.coverage = coverage;
    this.focus = focus;
    this.calibration = calibration;
    this.similarity = calibrated(candidate.cosine());
    this.candidate = candidate;
    this.matches = matches;
  }

  /** The similarity of one of its passages, by the hash of that. */
  OptionalDouble similarityOf(long passage) {
    return calibrated(candidate.cosineOf(passage));
  }

  /** The share of the query's weight whose terms it has at all, from 0 to 1. */
  double presence() {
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

  double score() {
    return score;
  }

  List<Factor> factors() {
    return List.copyOf(factors);
  }

  void add(String name, double amount) {
    if (amount != 0) {
      score += amount;
      factors.add(new Factor(name, Factor.Effect.ADDS, amount));
    }
  }

  void multiply(String name, double factor) {
    if (factor != 1) {
      score *= factor;
      factors.add(new Factor(name, Factor.Effect.MULTIPLIES, factor));
    }
  }

  void noteDrop(String reason, int places) {
    factors.add(new Factor(reason, Factor.Effect.DROPS, places));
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
  boolean matchesMoreThan(Scored other) {
    return IntStream.range(0, matches.length)
        .anyMatch(term -> matches[term] > 0 && other.matches[term] == 0);
  }
}
