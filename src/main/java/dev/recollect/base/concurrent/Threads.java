package dev.recollect.base.concurrent;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;

/** Runs parts of a caller's own work beside it. A failure goes to whoever joins the result. */
public final class Threads {
  private Threads() {}

  /** Starts work that mostly waits, such as for another program. */
  public static <T> CompletableFuture<T> fork(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> named("fork").newThread(task).start());
  }

  /** Runs the work when the process is told to end, which waits for it. */
  public static void onShutdown(Runnable work) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> Background.PROCESS.run(BackgroundJob.SERVING, work), "shutdown"));
  }

  static ThreadFactory named(String name) {
    return Thread.ofPlatform().name(name).daemon().factory();
  }
}
