package dev.recollect.feature.ranking;

import dev.recollect.base.config.Settings;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.SourceType;
import dev.recollect.component.index.Filter;
import dev.recollect.feature.indexing.Storage;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Ranks solved issues alone, as a search of every source would rank them. */
public final class IssueRanking {
  /** {@code similarity} is from 0 to 1, and depends on the query and this entry alone. */
  public record Match(SolvedIssue issue, double similarity) {}

  private IssueRanking() {}

  public static List<Match> best(
      Storage storage, Settings settings, String text, Filter filter, int wanted) {
    return Ranker.of(storage, settings)
        .rank(Query.of(text, settings.environment()), Set.of(SourceType.ISSUE), filter, wanted)
        .stream()
        .limit(wanted)
        .flatMap(
            scored ->
                storage.archive().get(scored.candidate.id()).stream()
                    .map(stored -> new Match((SolvedIssue) stored.item(), similarity(scored))))
        .toList();
  }

  /** The cosine, or without a vector the share of the query's terms that it has. */
  private static double similarity(ScoredCandidate scored) {
    double share = Arrays.stream(scored.matches).map(Math::signum).average().orElse(0);
    return Math.round(Math.clamp(scored.candidate.cosine().orElse(share), 0, 1) * 1e4) / 1e4;
  }
}
