package dev.recollect.component.embed;

/** Makes vectors of length one. Safe for many threads, and no call waits for another. */
public sealed interface Embedder extends AutoCloseable permits OnnxEmbedder, StaticEmbedder {
  /** The model's name and a hash of all that shapes its vectors. Equal ids give equal vectors. */
  String id();

  int dimensions();

  float[] embedQuery(String text);

  /** Text beyond the model's length limit is left out. */
  float[] embedDocument(String text);

  /** Waits for calls in progress. Later ones throw {@link IllegalStateException}. */
  @Override
  void close();
}
