package dev.recollect.feature.indexing;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.embed.TokenVectors;
import dev.recollect.component.embed.VectorEstimator;
import dev.recollect.component.index.Index;
import dev.recollect.component.index.VectorEstimates;
import dev.recollect.feature.indexing.document.Passages;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives a list of items their vectors, or estimates of them, for as long as one model is in use.
 */
final class EmbeddingPass {
  /** An estimate's new tokens are run through the model together with those of this many items. */
  private static final int ITEMS_PER_ESTIMATE = 32;

  /** The sample has this many items of any kind. */
  static final int SAMPLED_ITEMS = 256;

  /** It also has up to this many turns, whose vectors count most, and are hardest to estimate. */
  private static final int SAMPLED_TURNS = 1024;

  private final Archive archive;
  private final Index index;
  private final EmbeddingModel model;
  private final EmbeddingModel.Loaded loaded;
  private final EmbeddingRunner runner;
  private final BooleanSupplier wanted;

  /**
   * @param wanted is asked between slices, and ends the pass with false
   */
  EmbeddingPass(
      Archive archive,
      Index index,
      EmbeddingModel model,
      EmbeddingModel.Loaded loaded,
      EmbeddingRunner runner,
      BooleanSupplier wanted) {
    this.archive = archive;
    this.index = index;
    this.model = model;
    this.loaded = loaded;
    this.runner = runner;
    this.wanted = wanted;
  }

  /** Returns how many vectors were made. */
  int embed(List<ItemId> items) {
    return run(
        items,
        (id, made) -> {
          for (String passage : passagesLacking(id)) {
            if (!made.containsKey(Passages.hashOf(passage))) {
              embed(passage, made);
            }
          }
        },
        index::putVectors);
  }

  /** Embeds a sample of the items, and estimates the rest from it. Returns how many were made. */
  int estimate(List<ItemId> items, TokenVectors table, VectorEstimates estimates) {
    Map<String, float[]> sample = new ConcurrentSkipListMap<>();
    List<ItemId> turns = items.stream().filter(id -> id.type() == SourceType.AGENT_TURN).toList();
    List<ItemId> chosen =
        Stream.concat(
                spreadOver(items, SAMPLED_ITEMS),
                spreadOver(turns, Math.min(SAMPLED_TURNS, turns.size() / 3)))
            .distinct()
            .toList();
    int embedded =
        run(
            IntStream.range(0, chosen.size()).boxed().toList(),
            (i, made) -> {
              List<String> passages = passagesLacking(chosen.get(i));
              if (!passages.isEmpty()) {
                String passage = passages.get(i % passages.size());
                sample.put(passage, embed(passage, made));
              }
            },
            index::putVectors);
    Optional<VectorEstimator> estimator =
        withModel(
            () ->
                sample.isEmpty()
                    ? Optional.empty()
                    : Optional.of(
                        new VectorEstimator(
                            table, List.copyOf(sample.keySet()), List.copyOf(sample.values()))));
    return estimator.isEmpty()
        ? embedded
        : embedded
            + run(
                items.stream().gather(Gatherers.windowFixed(ITEMS_PER_ESTIMATE)).toList(),
                (ids, made) -> estimate(ids, estimator.get(), made),
                estimates::put);
  }

  private static Stream<ItemId> spreadOver(List<ItemId> items, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> items.get((int) ((long) i * items.size() / count)));
  }

  private void estimate(List<ItemId> ids, VectorEstimator estimator, Map<Long, float[]> made) {
    runner.awaitLull();
    List<String> passages = ids.stream().flatMap(id -> passagesLacking(id).stream()).toList();
    List<float[]> vectors = estimator.estimate(passages);
    for (int i = 0; i < passages.size(); i++) {
      made.put(Passages.hashOf(passages.get(i)), vectors.get(i));
    }
  }

  private float[] embed(String passage, Map<Long, float[]> made) {
    runner.awaitLull();
    float[] vector = loaded.embedder().embedDocument(passage);
    made.put(Passages.hashOf(passage), vector);
    return vector;
  }

  private List<String> passagesLacking(ItemId id) {
    return archive.get(id).stream()
        .flatMap(stored -> Passages.of(stored.item()).stream())
        .filter(passage -> !index.hasVector(Passages.hashOf(passage)))
        .toList();
  }

  private <T> int run(
      List<T> work,
      BiConsumer<T, Map<Long, float[]>> step,
      BiConsumer<Index.VectorSpace, Map<Long, float[]>> store) {
    Queue<T> waiting = new ConcurrentLinkedQueue<>(work);
    int count = 0;
    for (boolean going = true; going && !waiting.isEmpty(); ) {
      Map<Long, float[]> made = new ConcurrentHashMap<>();
      going =
          runner
              .exclusively(
                  () ->
                      withModel(
                          () -> {
                            runner.runSlice(waiting, next -> step.accept(next, made));
                            store.accept(loaded.space(), made);
                            return Optional.of(made);
                          }))
              .isPresent();
      count += made.size();
    }
    return count;
  }

  /** Empty if the pass is no longer wanted, or the model has been changed. */
  private <T> Optional<T> withModel(Supplier<Optional<T>> work) {
    return wanted.getAsBoolean()
        ? model
            .with(current -> current.equals(loaded) ? work.get() : Optional.<T>empty())
            .flatMap(result -> result)
        : Optional.empty();
  }
}
