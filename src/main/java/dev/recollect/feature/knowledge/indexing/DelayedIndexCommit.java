package dev.recollect.feature.knowledge.indexing;

import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.concurrent.Worker;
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

/**
 * Commits written knowledge to the index soon after a write. A reader catches up by itself, unless
 * it is in a sandbox, where it sees only what is committed.
 */
public final class DelayedIndexCommit implements AutoCloseable {

  /** Writes come in bursts, and one reading of a file serves them all. */
  private static final Duration DELAY = Duration.ofSeconds(1);

  private final Storage storage;
  private final Map<Path, Caller> writers = new ConcurrentHashMap<>();
  private final Worker timer;

  public DelayedIndexCommit(Storage storage) {
    this.storage = storage;
    this.timer = storage.background().worker(BackgroundJob.KNOWLEDGE);
  }

  public void written(StoreAccess access) {
    Caller absent =
        new Caller(access.caller().settings(), Caller.Patience.PERSON, new Notices(), "");
    if (writers.put(access.store().root(), absent) == null) {
      timer.schedule(DELAY, this::commit);
    }
  }

  @Override
  public void close() {
    timer.stop(Duration.ofMinutes(1));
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
        storage.background().failed(BackgroundJob.KNOWLEDGE, e);
      }
    }
  }
}
