package dev.recollect.base.concurrent;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Does one job's work in order, on a thread that ends while there is none. Thread-safe. */
public final class Worker implements AutoCloseable {
  private static final Duration IDLE_LIMIT = Duration.ofSeconds(10);

  private final Background owner;
  private final BackgroundJob job;
  private final ScheduledThreadPoolExecutor executor;
  private final AtomicInteger unfinished = new AtomicInteger();

  Worker(Background owner, BackgroundJob job) {
    this.owner = owner;
    this.job = job;
    this.executor = new ScheduledThreadPoolExecutor(1, Threads.named(job.threadName()));
    executor.setKeepAliveTime(IDLE_LIMIT.toSeconds(), TimeUnit.SECONDS);
    executor.allowCoreThreadTimeOut(true);
  }

  /** For work that the caller waits for. Only the caller learns of its failure. */
  public <T> CompletableFuture<T> call(Supplier<T> work) {
    unfinished.incrementAndGet();
    try {
      return CompletableFuture.supplyAsync(
          () -> {
            try {
              return work.get();
            } finally {
              unfinished.decrementAndGet();
            }
          },
          executor);
    } catch (RejectedExecutionException closed) {
      unfinished.decrementAndGet();
      throw closed;
    }
  }

  /** For work that the caller may or may not wait for. The owner keeps its failure too. */
  public <T> CompletableFuture<T> submit(Supplier<T> work) {
    return call(() -> owner.attempt(job, work));
  }

  public void execute(Runnable work) {
    schedule(Duration.ZERO, work);
  }

  /** Does nothing once this is closed. */
  public void schedule(Duration delay, Runnable work) {
    unfinished.incrementAndGet();
    try {
      Future<?> _ =
          executor.schedule(
              () -> {
                owner.run(job, work);
                unfinished.decrementAndGet();
              },
              delay.toMillis(),
              TimeUnit.MILLISECONDS);
    } catch (RejectedExecutionException _) {
      unfinished.decrementAndGet();
    }
  }

  /** Runs the work until this is closed, even after it has failed. */
  public void repeat(Duration first, Duration pause, Runnable work) {
    Future<?> _ =
        executor.scheduleWithFixedDelay(
            () -> owner.run(job, work), first.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** How much work is running or waiting, apart from what is repeated. */
  public int unfinished() {
    return unfinished.get();
  }

  /** Finishes all work, including what is scheduled for later. */
  @Override
  public void close() {
    executor.close();
  }

  /** Drops what is scheduled for later, and waits for the rest no longer than this. */
  public void stop(Duration patience) {
    executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    executor.shutdown();
    try {
      executor.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
