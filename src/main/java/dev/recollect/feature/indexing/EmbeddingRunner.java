package dev.recollect.feature.indexing;

import dev.recollect.base.concurrent.Futures;
import dev.recollect.base.concurrent.WorkerPool;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Works through items in short slices, on spare cores, and gives way to queries. */
final class EmbeddingRunner implements AutoCloseable {
  /** Vectors are stored this often, which is also the longest that {@code forget} has to wait. */
  private static final Duration SLICE = Duration.ofMillis(250);

  /** From a query's start, it gets every core for this long. That must outlast a cold one. */
  private static final Duration COURTESY = Duration.ofMillis(100);

  /** Beyond this, storing the vectors is what takes the time. */
  private static final int CORES = Math.min(8, Runtime.getRuntime().availableProcessors());

  /** Work that nobody waits for must not be felt. */
  private static final int SPARE_CORES = Math.clamp(CORES / 2, 1, 2);

  private final WorkerPool pool = new WorkerPool("embedding", CORES);
  private final ReentrantLock slicing = new ReentrantLock(true);
  private final AtomicInteger waiters = new AtomicInteger();
  private volatile long quietUntilNanos = System.nanoTime();

  /** Takes work from the queue, on several threads, until it is empty or a slice of time is up. */
  <T> void runSlice(Queue<T> waiting, Consumer<T> work) {
    long end = System.nanoTime() + SLICE.toNanos();
    Supplier<Boolean> loop =
        () -> {
          for (T next = waiting.poll();
              next != null;
              next = System.nanoTime() - end < 0 ? waiting.poll() : null) {
            work.accept(next);
          }
          return true;
        };
    Futures.join(
        CompletableFuture.allOf(
            Stream.generate(() -> pool.call(loop))
                .limit(waiters.get() > 0 ? CORES : SPARE_CORES)
                .toArray(CompletableFuture<?>[]::new)));
  }

  /** Keeps this work apart from all other that is given to this method. */
  <T> T exclusively(Supplier<T> work) {
    slicing.lock();
    try {
      return work.get();
    } finally {
      slicing.unlock();
    }
  }

  /** All cores are used for as long as this wait takes. */
  void hurryDuring(Runnable wait) {
    waiters.incrementAndGet();
    try {
      wait.run();
    } finally {
      waiters.decrementAndGet();
    }
  }

  void giveWay() {
    quietUntilNanos = System.nanoTime() + COURTESY.toNanos();
  }

  /** Queries that never let up slow embedding down, but cannot stop it. */
  void awaitLull() {
    long latest = System.nanoTime() + SLICE.toNanos();
    while (quietUntilNanos - System.nanoTime() > 0 && latest - System.nanoTime() > 0) {
      LockSupport.parkNanos(quietUntilNanos - System.nanoTime());
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
