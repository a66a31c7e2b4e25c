package dev.recollect.feature.search;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.config.Options;
import dev.recollect.base.config.Settings;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SourceType;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.index.Filter;
import dev.recollect.component.project.ProjectCatalog;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.ranking.Query;
import dev.recollect.feature.ranking.Ranker;
import dev.recollect.feature.ranking.ScoredCandidate;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.hit.HitFactory;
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

  private final Storage storage;
  private final IndexRefresher refresher;

  private final OpenConversations open;

  public Search(Storage storage, IndexRefresher refresher, OpenConversations open) {
    this.open = open;
    this.storage = storage;
    this.refresher = refresher;
  }

  public SearchResult search(Caller caller, SearchRequest request) {
    int wanted = requireNonNullElse(request.k(), DEFAULT_HITS);
    if (wanted < 1 || wanted > MOST_HITS) {
      throw new UsageException("k must be from 1 to %d, not %d".formatted(MOST_HITS, wanted));
    }
    // Options are checked before any waiting, so that a typo does not cost a first index.
    SearchFilters criteria = SearchFilters.of(request, caller);
    return search(caller, request, criteria, wanted, refresher.prepareSearch(caller));
  }

  /** Searches every project, without catching up first. */
  public SearchResult asItStands(Caller caller, String query) {
    SearchRequest request = SearchRequest.of(query);
    return search(
        caller,
        request,
        SearchFilters.of(request, caller),
        DEFAULT_HITS,
        new IndexRefresher.Here(null, null));
  }

  private SearchResult search(
      Caller caller,
      SearchRequest request,
      SearchFilters criteria,
      int wanted,
      IndexRefresher.Here here) {
    HitFactory hits = new HitFactory(storage, caller);
    ProjectCatalog catalog = storage.projects().catalog();
    Optional<ProjectFolder> projectFolder =
        Optional.ofNullable(request.repo())
            .filter(name -> ProjectFolder.isName(name) && catalog.withName(name).isEmpty())
            .flatMap(hits.notes::projectFolderNamed);
    Optional<Project> scope =
        projectFolder.isPresent()
            ? projectFolder.flatMap(hits.notes::repositoryOf)
            : RepoScope.resolve(request.repo(), here, catalog);
    OpenConversations.Open own = open.of(caller);
    Filter filter =
        criteria.filter(
            scope, here, own.addTo(storage.checkouts().hiddenFrom(here.tree())), caller);
    Query query =
        Query.of(requireNonNullElse(request.query(), ""), caller.environment())
            .ofUserOnly(criteria.userOnly())
            .spelledAs(storage.index());
    Function<SourceType, Filter> filters =
        projectFolder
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
        projectFolder.map(ProjectFolder::name).or(() -> scope.map(Project::name)).orElse(null),
        found,
        query.text().isEmpty() ? 0 : vectorsPending(),
        query.terms(),
        criteria.narrows(),
        found.isEmpty()
            && storage.index().newest(EnumSet.allOf(SourceType.class), Filter.NONE, 1).isEmpty());
  }

  private long vectorsPending() {
    // Counting takes a pass over the index, which a finished home should not pay for.
    boolean mayBePending = storage.vectors().isBehind() || !storage.home().embeds();
    long pending =
        storage.model().name().isPresent()
            ? (mayBePending ? storage.index().unembeddedCount() : 0)
            : storage.model().isLoading()
                ? storage.archive().counts().stream().mapToLong(Archive.Count::items).sum()
                : 0;
    return pending < FEW_PENDING ? 0 : pending;
  }

  private List<Hit> newest(
      SearchFilters criteria, Function<SourceType, Filter> filters, int wanted, HitFactory hits) {
    return criteria.typesForBrowsing().stream()
        .flatMap(type -> storage.index().newest(Set.of(type), filters.apply(type), wanted).stream())
        .flatMap(id -> storage.archive().get(id).stream())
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
      HitFactory hits,
      Settings settings,
      boolean explain) {
    PassageReranker reranker = new PassageReranker(hits.notes::stored, query.userOnly());
    List<ScoredCandidate> ranked =
        reranker.reorder(
            hits.notes.weigh(
                own.without(Ranker.of(storage, settings).rank(query, types, filters, wanted)),
                wanted,
                _ -> 1));
    List<Hit> found =
        new Shortlist(hits, settings.get(Options.WORK_PENALTY))
            .of(query, ranked, wanted).stream()
                .map(
                    entry ->
                        hits.brief(
                            entry.stored(),
                            entry.turnOutcome(),
                            reranker.matchOf(entry, entry.scored().score(), explain)))
                .toList();
    return types.contains(SourceType.AGENT_TURN) && !query.userOnly()
        ? new KnownFixes(storage.archive(), hits, own)
            .before(found, query, filters.apply(SourceType.AGENT_TURN), wanted, explain)
        : found;
  }
}
