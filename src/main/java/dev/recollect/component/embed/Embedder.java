package dev.recollect.component.embed;

import java.util.Optional;

/** Makes vectors of length one. Safe for many threads, and no call waits for another. */
public sealed interface Embedder extends AutoCloseable permits OnnxEmbedder, StaticEmbedder {
  /** The model's name and a hash of all that shapes its vectors. Equal ids give equal vectors. */
  String id();

  int dimensions();

  float[] embedQuery(String text);

  /** Text beyond the model's length limit is left out. */
  float[] embedDocument(String text);

  /** A new, empty table for a {@link VectorEstimator}; none if the model is as quick as one. */
  default Optional<TokenVectors> tokenVectors() {
    return Optional.empty();
  }

  /** Waits for calls in progress. Later ones throw {@link IllegalStateException}. */
  @Override
  void close();
}
