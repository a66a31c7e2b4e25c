package dev.recollect.base.concurrent;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Runs several pieces of work at once, on no more threads than have been needed. Thread-safe. */
public final class WorkerPool implements AutoCloseable {
  private static final Duration IDLE_LIMIT = Duration.ofSeconds(10);

  private final int mostThreads;
  private final ThreadPoolExecutor executor;
  private final AtomicInteger unfinished = new AtomicInteger();

  public WorkerPool(String name, int mostThreads) {
    this.mostThreads = mostThreads;
    this.executor =
        new ThreadPoolExecutor(
            1,
            mostThreads,
            IDLE_LIMIT.toSeconds(),
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Threads.named(name));
    executor.allowCoreThreadTimeOut(true);
  }

  /** The caller joins the result, and so learns of a failure. */
  public synchronized <T> CompletableFuture<T> call(Supplier<T> work) {
    executor.setCorePoolSize(
        Math.clamp(unfinished.incrementAndGet(), executor.getCorePoolSize(), mostThreads));
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return work.get();
          } finally {
            unfinished.decrementAndGet();
          }
        },
        executor);
  }

  /** For work that nobody waits for, whose failure the owner keeps. */
  public void execute(Background owner, BackgroundJob job, Runnable work) {
    CompletableFuture<?> _ =
        call(
            () -> {
              owner.run(job, work);
              return true;
            });
  }

  /** Finishes all work. */
  @Override
  public void close() {
    executor.close();
  }
}
