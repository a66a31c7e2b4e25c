package dev.recollect.feature.search;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.feature.indexing.document.Passages;
import dev.recollect.feature.ranking.ScoredCandidate;
import dev.recollect.feature.search.hit.HitFactory;
import dev.recollect.feature.search.quote.TurnPassages;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Reads the best turns of one search. A long turn has several subjects, so the index can tell only
 * that the query's words are somewhere in it; reading tells whether they stand together.
 */
final class PassageReranker {
  /** Reading twenty finds no more answers. */
  private static final int TURNS = 10;

  private final Function<ItemId, Optional<Stored>> items;
  private final boolean userOnly;
  private final Map<ItemId, TurnPassages> read = new HashMap<>();
  private final Map<ItemId, Double> turnOdds = new HashMap<>();

  PassageReranker(Function<ItemId, Optional<Stored>> items, boolean userOnly) {
    this.items = items;
    this.userOnly = userOnly;
  }

  /** The best turns trade scores among themselves, so their place beside other sources holds. */
  List<ScoredCandidate> reorder(List<ScoredCandidate> ranked) {
    List<ScoredCandidate> turns =
        ranked.stream()
            .filter(scored -> scored.candidate.id().type() == SourceType.AGENT_TURN)
            .toList();
    double usual =
        turns.stream()
            .limit(TURNS)
            .flatMapToDouble(turn -> turn.similarity.stream())
            .average()
            .orElse(0);
    for (ScoredCandidate turn : turns) {
      turnOdds.put(
          turn.candidate.id(),
          TurnPassages.TURN * turn.score() / turns.getFirst().score()
              + TurnPassages.MEANING * turn.similarity.orElse(usual));
    }
    List<Double> scores = turns.stream().limit(TURNS).map(ScoredCandidate::score).toList();
    Map<ScoredCandidate, Double> odds = new HashMap<>();
    turns.stream()
        .limit(TURNS)
        .forEach(
            turn -> odds.put(turn, oddsOf(turn) + of(turn).map(TurnPassages::odds).orElse(0.0)));
    List<ScoredCandidate> order =
        turns.stream()
            .limit(TURNS)
            .sorted(Comparator.comparingDouble(turn -> -odds.getOrDefault(turn, 0.0)))
            .toList();
    for (int i = 0; i < order.size(); i++) {
      order.get(i).multiply("its best passage", scores.get(i) / order.get(i).score());
    }
    return ranked.stream().sorted(ScoredCandidate.BEST_FIRST).toList();
  }

  /** How a hit came to be shown, with the passages to quote if it is a turn. */
  HitFactory.Match matchOf(Shortlist.Entry entry, double score, boolean explain) {
    ScoredCandidate scored = entry.scored();
    return new HitFactory.Match(
        scored.focus,
        of(scored).map(reading -> reading.quotes(oddsOf(scored))).orElse(List.of()),
        score,
        List.copyOf(entry.folded()),
        explain ? scored.factors() : List.of());
  }

  /** Empty for what is not a turn. */
  private Optional<TurnPassages> of(ScoredCandidate scored) {
    return items
        .apply(scored.candidate.id())
        .map(Stored::item)
        .filter(Turn.class::isInstance)
        .map(Turn.class::cast)
        .map(
            turn ->
                read.computeIfAbsent(
                    turn.id(),
                    _ ->
                        new TurnPassages(turn, scored.focus, distancesIn(turn, scored), userOnly)));
  }

  private double oddsOf(ScoredCandidate turn) {
    return turnOdds.getOrDefault(turn.candidate.id(), 0.0);
  }

  private static Map<String, Double> distancesIn(Turn turn, ScoredCandidate scored) {
    Map<String, Double> distances = new HashMap<>();
    scored.similarity.ifPresent(
        nearest ->
            Passages.of(turn)
                .forEach(
                    text ->
                        scored
                            .similarityOf(Passages.hashOf(text))
                            .ifPresent(similarity -> distances.put(text, similarity - nearest))));
    return distances;
  }
}
