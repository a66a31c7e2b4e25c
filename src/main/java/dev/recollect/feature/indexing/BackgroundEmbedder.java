package dev.recollect.feature.indexing;

import dev.recollect.base.concurrent.Background;
import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.concurrent.Worker;
import dev.recollect.base.concurrent.WorkerPool;
import dev.recollect.base.model.Item;
import dev.recollect.base.model.ItemId;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.index.Index;
import dev.recollect.feature.indexing.document.Passages;
import dev.recollect.feature.operation.Feedback;
import dev.recollect.feature.operation.WorkProgress;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Embeds what the index lacks, newest first, on spare cores, and gives way to queries. */
public final class BackgroundEmbedder implements AutoCloseable {

  /** Each look for work reads the whole index, so a long round takes more at a time. */
  private static final int FIRST_LOOK = 2000;

  private static final int LARGEST_LOOK = 128_000;

  /** Vectors are stored this often, which is also the longest that {@code forget} has to wait. */
  private static final Duration SLICE = Duration.ofMillis(250);

  /** After a query, more are likely; they get both cores for this long. */
  private static final Duration COURTESY = Duration.ofMillis(30);

  /** Beyond this, storing the vectors is what takes the time. */
  private static final int CORES = Math.min(8, Runtime.getRuntime().availableProcessors());

  /** Work that nobody waits for must not be felt. */
  private static final int SPARE_CORES = Math.clamp(CORES / 2, 1, 2);

  private final Archive archive;
  private final Index index;
  private final EmbeddingModel model;
  private final BooleanSupplier enabled;
  private final Worker worker;
  private final WorkerPool pool = new WorkerPool("embedding", CORES);
  private final AtomicInteger waiters = new AtomicInteger();
  private final ReentrantLock embedding = new ReentrantLock(true);
  private final AtomicBoolean lookAgain = new AtomicBoolean();
  private volatile CompletableFuture<?> round = CompletableFuture.completedFuture(true);
  private volatile long quietUntilNanos = System.nanoTime();
  private volatile boolean stopping;

  public BackgroundEmbedder(
      Archive archive,
      Index index,
      EmbeddingModel model,
      BooleanSupplier enabled,
      Background background) {
    this.worker = background.worker(BackgroundJob.EMBEDDING);
    this.archive = archive;
    this.index = index;
    this.model = model;
    this.enabled = enabled;
  }

  /** There may be new work. */
  public synchronized void wake() {
    if (!stopping && lookAgain.compareAndSet(false, true)) {
      round =
          worker.submit(
              () -> {
                work();
                return true;
              });
    }
  }

  /** Embeds these items on the caller's thread, if a model is ready. */
  void embedNow(List<Item> items) {
    if (enabled.getAsBoolean()) {
      model.with(
          loaded -> {
            Map<Long, float[]> vectors = new HashMap<>();
            items.stream()
                .flatMap(item -> Passages.of(item).stream())
                .distinct()
                .filter(passage -> !index.hasVector(Passages.hashOf(passage)))
                .forEach(
                    passage ->
                        vectors.put(
                            Passages.hashOf(passage), loaded.embedder().embedDocument(passage)));
            index.putVectors(loaded.space(), vectors);
            return vectors.size();
          });
    }
  }

  public void giveWay() {
    quietUntilNanos = System.nanoTime() + COURTESY.toNanos();
  }

  public boolean isBusy() {
    return !round.isDone();
  }

  /** Waits until nothing is left to embed, but no longer than this. */
  void await(Feedback feedback, Duration limit) {
    long total = index.unembeddedCount();
    Instant deadline = Instant.now().plus(limit);
    wake();
    waiters.incrementAndGet();
    try {
      while (isBusy() && Instant.now().isBefore(deadline)) {
        IndexJobQueue.await(
            round,
            feedback,
            Duration.between(Instant.now(), deadline),
            () -> new WorkProgress("Embedding", total - index.unembeddedCount(), total));
      }
    } finally {
      waiters.decrementAndGet();
    }
    if (round.isCompletedExceptionally()) {
      IndexJobQueue.outcome(round);
    }
  }

  /** Runs work during which no text is on its way into a vector. */
  void whilePaused(Runnable work) {
    embedding.lock();
    try {
      work.run();
    } finally {
      embedding.unlock();
    }
  }

  @Override
  public void close() {
    synchronized (this) {
      stopping = true;
    }
    worker.close();
    pool.close();
  }

  private void work() {
    lookAgain.set(false);
    boolean advancing = true;
    for (int items = FIRST_LOOK;
        advancing && shouldGoOn();
        items = Math.min(2 * items, LARGEST_LOOK)) {
      Queue<ItemId> waiting = new ConcurrentLinkedQueue<>(index.unembedded(items));
      AtomicInteger made = new AtomicInteger();
      while (!waiting.isEmpty() && shouldGoOn()) {
        whilePaused(() -> made.addAndGet(model.with(loaded -> slice(loaded, waiting)).orElse(0)));
      }
      advancing = made.get() > 0;
    }
  }

  /** A wake-up ends this round, since the next one is queued and starts with the newest. */
  private boolean shouldGoOn() {
    return !stopping && !lookAgain.get() && enabled.getAsBoolean() && model.name().isPresent();
  }

  private int slice(EmbeddingModel.Loaded loaded, Queue<ItemId> waiting) {
    Map<Long, float[]> vectors = new ConcurrentHashMap<>();
    long end = System.nanoTime() + SLICE.toNanos();
    Runnable embed = () -> embedUntil(end, loaded, waiting, vectors);
    CompletableFuture<?> all =
        CompletableFuture.allOf(
            Stream.generate(
                    () ->
                        pool.call(
                            () -> {
                              embed.run();
                              return true;
                            }))
                .limit(waiters.get() > 0 ? CORES : SPARE_CORES)
                .toArray(CompletableFuture[]::new));
    all.exceptionally(_ -> null).join();
    IndexJobQueue.outcome(all);
    index.putVectors(loaded.space(), vectors);
    return vectors.size();
  }

  /** Queries that never let up slow embedding down, but cannot stop it. */
  private void awaitLull() {
    long latest = System.nanoTime() + SLICE.toNanos();
    while (quietUntilNanos - System.nanoTime() > 0 && latest - System.nanoTime() > 0) {
      LockSupport.parkNanos(quietUntilNanos - System.nanoTime());
    }
  }

  private void embedUntil(
      long endNanos,
      EmbeddingModel.Loaded loaded,
      Queue<ItemId> waiting,
      Map<Long, float[]> vectors) {
    for (ItemId id = waiting.poll();
        id != null;
        id = System.nanoTime() - endNanos < 0 ? waiting.poll() : null) {
      for (String passage :
          archive.get(id).map(stored -> Passages.of(stored.item())).orElse(List.of())) {
        long hash = Passages.hashOf(passage);
        if (!index.hasVector(hash) && !vectors.containsKey(hash)) {
          awaitLull();
          vectors.put(hash, loaded.embedder().embedDocument(passage));
        }
      }
    }
  }
}
