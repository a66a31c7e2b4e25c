package dev.recollect.feature.search;

import dev.recollect.base.model.Commit;
import dev.recollect.base.model.Item;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.feature.provenance.Outcome;
import dev.recollect.feature.provenance.TurnOutcome;
import dev.recollect.feature.ranking.Query;
import dev.recollect.feature.ranking.ScoredCandidate;
import dev.recollect.feature.search.hit.HitFactory;
import dev.recollect.feature.search.quote.SmallTalk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The last steps of ranking, which need the items themselves and so are taken for the best few
 * only.
 */
final class Shortlist {
  private static final double QUOTED_PHRASE = 1.5;

  /** Enough to settle a near tie, too little to outrank a better match. */
  private static final double SHIPPED = 1.15;

  private static final double SAME_QUESTION = 0.8;

  /**
   * A bare question gives way only to hits that match comparably, or a good answer would vanish.
   */
  private static final double COMPARABLE = 0.55;

  /** An answer this long is work too, though no tool was used. */
  private static final int EXPLANATION = 400;

  /** A hit that made the list, with those that it stands for. */
  record Entry(
      ScoredCandidate scored, Stored stored, TurnOutcome turnOutcome, List<ItemId> folded) {}

  private final HitFactory hits;
  private final int workPenalty;
  private final Map<ItemId, Set<String>> questionTerms = new HashMap<>();

  Shortlist(HitFactory hits, int workPenalty) {
    this.hits = hits;
    this.workPenalty = workPenalty;
  }

  List<Entry> of(Query query, List<ScoredCandidate> ranked, int wanted) {
    int pageSize =
        query.phrases().isEmpty() ? wanted + Math.min(workPenalty, 20) : Math.max(40, 2 * wanted);
    List<Entry> chosen = new ArrayList<>();
    for (int from = 0; from < ranked.size() && chosen.size() < wanted; from += pageSize) {
      List<Entry> page =
          read(query, ranked.subList(from, Math.min(ranked.size(), from + pageSize)));
      putWorkFirst(page);
      page.forEach(entry -> addOrFold(entry, chosen, wanted));
    }
    return chosen;
  }

  private List<Entry> read(Query query, List<ScoredCandidate> page) {
    List<Entry> entries = new ArrayList<>();
    for (ScoredCandidate scored : page) {
      hits.notes
          .stored(scored.candidate.id())
          .ifPresent(
              stored -> {
                if (!query.phrases().isEmpty() && hasEveryPhrase(stored.item(), query)) {
                  scored.multiply("quoted phrase", QUOTED_PHRASE);
                }
                TurnOutcome turnOutcome = hits.links.of(stored);
                scored.multiply("shipped", turnOutcome.outcome() == Outcome.SHIPPED ? SHIPPED : 1);
                entries.add(new Entry(scored, stored, turnOutcome, new ArrayList<>()));
              });
    }
    entries.sort(Comparator.comparing(Entry::scored, ScoredCandidate.BEST_FIRST));
    return entries;
  }

  private void putWorkFirst(List<Entry> page) {
    for (int from = page.size() - 1; from >= 0; from--) {
      Entry bare = page.get(from);
      int to = from;
      for (int at = from + 1; isBare(bare) && at < page.size() && at - from <= workPenalty; at++) {
        Entry next = page.get(at);
        if (isBare(next) || next.scored().score() < COMPARABLE * bare.scored().score()) {
          break;
        }
        // Only another conversation's work is a reason to move; code and commits merely come along.
        to = next.stored().item() instanceof Turn ? at : to;
      }
      if (to > from) {
        page.add(to, page.remove(from));
        bare.scored().noteDrop("nothing was done in this turn", to - from);
      }
    }
  }

  private void addOrFold(Entry entry, List<Entry> chosen, int wanted) {
    for (int i = 0; i < chosen.size(); i++) {
      Entry above = chosen.get(i);
      if (made(above, entry) || repeats(entry, above)) {
        above.folded().add(entry.stored().id());
        return;
      }
      if (made(entry, above)) {
        // The turn says all that its commit does, and why; it takes the commit's place.
        entry.folded().add(above.stored().id());
        entry
            .scored()
            .add(
                "its commit's match", Math.max(0, above.scored().score() - entry.scored().score()));
        chosen.set(i, entry);
        return;
      }
    }
    if (chosen.size() < wanted) {
      chosen.add(entry);
    }
  }

  private static boolean made(Entry turn, Entry commit) {
    return commit.stored().item() instanceof Commit made
        && turn.turnOutcome().commits().stream().anyMatch(link -> link.sha().equals(made.sha()));
  }

  /**
   * A repeat is kept if it has a query term that the better one lacks, since it then answers
   * something else.
   */
  private boolean repeats(Entry entry, Entry above) {
    if (!(entry.stored().item() instanceof Turn turn
            && above.stored().item() instanceof Turn better)
        || entry.scored().matchesMoreThan(above.scored())
        // A warning must not vanish behind the attempt that followed it.
        || (entry.turnOutcome().outcome() == Outcome.REVERTED)
            != (above.turnOutcome().outcome() == Outcome.REVERTED)) {
      return false;
    }
    Set<String> own = termsOf(turn);
    Set<String> other = termsOf(better);
    long shared = own.stream().filter(other::contains).count();
    // "Go on" and "review this" are the same words each time, but never the same question.
    return !SmallTalk.is(List.copyOf(own))
        && shared >= SAME_QUESTION * (own.size() + other.size() - shared);
  }

  private Set<String> termsOf(Turn turn) {
    return questionTerms.computeIfAbsent(
        turn.id(),
        _ -> new HashSet<>(TextAnalyzer.terms(Texts.cut(turn.question(), Query.LONGEST))));
  }

  private static boolean isBare(Entry entry) {
    return entry.stored().item() instanceof Turn turn
        && turn.steps().isEmpty()
        && turn.answer().length() < EXPLANATION;
  }

  private static boolean hasEveryPhrase(Item item, Query query) {
    List<String> terms = new ArrayList<>();
    item.mapText(
        text -> {
          terms.addAll(TextAnalyzer.terms(text));
          return text;
        });
    return query.phrases().stream()
        .allMatch(phrase -> Collections.indexOfSubList(terms, phrase) >= 0);
  }
}
