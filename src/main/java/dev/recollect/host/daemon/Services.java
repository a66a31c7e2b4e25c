package dev.recollect.host.daemon;

import dev.recollect.base.error.RecollectException;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.SqliteArchive;
import dev.recollect.component.index.lucene.LuceneIndex;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.injection.Hooks;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.knowledge.Knowledge;
import dev.recollect.feature.maintenance.SearchRehearsal;
import dev.recollect.feature.search.OpenConversations;
import dev.recollect.feature.setup.ConfigOperations;
import dev.recollect.feature.setup.KnowledgeEventListeners;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One open data home, and the services that operations on it share. */
public final class Services implements AutoCloseable {
  private final Storage storage;
  private final IndexRefresher refresher;
  private final LocalIssues issues;
  private final Knowledge knowledge;
  private final KnowledgeEventListeners listeners;
  private final Hooks hooks;
  private final SearchRehearsal rehearsal;
  private final List<Object> all;

  private Services(Storage storage, Path home) {
    this.storage = storage;
    refresher = new IndexRefresher(storage);
    issues = new LocalIssues(storage, refresher, home);
    knowledge = new Knowledge(storage, issues);
    OpenConversations open = new OpenConversations(storage.archive());
    hooks = new Hooks(storage, refresher, knowledge, open);
    rehearsal = new SearchRehearsal(storage, refresher, open);
    listeners = new KnowledgeEventListeners(knowledge);
    all =
        List.of(storage, refresher, issues, knowledge, open, hooks, new ConfigOperations(storage));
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

  public <T> T get(Class<T> service) {
    for (Object one : all) {
      if (service.isInstance(one)) {
        return service.cast(one);
      }
    }
    throw new IllegalArgumentException("a data home has no " + service.getName());
  }

  public void clientsConnected(int count) {
    refresher.clientsConnected(count);
    rehearsal.startIfDue();
  }

  public boolean isBusy() {
    return hooks.isBusy() || listeners.isBusy() || storage.isBusy();
  }

  @Override
  public void close() {
    rehearsal.close();
    hooks.close();
    listeners.close();
    issues.close();
    refresher.close();
    knowledge.close();
    storage.close();
  }
}
