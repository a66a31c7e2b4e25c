package dev.recollect.feature.search;

import dev.recollect.base.model.Stored;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.index.Filter;
import dev.recollect.feature.provenance.FixFinder;
import dev.recollect.feature.ranking.Query;
import dev.recollect.feature.ranking.ScoreFactor;
import dev.recollect.feature.ranking.WeightedTerms;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.hit.HitFactory;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Puts what fixed a pasted error ahead of the hits that merely mention it. */
record KnownFixes(Archive archive, HitFactory hits, OpenConversations.Open own) {
  private static final int MOST = 2;

  List<Hit> before(List<Hit> found, Query query, Filter filter, int wanted, boolean explain) {
    // Only the index knows an item's tags, so under such a filter a fix must be among the hits.
    Predicate<Stored> allowed =
        turn ->
            filter.tags().isEmpty()
                ? passes(turn, filter)
                : found.stream().anyMatch(hit -> hit.id().equals(turn.id()));
    List<FixFinder.Known> fixes =
        new FixFinder(archive)
            .of(
                query.text(),
                allowed.and(turn -> !own.stillHolds(turn.item().group(), turn.item().time())),
                MOST);
    if (fixes.isEmpty()) {
      return found;
    }
    double score = 1 + found.stream().mapToDouble(Hit::score).max().orElse(0);
    List<ScoreFactor> factors =
        explain
            ? List.of(new ScoreFactor("fixed this error", ScoreFactor.Effect.ADDS, score))
            : List.of();
    Stream<Hit> first =
        fixes.stream()
            .map(
                known ->
                    hits.fixing(
                        known,
                        HitFactory.Match.of(WeightedTerms.of(query.text()), score, factors)));
    return Stream.concat(
            first,
            found.stream()
                .filter(
                    hit -> fixes.stream().noneMatch(known -> known.turn().id().equals(hit.id()))))
        .limit(wanted)
        .toList();
  }

  private static boolean passes(Stored turn, Filter filter) {
    Instant time = turn.item().time();
    return (filter.projects().isEmpty()
            || turn.projects().stream().anyMatch(filter.projects()::contains))
        && (filter.since() == null || !time.isBefore(filter.since()))
        && (filter.before() == null || time.isBefore(filter.before()));
  }
}
