package dev.recollect.base.concurrent;

import dev.recollect.base.error.RecollectException;
import java.io.IOException;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Starts the work that nobody waits for, and keeps the latest failure of each job. Thread-safe.
 *
 * <p>Failures are logged, but kept only in memory: the next process takes up every job again, and
 * so meets a lasting fault itself.
 */
public final class Background {
  private static final Logger LOG = Logger.getLogger(Background.class.getName());

  /** Owns the work that belongs to no data home, such as accepting clients. */
  public static final Background PROCESS = new Background();

  /**
   * @param recovered whether the job has succeeded since
   */
  public record Failure(
      BackgroundJob job, String reason, Instant time, int count, boolean recovered) {}

  private final Map<BackgroundJob, Failure> failures = new EnumMap<>(BackgroundJob.class);

  /** A queue of this job's work. The caller closes it. */
  public Worker worker(BackgroundJob job) {
    return new Worker(this, job);
  }

  /** Runs the work on a thread of its own. */
  public void start(BackgroundJob job, Runnable work) {
    Threads.named(job.threadName()).newThread(() -> run(job, work)).start();
  }

  /** Runs the work on this thread. Its failure is kept, and not thrown. */
  public void run(BackgroundJob job, Runnable work) {
    try {
      attempt(
          job,
          () -> {
            work.run();
            return true;
          });
    } catch (RuntimeException | Error _) {
      // It has been kept.
    }
  }

  /** Runs the work on this thread. Its failure is kept, and thrown too. */
  public <T> T attempt(BackgroundJob job, Supplier<T> work) {
    Failure before = latest(job);
    try {
      T result = work.get();
      recover(job, before);
      return result;
    } catch (RuntimeException | Error e) {
      failed(job, e);
      throw e;
    }
  }

  /** Keeps a failure that the work has caught in order to go on. */
  public synchronized void failed(BackgroundJob job, Throwable cause) {
    Failure before = failures.get(job);
    String reason = reasonFor(cause);
    // A job that is tried every second would otherwise push all else out of the log.
    if (before == null || before.recovered() || !before.reason().equals(reason)) {
      LOG.log(Level.WARNING, job.description() + " failed", cause);
    }
    failures.put(
        job,
        new Failure(job, reason, Instant.now(), before == null ? 1 : before.count() + 1, false));
  }

  public synchronized List<Failure> failures() {
    return List.copyOf(failures.values());
  }

  private synchronized @Nullable Failure latest(BackgroundJob job) {
    return failures.get(job);
  }

  private synchronized void recover(BackgroundJob job, @Nullable Failure before) {
    if (before != null && before.equals(failures.get(job))) {
      failures.put(job, new Failure(job, before.reason(), before.time(), before.count(), true));
    }
  }

  /** Only our own messages are shown, since another exception's may quote the user's text. */
  private static String reasonFor(Throwable cause) {
    return switch (cause) {
      case RecollectException ours -> String.valueOf(ours.getMessage());
      case IOException failure -> RecollectException.reasonFor(failure);
      case OutOfMemoryError _ -> "it ran out of memory";
      default -> "unexpected " + cause.getClass().getSimpleName() + ", which the log describes";
    };
  }
}
