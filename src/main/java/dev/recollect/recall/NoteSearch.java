package dev.recollect.recall;

import dev.recollect.index.Filter;
import dev.recollect.ingest.Memory;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Note;
import dev.recollect.model.SourceType;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * Ranks the notes of some knowledge projects alone, as a search of every source would rank them.
 */
public final class NoteSearch {
  private static final int MOST_CANDIDATES = 50_000;

  public record Found(Note note, Hit hit) {}

  private final View view;
  private final NoteRules rules;
  private final Filter filter;

  public NoteSearch(View view, List<Shelf> shelves, Filter filter) {
    this.view = view;
    this.rules = new NoteRules(view);
    this.filter = rules.within(filter, shelves, false);
  }

  /**
   * The best notes for some words, or for no words the newest. {@code fit} multiplies a note's
   * score, and 0 drops it; an {@code exhaustive} search looks further for as long as too few are
   * left.
   */
  public List<Found> best(
      String words, int wanted, ToDoubleFunction<Note> fit, boolean exhaustive) {
    Memory memory = view.memory();
    Query query = Query.of(words, view.caller().environment());
    Hits hits = new Hits(memory, view.caller(), rules);
    if (words.isBlank()) {
      return memory.index().newest(Set.of(SourceType.NOTE), filter, MOST_CANDIDATES).stream()
          .flatMap(id -> memory.archive().get(id).stream())
          .filter(stored -> fit.applyAsDouble((Note) stored.item()) > 0)
          .limit(wanted)
          .map(stored -> new Found((Note) stored.item(), hits.brief(stored)))
          .toList();
    }
    Ranker ranker = Ranker.of(memory, view.settings());
    List<Scored> ranked = ranker.rank(query, Set.of(SourceType.NOTE), filter, wanted);
    List<Scored> kept = rules.weigh(ranked, wanted, fit);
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
                                    Hits.Match.of(scored.focus, scored.score(), List.of())))))
        .toList();
  }
}
