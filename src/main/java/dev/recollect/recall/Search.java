package dev.recollect.recall;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.archive.Archive;
import dev.recollect.config.Options;
import dev.recollect.config.Settings;
import dev.recollect.index.Filter;
import dev.recollect.ingest.Freshness;
import dev.recollect.ingest.Memory;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.model.Project;
import dev.recollect.model.SourceType;
import dev.recollect.model.UsageException;
import dev.recollect.operation.Caller;
import dev.recollect.project.Catalog;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The {@code search} and {@code recall} operation. */
public final class Search {
  public static final int DEFAULT_HITS = 5;
  public static final int MOST_HITS = 200;

  /** While someone works, their last turns and files always wait for vectors. */
  private static final int FEW_PENDING = 25;

  private final Memory memory;
  private final Freshness freshness;

  private final OpenConversations open;

  public Search(Memory memory, Freshness freshness, OpenConversations open) {
    this.open = open;
    this.memory = memory;
    this.freshness = freshness;
  }

  public SearchResult search(Caller caller, SearchRequest request) {
    int wanted = requireNonNullElse(request.k(), DEFAULT_HITS);
    if (wanted < 1 || wanted > MOST_HITS) {
      throw new UsageException("k must be from 1 to %d, not %d".formatted(MOST_HITS, wanted));
    }
    // Options are checked before any waiting, so that a typo does not cost a first index.
    Criteria criteria = Criteria.of(request, caller);
    Freshness.Here here = freshness.prepareSearch(caller);
    Hits hits = new Hits(memory, caller);
    Catalog catalog = memory.projects().catalog();
    Optional<Shelf> shelf =
        Optional.ofNullable(request.repo())
            .filter(name -> Shelf.isName(name) && catalog.withName(name).isEmpty())
            .flatMap(hits.notes::shelfNamed);
    Optional<Project> scope =
        shelf.isPresent()
            ? shelf.flatMap(hits.notes::repositoryOf)
            : Scopes.resolve(request.repo(), here, catalog);
    OpenConversations.Open own = open.of(caller);
    Filter filter =
        criteria.filter(scope, here, own.addTo(memory.checkouts().hiddenFrom(here.tree())), caller);
    Query query =
        Query.of(requireNonNullElse(request.query(), ""), caller.environment())
            .ofUserOnly(criteria.userOnly())
            .spelledAs(memory.index());
    Function<SourceType, Filter> filters =
        shelf
            .map(named -> hits.notes.filters(filter, named))
            .orElseGet(() -> hits.notes.filters(filter, scope));
    List<Hit> found =
        query.text().isEmpty()
            ? newest(criteria, filters, wanted, hits)
            : best(
                query,
                criteria.types(),
                filters,
                own,
                wanted,
                hits,
                caller.settings(),
                Boolean.TRUE.equals(request.explain()));
    return new SearchResult(
        query.text(),
        shelf.map(Shelf::name).or(() -> scope.map(Project::name)).orElse(null),
        found,
        query.text().isEmpty() ? 0 : vectorsPending(),
        query.terms(),
        criteria.narrows(),
        found.isEmpty()
            && memory.index().newest(EnumSet.allOf(SourceType.class), Filter.NONE, 1).isEmpty());
  }

  private long vectorsPending() {
    // Counting takes a pass over the index, which a finished home should not pay for.
    boolean mayBePending = memory.vectors().isBusy() || !memory.home().embeds();
    long pending =
        memory.model().name().isPresent()
            ? (mayBePending ? memory.index().unembeddedCount() : 0)
            : memory.model().isLoading()
                ? memory.archive().counts().stream().mapToLong(Archive.Count::items).sum()
                : 0;
    return pending < FEW_PENDING ? 0 : pending;
  }

  private List<Hit> newest(
      Criteria criteria, Function<SourceType, Filter> filters, int wanted, Hits hits) {
    return criteria.typesForBrowsing().stream()
        .flatMap(type -> memory.index().newest(Set.of(type), filters.apply(type), wanted).stream())
        .flatMap(id -> memory.archive().get(id).stream())
        .sorted(Comparator.comparing(stored -> stored.item().time(), Comparator.reverseOrder()))
        .limit(wanted)
        .map(criteria.userOnly() ? hits::ofUser : hits::brief)
        .toList();
  }

  private List<Hit> best(
      Query query,
      Set<SourceType> types,
      Function<SourceType, Filter> filters,
      OpenConversations.Open own,
      int wanted,
      Hits hits,
      Settings settings,
      boolean explain) {
    Readings readings = new Readings(hits.notes::stored, query.userOnly());
    List<Scored> ranked =
        readings.reorder(
            hits.notes.weigh(
                own.without(Ranker.of(memory, settings).rank(query, types, filters, wanted)),
                wanted,
                _ -> 1));
    List<Hit> found =
        new Shortlist(hits, settings.get(Options.WORK_PENALTY))
            .of(query, ranked, wanted).stream()
                .map(
                    entry ->
                        hits.brief(
                            entry.stored(),
                            entry.fate(),
                            readings.matchOf(entry, entry.scored().score(), explain)))
                .toList();
    return types.contains(SourceType.AGENT_TURN) && !query.userOnly()
        ? new KnownFixes(memory.archive(), hits, own)
            .before(found, query, filters.apply(SourceType.AGENT_TURN), wanted, explain)
        : found;
  }
}
