package dev.recollect.feature.indexing;

import dev.recollect.base.concurrent.Background;
import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Options;
import dev.recollect.base.error.RecollectException;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.StateKey;
import dev.recollect.component.embed.Calibration;
import dev.recollect.component.embed.Embedder;
import dev.recollect.component.embed.Embedders;
import dev.recollect.component.embed.ModelStore;
import dev.recollect.component.embed.Vectors;
import dev.recollect.component.index.Index;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Feedback;
import dev.recollect.feature.operation.WorkProgress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The home's embedding model: fetched if need be, loaded in the background, and swapped on request.
 */
public final class EmbeddingModel implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(EmbeddingModel.class.getName());
  private static final StateKey<String> REPORTED_FAILURE =
      new StateKey<>("model_failure_reported", String.class);

  /** A model that is ready, and the space of its vectors. */
  record Loaded(Embedder embedder, Index.VectorSpace space, Calibration calibration) {}

  /** A query's vector, and how to read its cosines. */
  @SuppressWarnings("ArrayRecordComponent") // It is used once, and never compared.
  public record Meaning(float[] vector, Calibration calibration) {
    /** Halfway between two vectors of one model. */
    public Meaning blendedWith(Meaning other) {
      float[] sum = vector.clone();
      for (int i = 0; i < Math.min(sum.length, other.vector.length); i++) {
        sum[i] += other.vector[i];
      }
      return new Meaning(Vectors.unit(sum), calibration);
    }
  }

  private record Attempt(String name, boolean downloads, CompletableFuture<Loaded> result) {}

  private final Archive archive;
  private final Index index;
  private final boolean writable;
  private final Background background;
  private final ReentrantReadWriteLock inUse = new ReentrantReadWriteLock();
  private final AtomicBoolean failureReported = new AtomicBoolean();
  private volatile @Nullable Attempt attempt;
  private volatile WorkProgress stage = new WorkProgress("Loading the model", 0, 0);

  public EmbeddingModel(Archive archive, Index index, boolean writable, Background background) {
    this.background = background;
    this.archive = archive;
    this.index = index;
    this.writable = writable;
  }

  /**
   * Starts loading this model unless that was tried already; {@code retry} tries a failed one
   * again.
   */
  synchronized void use(String name, Caller caller, boolean retry, Runnable whenReady) {
    Attempt current = attempt;
    if (current != null
        && current.name().equals(name)
        && !(retry && current.result().isCompletedExceptionally())) {
      return;
    }
    unload();
    if (name.equals(Options.NO_MODEL)) {
      return;
    }
    Environment environment = caller.environment();
    ModelStore store = new ModelStore(environment);
    Attempt next = new Attempt(name, isDownload(store, name), new CompletableFuture<>());
    attempt = next;
    failureReported.set(false);
    if (next.downloads()
        && environment.variable("HF_HUB_OFFLINE").isEmpty()
        && (retry || !wasReported(name))) {
      caller
          .feedback()
          .notice(
              "downloading the embedding model %s, once; nothing about you is sent. `recollect config set model none` does without."
                  .formatted(name));
    }
    background.start(BackgroundJob.MODEL, () -> load(next, store, environment.cache(), whenReady));
  }

  /** Waits until the model is ready or has failed, but no longer than this. */
  void await(Feedback feedback, Duration forLoading, Duration forDownloading) {
    Attempt current = attempt;
    if (current != null) {
      IndexJobQueue.await(
          current.result(),
          feedback,
          current.downloads() ? forDownloading : forLoading,
          () -> stage);
    }
  }

  /** Says that search goes by words alone and why: once, unless {@code again}. */
  void reportFailure(Feedback feedback, boolean again) {
    Attempt current = attempt;
    if (current != null
        && current.result().isCompletedExceptionally()
        && ((!failureReported.getAndSet(true) && !wasReported(current.name())) || again)) {
      feedback.notice(
          "searching by words alone, as the model is not available: "
              + current.result().exceptionNow().getMessage());
      remember(current.name());
    }
  }

  /** Why the model could not be loaded, if that was tried and failed. */
  public Optional<String> failure() {
    return Optional.ofNullable(attempt)
        .map(Attempt::result)
        .filter(result -> result.state() == Future.State.FAILED)
        .map(result -> String.valueOf(result.exceptionNow().getMessage()));
  }

  /** Whether a model was asked for, and is still loading or has failed. */
  public boolean isWantedButMissing() {
    return attempt != null && name().isEmpty();
  }

  public boolean isLoading() {
    return isWantedButMissing() && failure().isEmpty();
  }

  /** The name of the model, once it is ready. */
  public Optional<String> name() {
    return Optional.ofNullable(attempt)
        .filter(current -> current.result().state() == Future.State.SUCCESS)
        .map(Attempt::name);
  }

  public Optional<Meaning> embedQuery(String text) {
    return with(loaded -> new Meaning(loaded.embedder().embedQuery(text), loaded.calibration()));
  }

  /** Runs the work while the model cannot be swapped; empty without a model. */
  <T> Optional<T> with(Function<Loaded, T> work) {
    inUse.readLock().lock();
    try {
      Attempt current = attempt;
      return current != null && current.result().state() == Future.State.SUCCESS
          ? Optional.of(work.apply(current.result().resultNow()))
          : Optional.empty();
    } finally {
      inUse.readLock().unlock();
    }
  }

  @Override
  public synchronized void close() {
    unload();
  }

  private static boolean isDownload(ModelStore store, String name) {
    try {
      return store.cached(name).isEmpty();
    } catch (RecollectException reportedByLoading) {
      return false;
    }
  }

  private void load(Attempt own, ModelStore store, Path cache, Runnable whenReady) {
    try {
      Path folder =
          store
              .cached(own.name())
              .orElseGet(
                  () ->
                      store.fetch(
                          own.name(),
                          (_, done, total) ->
                              stage = new WorkProgress("Downloading the model", done, total)));
      stage = new WorkProgress("Loading the model", 0, 0);
      Embedder embedder = Embedders.open(own.name(), folder, cache.resolve("native"));
      if (install(own, embedder, Calibration.of(embedder))) {
        whenReady.run();
      } else {
        embedder.close();
      }
    } catch (RuntimeException | Error e) {
      LOG.log(Level.WARNING, "The model is not available", e);
      if (!own.result().completeExceptionally(e)) {
        throw e;
      }
    }
  }

  private synchronized boolean install(Attempt own, Embedder embedder, Calibration calibration) {
    if (!own.equals(attempt)) {
      return false;
    }
    Index.VectorSpace space = new Index.VectorSpace(embedder.id(), embedder.dimensions());
    index.useVectors(space);
    if (wasReported(own.name())) {
      remember("");
    }
    return own.result().complete(new Loaded(embedder, space, calibration));
  }

  private void unload() {
    inUse.writeLock().lock();
    try {
      Attempt old = attempt;
      attempt = null;
      if (old != null
          && !old.result().completeExceptionally(new RecollectException("the model was changed"))
          && old.result().state() == Future.State.SUCCESS) {
        index.useVectors(null);
        old.result().resultNow().embedder().close();
      }
    } finally {
      inUse.writeLock().unlock();
    }
  }

  private boolean wasReported(String name) {
    return archive.state(REPORTED_FAILURE).filter(name::equals).isPresent();
  }

  private void remember(String failedModel) {
    if (writable) {
      archive.write(transaction -> transaction.setState(REPORTED_FAILURE, failedModel));
    }
  }
}
