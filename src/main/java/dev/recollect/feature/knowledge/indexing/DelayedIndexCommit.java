package dev.recollect.feature.knowledge.indexing;

import dev.recollect.base.error.RecollectException;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.store.OpenStores;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Notices;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Commits written knowledge to the index soon after a write. A reader catches up by itself, unless
 * it is in a sandbox, where it sees only what is committed.
 */
public final class DelayedIndexCommit implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(DelayedIndexCommit.class.getName());

  /** Writes come in bursts, and one reading of a file serves them all. */
  private static final Duration DELAY = Duration.ofSeconds(1);

  private final Storage storage;
  private final Map<Path, Caller> writers = new ConcurrentHashMap<>();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1, Thread.ofPlatform().name("after-writes").daemon().factory());

  public DelayedIndexCommit(Storage storage) {
    this.storage = storage;
    timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    timer.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
  }

  public void written(StoreAccess access) {
    Caller absent =
        new Caller(access.caller().settings(), Caller.Patience.PERSON, new Notices(), "");
    if (writers.put(access.store().root(), absent) == null) {
      Future<?> _ = timer.schedule(this::commit, DELAY.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  @Override
  public void close() {
    timer.close();
    commit();
  }

  private void commit() {
    for (Path store : List.copyOf(writers.keySet())) {
      Caller writer = writers.remove(store);
      try {
        if (writer != null) {
          KnowledgeIndexer.of(storage).catchUp(new StoreAccess(OpenStores.of(storage), writer));
          storage.feed().sync();
        }
      } catch (RecollectException e) {
        LOG.log(Level.WARNING, "Written knowledge is left for the next search to index", e);
      }
    }
  }
}
