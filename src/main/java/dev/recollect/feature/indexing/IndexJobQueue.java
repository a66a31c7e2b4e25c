package dev.recollect.feature.indexing;

import dev.recollect.base.concurrent.Background;
import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.concurrent.Worker;
import dev.recollect.base.error.RecollectException;
import dev.recollect.feature.operation.Feedback;
import dev.recollect.feature.operation.WorkProgress;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * Runs the jobs that change the archive in bulk, one at a time, and shows how far the current one
 * is.
 */
public final class IndexJobQueue implements AutoCloseable {
  static final Duration FOREVER = Duration.ofDays(365);
  private static final Duration GLANCE = Duration.ofMillis(100);

  private final Worker worker;

  private volatile WorkProgress stage = new WorkProgress("Starting", 0, 0);
  private volatile boolean stopping;

  public IndexJobQueue(Background background) {

    this.worker = background.worker(BackgroundJob.CATCH_UP);
  }

  /** Queues a job that nobody may wait for, so its failure is kept for {@code doctor}. */
  public <T> CompletableFuture<T> submit(Supplier<T> job) {
    return worker.submit(() -> begin(job));
  }

  private <T> T begin(Supplier<T> job) {
    advance("Starting", 0, 0);
    return job.get();
  }

  /** Runs a job and waits for it. If the caller leaves, the job still finishes. */
  public <T> T run(Feedback feedback, Supplier<T> job) {
    CompletableFuture<T> result = worker.call(() -> begin(job));
    try {
      await(result, feedback, FOREVER, () -> stage);
    } catch (RecollectException callerLeft) {
      worker.execute(() -> outcome(result));
      throw callerLeft;
    }
    return outcome(result);
  }

  public boolean isBusy() {
    return worker.unfinished() > 0;
  }

  WorkProgress stage() {
    return stage;
  }

  /** Jobs call this often; it is also where they stop. Interrupts would close Lucene's files. */
  void advance(String name, long done, long total) {
    if (stopping) {
      throw stopped();
    }
    stage = new WorkProgress(name, done, total);
  }

  static RecollectException stopped() {
    return new RecollectException(
        "the daemon was stopped; run the command again to go on from here");
  }

  /** Waits, showing progress, and says whether the work ended in time. */
  static boolean await(
      Future<?> work, Feedback feedback, Duration limit, Supplier<WorkProgress> stage) {
    Instant deadline = Instant.now().plus(limit);
    while (!work.isDone() && Instant.now().isBefore(deadline)) {
      if (feedback.isCancelled()) {
        throw new RecollectException("cancelled");
      }
      try {
        work.get(GLANCE.toMillis(), TimeUnit.MILLISECONDS);
      } catch (TimeoutException _) {
        feedback.progress(stage.get());
      } catch (ExecutionException _) {
        return true;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new RecollectException("interrupted", e);
      }
    }
    return work.isDone();
  }

  static <T> T outcome(Future<T> finished) {
    if (finished.state() != Future.State.FAILED) {
      return finished.resultNow();
    }
    throw finished.exceptionNow() instanceof RuntimeException failure
        ? failure
        : new IllegalStateException(finished.exceptionNow());
  }

  @Override
  public void close() {
    stopping = true;
    worker.close();
  }
}
