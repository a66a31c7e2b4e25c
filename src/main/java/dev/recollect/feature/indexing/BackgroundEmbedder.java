package dev.recollect.feature.indexing;

import dev.recollect.base.concurrent.Background;
import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.concurrent.Worker;
import dev.recollect.base.model.Item;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.embed.TokenVectors;
import dev.recollect.component.index.Index;
import dev.recollect.component.index.VectorEstimates;
import dev.recollect.feature.indexing.document.Passages;
import dev.recollect.feature.operation.Feedback;
import dev.recollect.feature.operation.WorkProgress;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Embeds what the index lacks, newest first. A backlog that would take the model long is first
 * given estimates, so that it is soon found by meaning; true vectors then replace those while there
 * is nothing else to do.
 */
public final class BackgroundEmbedder implements AutoCloseable {
  /** The default model takes one to two minutes for this many items. Fewer are not estimated. */
  private static final int LONG_BACKLOG = 3000;

  /** Estimating starts with a sample, so it saves nothing on fewer items than this. */
  private static final int FEWEST_TO_ESTIMATE = 2 * EmbeddingPass.SAMPLED_ITEMS;

  /** Each look for work reads the whole index. */
  private static final int ITEMS_PER_LOOK = 128_000;

  private static final int ESTIMATES_PER_LOOK = 2000;

  /** Hooks judge these by their similarity alone, where an estimate costs most. */
  private static final Set<SourceType> REFINED_FIRST =
      EnumSet.of(SourceType.AGENT_TURN, SourceType.NOTE, SourceType.ISSUE);

  private record Table(EmbeddingModel.Loaded owner, Optional<TokenVectors> tokens) {}

  private final Archive archive;
  private final Index index;
  private final EmbeddingModel model;
  private final BooleanSupplier enabled;
  private final Worker worker;
  private final EmbeddingRunner runner = new EmbeddingRunner();
  private final AtomicBoolean lookAgain = new AtomicBoolean();
  private volatile CompletableFuture<?> round = CompletableFuture.completedFuture(true);
  private volatile boolean stopping;

  /**
   * Kept from one backlog to the next until the work ends or is paused. Only the worker touches it.
   */
  private @Nullable Table table;

  public BackgroundEmbedder(
      Archive archive,
      Index index,
      EmbeddingModel model,
      BooleanSupplier enabled,
      Background background) {
    this.archive = archive;
    this.index = index;
    this.model = model;
    this.enabled = enabled;
    this.worker = background.worker(BackgroundJob.EMBEDDING);
  }

  /** There may be new work. */
  public synchronized void wake() {
    if (!stopping && lookAgain.compareAndSet(false, true)) {
      round = worker.submit(this::embedMissing);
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
    runner.giveWay();
  }

  public boolean isBusy() {
    return worker.unfinished() > 0;
  }

  /** Whether some items may have neither a vector nor an estimate yet. */
  public boolean isBehind() {
    return !round.isDone();
  }

  /** Waits until every item is found by meaning, but no longer than this. */
  void await(Feedback feedback, Duration limit) {
    long total = index.unembeddedCount();
    Instant deadline = Instant.now().plus(limit);
    wake();
    runner.hurryDuring(
        () -> {
          while (isBehind() && Instant.now().isBefore(deadline)) {
            IndexJobQueue.await(
                round,
                feedback,
                Duration.between(Instant.now(), deadline),
                () -> new WorkProgress("Embedding", total - index.unembeddedCount(), total));
          }
        });
    if (round.isCompletedExceptionally()) {
      IndexJobQueue.outcome(round);
    }
  }

  /** Runs work during which no text is on its way into a vector. */
  void whilePaused(Runnable work) {
    boolean _ =
        runner.exclusively(
            () -> {
              work.run();
              return true;
            });
  }

  @Override
  public void close() {
    synchronized (this) {
      stopping = true;
    }
    worker.close();
    runner.close();
  }

  /** Says whether it came to its end. */
  private boolean embedMissing() {
    lookAgain.set(false);
    repeat(this::embedNext);
    index.estimates().ifPresent(estimates -> worker.execute(() -> refine(estimates)));
    return isUndisturbed();
  }

  private int embedNext(EmbeddingModel.Loaded loaded) {
    List<ItemId> missing =
        index.unembedded(index.estimates().isPresent() ? ITEMS_PER_LOOK : LONG_BACKLOG);
    Optional<VectorEstimates> estimates =
        index
            .estimates()
            .filter(
                kept ->
                    missing.size() >= FEWEST_TO_ESTIMATE
                        && missing.size() + kept.count() > LONG_BACKLOG);
    Optional<TokenVectors> tokens = estimates.flatMap(_ -> tokenVectorsOf(loaded));
    if (estimates.isEmpty() || tokens.isEmpty()) {
      return pass(loaded, this::isUndisturbed).embed(missing);
    }
    // New work waits for this pass, which would otherwise embed a new sample for each new turn.
    return pass(loaded, this::isWanted).estimate(missing, tokens.get(), estimates.get());
  }

  private void refine(VectorEstimates estimates) {
    for (Set<SourceType> types : List.of(REFINED_FIRST, EnumSet.allOf(SourceType.class))) {
      repeat(
          loaded ->
              pass(loaded, this::isUndisturbed)
                  .embed(estimates.documents(types, ESTIMATES_PER_LOOK)));
    }
    if (isUndisturbed()) {
      estimates.dropIfUnused();
    }
    if (!lookAgain.get()) {
      table = null;
    }
  }

  /** Takes a step, which says how many vectors it made, until it makes none. */
  private void repeat(Function<EmbeddingModel.Loaded, Integer> step) {
    for (int made = 1; made > 0 && isUndisturbed(); ) {
      made = model.with(loaded -> loaded).map(step).orElse(0);
    }
  }

  private Optional<TokenVectors> tokenVectorsOf(EmbeddingModel.Loaded loaded) {
    Table current = table;
    if (current == null || !current.owner().equals(loaded)) {
      current = new Table(loaded, loaded.embedder().tokenVectors());
      table = current;
    }
    return current.tokens();
  }

  private EmbeddingPass pass(EmbeddingModel.Loaded loaded, BooleanSupplier wanted) {
    return new EmbeddingPass(archive, index, model, loaded, runner, wanted);
  }

  private boolean isWanted() {
    return !stopping && enabled.getAsBoolean() && model.name().isPresent();
  }

  /** A wake-up ends this round, since the next one is queued and starts with the newest. */
  private boolean isUndisturbed() {
    return isWanted() && !lookAgain.get();
  }
}
