package dev.recollect.base.concurrent;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Waits for work on another thread as if it had run on this one. */
public final class Futures {
  private Futures() {}

  /** Throws the work's own failure, whose message is meant for the user, instead of a wrapper. */
  public static <T> T join(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException wrapper) {
      throw wrapper.getCause() instanceof RuntimeException failure ? failure : wrapper;
    }
  }
}
