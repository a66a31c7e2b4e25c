package dev.recollect.component.embed;

/** Arithmetic that both kinds of embedder share. */
public final class Vectors {
  private Vectors() {}

  /** Scales in place. A vector without a direction gets one that is near to no text's. */
  public static float[] unit(float[] vector) {
    double squares = 0;
    for (float value : vector) {
      squares += (double) value * value;
    }
    double length = Math.sqrt(squares);
    boolean directed = length > 0 && Double.isFinite(length);
    for (int i = 0; i < vector.length; i++) {
      vector[i] = (float) (directed ? vector[i] / length : 1 / Math.sqrt(vector.length));
    }
    return vector;
  }
}
