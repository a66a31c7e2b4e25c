package dev.recollect.feature.knowledge.rules;

import java.util.List;
import java.util.Set;

/**
 * How trust in a finding falls with age. The numbers are phren's, so that a store behaves as its
 * owner set it up.
 *
 * @param curve the confidence at 30, 60, 90 and 120 days
 */
public record TrustDecay(int ttlDays, double leastToInject, List<Double> curve) {
  private static final int STEP_DAYS = 30;
  private static final double SLOWER_WHEN_USEFUL = 3;
  private static final double FLOOR_OF_DECISIONS = 0.6;
  private static final Set<String> LASTING =
      Set.of("decision", "architecture", "tradeoff", WorkingRule.TAG);

  /** From 0 to 1. */
  public double confidence(String tag, double days, boolean useful) {
    double steps = Math.clamp(aged(days, useful) / STEP_DAYS - 1, 0, curve.size() - 1.0);
    int below = (int) steps;
    double byAge =
        curve.get(below)
            + (steps - below)
                * (curve.get(Math.min(below + 1, curve.size() - 1)) - curve.get(below));
    double byTag =
        switch (tag) {
          case "workaround" -> 0.85;
          case "bug" -> 0.8;
          case "context" -> 0.75;
          default -> 1;
        };
    return Math.clamp(byAge * byTag, LASTING.contains(tag) ? FLOOR_OF_DECISIONS : 0, 1);
  }

  public boolean isPastItsAge(String tag, double days, boolean useful) {
    int longest =
        switch (tag) {
          case "pattern", "pitfall" -> Math.max(365, ttlDays);
          case "workaround" -> 60;
          case "bug", "context" -> 30;
          default -> ttlDays;
        };
    return !LASTING.contains(tag) && aged(days, useful) > longest;
  }

  private static double aged(double days, boolean useful) {
    return useful ? days / SLOWER_WHEN_USEFUL : days;
  }
}
