package dev.recollect.host.daemon;

import dev.recollect.base.error.RecollectException;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ForgottenList;
import dev.recollect.component.archive.SqliteArchive;
import dev.recollect.component.index.lucene.LuceneIndex;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.history.ExportImporter;
import dev.recollect.feature.history.HistoryBrowser;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.history.Statistics;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.injection.Hooks;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.knowledge.Knowledge;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Gate;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.project.ProjectAdmin;
import dev.recollect.feature.search.OpenConversations;
import dev.recollect.feature.search.Search;
import dev.recollect.feature.search.SearchRequest;
import dev.recollect.feature.search.SearchResult;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.setup.ConfigOperations;
import dev.recollect.feature.setup.GitHook;
import dev.recollect.feature.setup.SetupOperations;
import dev.recollect.feature.why.WhyOperations;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * One open data home, and every operation on it. The frontends reach the data through this alone.
 */
public final class Services implements AutoCloseable {
  private static final String NO_TOOL =
      "No MCP tool does this; run it outside the sandbox, or after `recollect daemon stop`.";
  private static final String USE_RECALL =
      "The MCP tool `recall` indexes by itself; or run this outside the sandbox, or after `recollect daemon stop`.";

  public final Operation<SearchRequest, SearchResult> search;
  public final Operation<Lookup.Get, Lookup.Shown> get;
  public final LocalIssues issues;
  public final Operation<Lookup.Conversation, List<Hit>> conversation;
  public final Operation<Lookup.Sessions, List<Lookup.Session>> sessions;
  public final Operation<Lookup.Export, Long> export;
  public final Operation<Statistics.Request, Statistics.Stats> stats;
  public final Operation<Indexer.Request, Indexer.Report> index;
  public final Operation<ExportImporter.Request, ExportImporter.Result> importExport;
  public final Operation<Forget.Request, Forget.Result> forget;
  public final Operation<ConfigOperations.Change, ConfigOperations.Value> configure;
  public final Operation<ConfigOperations.Exclude, ConfigOperations.Excluded> exclude;
  public final Operation<GitHook.Request, GitHook.Result> installHook;
  public final Operation<ProjectAdmin.Listing, List<ProjectAdmin.Summary>> projects;
  public final Operation<ProjectAdmin.Merge, ProjectAdmin.Summary> mergeProjects;
  public final Operation<ProjectAdmin.Rename, ProjectAdmin.Summary> renameProject;

  public final WhyOperations origins;
  public final HistoryBrowser browsing;
  public final Knowledge knowledge;
  public final SetupOperations setup;
  public final Hooks hooks;

  private final Storage storage;
  private final IndexRefresher refresher;

  private Services(Storage storage, Path home) {
    this.storage = storage;
    this.refresher = new IndexRefresher(storage);

    Gate gate = new Gate(storage.writable());
    issues = new LocalIssues(gate, storage, refresher, home);
    knowledge = new Knowledge(storage, refresher, issues);
    Lookup lookup = new Lookup(storage, refresher);
    ConfigOperations configuration = new ConfigOperations(storage);
    ProjectAdmin upkeep = new ProjectAdmin(storage);
    OpenConversations open = new OpenConversations(storage.archive());
    Search searcher = new Search(storage, refresher, open);
    search =
        gate.reading(
            (caller, request) -> {
              SearchResult result = searcher.search(caller, request);
              knowledge.announce(
                  caller,
                  "post-search",
                  Map.of(
                      "PHREN_QUERY",
                      result.query(),
                      "PHREN_RESULT_COUNT",
                      Integer.toString(result.hits().size())));
              return result;
            });
    get = gate.reading(lookup::get);
    origins = new WhyOperations(gate, storage, refresher);
    hooks = new Hooks(gate, storage, refresher, origins, knowledge, open);

    conversation = gate.reading(lookup::conversation);
    sessions = gate.reading(lookup::sessions);
    browsing = new HistoryBrowser(gate, storage, refresher);
    export = gate.reading(lookup::export);
    stats = gate.reading(new Statistics(storage, refresher)::stats);
    index =
        gate.writing(
            USE_RECALL,
            (caller, request) -> {
              knowledge.announce(caller, "pre-index", Map.of());
              knowledge.catchUp(caller);
              Indexer.Report report = new Indexer(storage).index(caller, request);
              knowledge.announce(caller, "post-index", Map.of());
              return report;
            });
    importExport = gate.writing(NO_TOOL, new ExportImporter(storage, issues::merge)::importExport);
    forget =
        gate.writing(
            NO_TOOL,
            (caller, request) -> {
              Forget.Result result = hooks.forget(caller, request);
              if (!request.dryRun()) {
                new ForgottenList(home).update(storage.archive());
              }
              return result;
            });
    configure = gate.writing(NO_TOOL, configuration::change);
    exclude = gate.writing(NO_TOOL, configuration::exclude);
    installHook = gate.reading(GitHook::install);
    setup = new SetupOperations(gate, storage, refresher, knowledge);
    projects = gate.reading(upkeep::list);
    mergeProjects = gate.writing(NO_TOOL, upkeep::merge);
    renameProject = gate.writing(NO_TOOL, upkeep::rename);
  }

  public static Services open(Path home, Path cache, boolean writable) {
    SqliteArchive.unpackDriverIn(cache);
    if (writable) {
      finishRestore(home);
    }
    Path file = home.resolve("archive.db");
    Archive archive = writable ? SqliteArchive.open(file) : SqliteArchive.openReadOnly(file);
    try {
      Path terms = home.resolve("index");
      Path vectors = home.resolve("vectors");
      return new Services(
          Storage.over(
              archive,
              writable
                  ? LuceneIndex.open(terms, vectors)
                  : LuceneIndex.openReadOnly(terms, vectors),
              writable,
              cache),
          home);
    } catch (RuntimeException e) {
      archive.close();
      throw e;
    }
  }

  private static void finishRestore(Path home) {
    try {
      new RestoreInstaller(home).finish();
    } catch (IOException e) {
      throw new RecollectException(
          "a restore into %s was cut short and cannot be finished (%s); check its permissions"
              .formatted(home, e),
          e);
    }
  }

  /** Gets ready for a caller that is about to ask, without waiting for anything. */
  public void warmUp(Caller caller) {
    refresher.warmUp(caller);
  }

  public void clientsConnected(int count) {
    refresher.clientsConnected(count);
  }

  public boolean isBusy() {
    return hooks.isBusy() || setup.isBusy() || storage.isBusy();
  }

  @Override
  public void close() {
    hooks.close();
    setup.close();
    issues.close();
    refresher.close();
    knowledge.close();
    storage.close();
  }
}
