package dev.recollect.feature.ranking;

import dev.recollect.component.index.Field;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Ranks a turn with its surroundings: "yes, do that" is about whatever came before it. Each figure
 * in a comment is the hit@1 that the labelled conversations lose without that signal.
 */
record TurnRules(boolean userOnly) implements SourceRules {
  /** A question is often answered, or acted on, in the turn after the one that names it (0.011). */
  private static final double TURN_BEFORE = 0.25;

  private static final double WORD_SHARE = 0.57;

  @Override
  public Map<Field, Double> fieldWeights() {
    // Command output and reports repeat themselves, and mention much in passing.
    return userOnly
        ? Map.of(Field.TITLE, 1.0)
        : Map.of(Field.TITLE, 1.0, Field.BODY, 1.0, Field.DETAIL, 0.15, Field.PATH, 0.5);
  }

  /** One mention says that a turn is about something, and a long turn is no less about it. */
  @Override
  public Saturation saturation() {
    return new Saturation(0.8, 0.4);
  }

  @Override
  public double wordShare(Query query) {
    return query.isSymbol() ? 0.8 : WORD_SHARE;
  }

  @Override
  public void adjust(Query query, Relevance relevance) {
    for (List<ScoredCandidate> turns : relevance.byGroup()) {
      Map<Integer, Double> own =
          turns.stream()
              .collect(
                  Collectors.toMap(
                      turn -> turn.candidate.position(), ScoredCandidate::score, Math::max));
      double strongest = turns.getFirst().score();
      for (ScoredCandidate turn : turns) {
        // Context lifts a turn in step with its own match, so it never outranks its cause by
        // borrowing.
        double claim = Math.sqrt(turn.score() / strongest);
        int position = turn.candidate.position();
        turn.add("turn before", claim * TURN_BEFORE * own.getOrDefault(position - 1, 0.0));
      }
    }
  }
}
