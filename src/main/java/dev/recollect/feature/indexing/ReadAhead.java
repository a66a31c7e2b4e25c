package dev.recollect.feature.indexing;

import dev.recollect.base.concurrent.Futures;
import dev.recollect.base.concurrent.WorkerPool;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** Works through a list on all cores, and hands the results to the caller's thread in order. */
final class ReadAhead {
  /** Beyond this, the archive's one writer is what takes the time. */
  private static final int THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());

  /** Enough that one slow input leaves no core idle, and few enough to cost little memory. */
  private static final int WINDOW = 16 * THREADS;

  private ReadAhead() {}

  static <I, O> void forEach(List<I> inputs, Function<I, O> work, Consumer<O> consumer) {
    try (WorkerPool readers = new WorkerPool("reading", THREADS)) {
      Queue<CompletableFuture<O>> started = new ArrayDeque<>();
      for (I input : inputs) {
        started.add(readers.call(() -> work.apply(input)));
        if (started.size() == WINDOW) {
          consumer.accept(Futures.join(started.remove()));
        }
      }
      started.forEach(result -> consumer.accept(Futures.join(result)));
    }
  }
}
