package dev.recollect.daemon;

import dev.recollect.archive.Archive;
import dev.recollect.archive.ForgottenList;
import dev.recollect.archive.SqliteArchive;
import dev.recollect.conversation.Hooks;
import dev.recollect.index.LuceneIndex;
import dev.recollect.ingest.Forgetting;
import dev.recollect.ingest.Freshness;
import dev.recollect.ingest.Indexing;
import dev.recollect.ingest.Memory;
import dev.recollect.ingest.ProjectUpkeep;
import dev.recollect.knowledge.Knowledge;
import dev.recollect.model.RecollectException;
import dev.recollect.operation.Caller;
import dev.recollect.operation.Gate;
import dev.recollect.operation.Operation;
import dev.recollect.recall.Browsing;
import dev.recollect.recall.Hit;
import dev.recollect.recall.Lookup;
import dev.recollect.recall.OpenConversations;
import dev.recollect.recall.Origins;
import dev.recollect.recall.Search;
import dev.recollect.recall.SearchRequest;
import dev.recollect.recall.SearchResult;
import dev.recollect.recall.Statistics;
import dev.recollect.recall.Transfer;
import dev.recollect.registry.LocalIssues;
import dev.recollect.setup.Configuration;
import dev.recollect.setup.GitHook;
import dev.recollect.setup.SetupOperations;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One open data home, and every operation on it. The doors reach the data through this alone. */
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
  public final Operation<Indexing.Request, Indexing.Report> index;
  public final Operation<Transfer.Request, Transfer.Result> importExport;
  public final Operation<Forgetting.Request, Forgetting.Result> forget;
  public final Operation<Configuration.Change, Configuration.Value> configure;
  public final Operation<Configuration.Exclude, Configuration.Excluded> exclude;
  public final Operation<GitHook.Request, GitHook.Result> installHook;
  public final Operation<ProjectUpkeep.Listing, List<ProjectUpkeep.Summary>> projects;
  public final Operation<ProjectUpkeep.Merge, ProjectUpkeep.Summary> mergeProjects;
  public final Operation<ProjectUpkeep.Rename, ProjectUpkeep.Summary> renameProject;

  public final Origins origins;
  public final Browsing browsing;
  public final Knowledge knowledge;
  public final SetupOperations setup;
  public final Hooks hooks;

  private final Memory memory;
  private final Freshness freshness;

  private Services(Memory memory, Path home) {
    this.memory = memory;
    this.freshness = new Freshness(memory);

    Gate gate = new Gate(memory.writable());
    issues = new LocalIssues(gate, memory, freshness, home);
    knowledge = new Knowledge(memory, freshness, issues);
    Lookup lookup = new Lookup(memory, freshness);
    Configuration configuration = new Configuration(memory);
    ProjectUpkeep upkeep = new ProjectUpkeep(memory);
    OpenConversations open = new OpenConversations(memory.archive());
    Search searcher = new Search(memory, freshness, open);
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
    origins = new Origins(gate, memory, freshness);
    hooks = new Hooks(gate, memory, freshness, origins, knowledge, open);

    conversation = gate.reading(lookup::conversation);
    sessions = gate.reading(lookup::sessions);
    browsing = new Browsing(gate, memory, freshness);
    export = gate.reading(lookup::export);
    stats = gate.reading(new Statistics(memory, freshness)::stats);
    index =
        gate.writing(
            USE_RECALL,
            (caller, request) -> {
              knowledge.announce(caller, "pre-index", Map.of());
              knowledge.catchUp(caller);
              Indexing.Report report = new Indexing(memory).index(caller, request);
              knowledge.announce(caller, "post-index", Map.of());
              return report;
            });
    importExport = gate.writing(NO_TOOL, new Transfer(memory, issues::merge)::importExport);
    forget =
        gate.writing(
            NO_TOOL,
            (caller, request) -> {
              Forgetting.Result result = hooks.forget(caller, request);
              if (!request.dryRun()) {
                new ForgottenList(home).update(memory.archive());
              }
              return result;
            });
    configure = gate.writing(NO_TOOL, configuration::change);
    exclude = gate.writing(NO_TOOL, configuration::exclude);
    installHook = gate.reading(GitHook::install);
    setup = new SetupOperations(gate, memory, freshness, knowledge);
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
          Memory.over(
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
      new Changeover(home).finish();
    } catch (IOException e) {
      throw new RecollectException(
          "a restore into %s was cut short and cannot be finished (%s); check its permissions"
              .formatted(home, e),
          e);
    }
  }

  /** Gets ready for a caller that is about to ask, without waiting for anything. */
  public void warmUp(Caller caller) {
    freshness.warmUp(caller);
  }

  public void clientsConnected(int count) {
    freshness.clientsConnected(count);
  }

  public boolean isBusy() {
    return hooks.isBusy() || setup.isBusy() || memory.isBusy();
  }

  @Override
  public void close() {
    hooks.close();
    setup.close();
    issues.close();
    freshness.close();
    knowledge.close();
    memory.close();
  }
}
