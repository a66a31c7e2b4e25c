package dev.recollect.feature.search.knowledge;

import dev.recollect.base.model.Note;
import dev.recollect.base.model.SourceType;
import dev.recollect.component.index.Filter;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.ranking.Query;
import dev.recollect.feature.ranking.Ranker;
import dev.recollect.feature.ranking.ScoredCandidate;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.hit.HitFactory;
import dev.recollect.feature.search.hit.NoteRules;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * Ranks the notes of some knowledge projects alone, as a search of every source would rank them.
 */
public final class NoteSearch {
  private static final int MOST_CANDIDATES = 50_000;

  public record Found(Note note, Hit hit) {}

  private final StoreAccess access;
  private final NoteRules rules;
  private final Filter filter;

  public NoteSearch(StoreAccess access, List<ProjectFolder> projectFolders, Filter filter) {
    this.access = access;
    this.rules = new NoteRules(access);
    this.filter = rules.within(filter, projectFolders, false);
  }

  /**
   * The best notes for some words, or for no words the newest. {@code fit} multiplies a note's
   * score, and 0 drops it; an {@code exhaustive} search looks further for as long as too few are
   * left.
   */
  public List<Found> best(
      String words, int wanted, ToDoubleFunction<Note> fit, boolean exhaustive) {
    Storage storage = access.storage();
    Query query = Query.of(words, access.caller().environment());
    HitFactory hits = new HitFactory(storage, access.caller(), rules);
    if (words.isBlank()) {
      return storage.index().newest(Set.of(SourceType.NOTE), filter, MOST_CANDIDATES).stream()
          .flatMap(id -> storage.archive().get(id).stream())
          .filter(stored -> fit.applyAsDouble((Note) stored.item()) > 0)
          .limit(wanted)
          .map(stored -> new Found((Note) stored.item(), hits.brief(stored)))
          .toList();
    }
    Ranker ranker = Ranker.of(storage, access.settings());
    List<ScoredCandidate> ranked = ranker.rank(query, Set.of(SourceType.NOTE), filter, wanted);
    List<ScoredCandidate> kept = rules.weigh(ranked, wanted, fit);
    if (exhaustive && kept.size() < Math.min(wanted, ranked.size())) {
      kept =
          rules.weigh(
              ranker.rank(query, Set.of(SourceType.NOTE), filter, MOST_CANDIDATES / 4),
              wanted,
              fit);
    }
    return kept.stream()
        .limit(wanted)
        .flatMap(
            scored ->
                rules.stored(scored.candidate.id()).stream()
                    .map(
                        stored ->
                            new Found(
                                (Note) stored.item(),
                                hits.brief(
                                    stored,
                                    hits.links.of(stored),
                                    HitFactory.Match.of(scored.focus, scored.score(), List.of())))))
        .toList();
  }
}
