package dev.recollect.feature.search;

import dev.recollect.base.config.Options;
import dev.recollect.base.config.TeamOptions;
import dev.recollect.base.model.CodeChunk;
import dev.recollect.base.model.Commit;
import dev.recollect.base.model.Item;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.index.Filter;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.ranking.Query;
import dev.recollect.feature.ranking.Ranker;
import dev.recollect.feature.ranking.ScoredCandidate;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.hit.HitFactory;
import dev.recollect.feature.search.hit.NoteRules;
import dev.recollect.feature.search.quote.SmallTalk;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Decides what a prompt is worth being reminded of, which is usually nothing.
 *
 * <p>A search's scores are relative to its best hit, so they cannot say whether that hit is any
 * good. This judges by absolute evidence: nearness in meaning, on the scale measured for the model
 * in use, and the share of the prompt's rare words that are matched. The constants were chosen on
 * real questions and on duplicate bug reports; docs/reference/rules.md has the figures.
 */
public final class PromptSearch {
  private static final int MOST = 3;
  private static final int JUDGED = 10;

  /** A long paste says what it is about within this, and the rest would only dilute it. */
  private static final int LONGEST_PROMPT = 4000;

  private static final int FEWEST_SHARED_TERMS = 3;

  /** A value for a typed question and one for a pasted report, with a slope between the two. */
  private record ByLength(double question, double report) {
    private static final int QUESTION_TERMS = 12;
    private static final int REPORT_TERMS = 24;

    double at(int terms) {
      double share = (double) (terms - QUESTION_TERMS) / (REPORT_TERMS - QUESTION_TERMS);
      return question + Math.clamp(share, 0, 1) * (report - question);
    }
  }

  /** A report resembles every report of its kind, so it must match better than a question. */
  private static final ByLength ENOUGH_WITH_MEANING = new ByLength(1.6, 1.75);

  /** Some long turn has a good part of any few words. */
  private static final ByLength ENOUGH_BY_WORDS = new ByLength(0.48, 0.28);

  private static final ByLength TELLING_TERMS = new ByLength(5, 8);

  /** A word of a finding counts as much as one that a turn has twice. */
  private static final double WRITTEN_DOWN = 0.7;

  /** Once one memory is worth speaking for, others may be this much weaker than the threshold. */
  private static final double COMPANION = 0.8;

  private static final Set<SourceType> TYPES =
      EnumSet.of(SourceType.AGENT_TURN, SourceType.NOTE, SourceType.ISSUE);

  private final Storage storage;

  public PromptSearch(Storage storage) {
    this.storage = storage;
  }

  /** The same prompt gives the same hits, whatever has been shown already. */
  public List<Hit> of(
      Caller caller, IndexRefresher.Here here, OpenConversations.Open own, String prompt) {
    Query typed = Query.of(Texts.cut(prompt, LONGEST_PROMPT), caller.environment());
    if (SmallTalk.is(typed.terms())) {
      return List.of();
    }
    Query query = typed.spelledAs(storage.index());
    Optional<Project> project = Optional.ofNullable(here.project());
    Filter filter =
        SearchFilters.of(SearchRequest.of(""), caller)
            .filter(project, here, own.addTo(Set.of()), caller);
    HitFactory hits = new HitFactory(storage, caller);
    List<ScoredCandidate> ranked =
        hits.notes.weigh(
            own.without(
                Ranker.of(storage, caller.settings())
                    .rank(query, TYPES, hits.notes.filters(filter, project), MOST)),
            MOST,
            _ -> 1);
    List<ScoredCandidate> offered =
        ranked.stream()
            .limit(JUDGED)
            .filter(scored -> strength(scored) >= COMPANION)
            .filter(
                scored ->
                    hits.notes
                        .stored(scored.candidate.id())
                        .filter(stored -> isOffered(stored.item(), caller, hits.notes))
                        .isPresent())
            .toList();
    PassageReranker reranker = new PassageReranker(hits.notes::stored, false);
    List<Hit> alike =
        offered.stream().noneMatch(scored -> strength(scored) >= 1)
            ? List.of()
            : new Shortlist(hits, caller.settings().get(Options.WORK_PENALTY))
                .of(query, reranker.reorder(offered), MOST).stream()
                    .map(
                        entry ->
                            hits.brief(
                                entry.stored(),
                                entry.turnOutcome(),
                                reranker.matchOf(entry, strength(entry.scored()), false)))
                    .toList();
    return new KnownFixes(storage.archive(), hits, own).before(alike, query, filter, MOST, false);
  }

  public void rehearse(Caller caller, IndexRefresher.Here here) {
    List<Hit> _ =
        of(
            caller,
            here,
            OpenConversations.Open.NONE,
            "The server returns a timeout error when the database is slow");
  }

  /** 1 is just enough to speak. */
  private static double strength(ScoredCandidate scored) {
    long shared = Arrays.stream(scored.matches).filter(match -> match > 0).count();
    if (shared < FEWEST_SHARED_TERMS) {
      return 0;
    }
    int terms = scored.matches.length;
    boolean restatesAnIssue = shared == terms && scored.candidate.id().type() == SourceType.ISSUE;
    double coverage =
        Math.max(
            scored.coverage,
            scored.isWrittenDown || restatesAnIssue ? WRITTEN_DOWN * scored.presence() : 0);
    return scored.similarity.isPresent()
        ? (scored.similarity.getAsDouble() + 2 * coverage * Math.min(1, shared / 5.0))
            / ENOUGH_WITH_MEANING.at(terms)
        : coverage * Math.min(1, shared / TELLING_TERMS.at(terms)) / ENOUGH_BY_WORDS.at(terms);
  }

  private static boolean isOffered(Item item, Caller caller, NoteRules notes) {
    return switch (item) {
      case Turn turn -> !turn.answer().isBlank() || !turn.steps().isEmpty();
      case SolvedIssue issue ->
          issue.supersededBy() == null
              && (issue.copy() == null
                  || !issue.copy().fromStranger()
                  || caller.settings().get(TeamOptions.INJECT_PUBLIC));
      // A skill may be waiting for approval, and a plan may be any project's.
      case Note note ->
          note.kind() != Note.Kind.SKILL
              && note.kind() != Note.Kind.PLAN
              && notes.trustIn(note).injectable();
      case CodeChunk _, Commit _ -> false;
    };
  }
}
