package dev.recollect.component.embed;

import java.util.List;

/** Arithmetic on vectors. */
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

  /** Adds a multiple of one vector to another, in place. */
  static void add(float[] sum, float factor, float[] vector) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * vector[i];
    }
  }

  static float[] minus(float[] one, float[] other) {
    float[] difference = one.clone();
    add(difference, -1, other);
    return difference;
  }

  static float[] mean(List<float[]> vectors, int dimensions) {
    float[] mean = new float[dimensions];
    vectors.forEach(vector -> add(mean, 1f / vectors.size(), vector));
    return mean;
  }

  static double dot(float[] one, float[] other) {
    double sum = 0;
    for (int i = 0; i < one.length; i++) {
      sum += one[i] * other[i];
    }
    return sum;
  }
}
