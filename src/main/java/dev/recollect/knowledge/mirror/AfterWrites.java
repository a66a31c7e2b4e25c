package dev.recollect.knowledge.mirror;

import dev.recollect.ingest.Memory;
import dev.recollect.knowledge.store.Library;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.RecollectException;
import dev.recollect.operation.Caller;
import dev.recollect.operation.Notices;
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
public final class AfterWrites implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(AfterWrites.class.getName());

  /** Writes come in bursts, and one reading of a file serves them all. */
  private static final Duration DELAY = Duration.ofSeconds(1);

  private final Memory memory;
  private final Map<Path, Caller> writers = new ConcurrentHashMap<>();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1, Thread.ofPlatform().name("after-writes").daemon().factory());

  public AfterWrites(Memory memory) {
    this.memory = memory;
    timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    timer.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
  }

  public void written(View view) {
    Caller absent = new Caller(view.caller().settings(), Caller.Patience.PERSON, new Notices(), "");
    if (writers.put(view.store().root(), absent) == null) {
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
          Mirror.of(memory).catchUp(new View(Library.of(memory), writer));
          memory.feed().sync();
        }
      } catch (RecollectException e) {
        LOG.log(Level.WARNING, "Written knowledge is left for the next search to index", e);
      }
    }
  }
}
