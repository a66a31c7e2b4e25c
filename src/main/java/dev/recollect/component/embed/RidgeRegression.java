package dev.recollect.component.embed;

/** Least squares with a penalty on large coefficients, in its dual form. */
final class RidgeRegression {
  private RidgeRegression() {}

  /**
   * Returns (K + λI)⁻¹Y. The prediction for an input is the sum of these rows, each times the
   * input's product with that row's example.
   *
   * @param products K, the products of all pairs of examples; only its upper triangle is read, and
   *     that is overwritten
   * @param targets Y; it is overwritten too
   */
  static float[][] solve(float[][] products, float[][] targets, float penalty) {
    int count = products.length;
    for (int i = 0; i < count; i++) {
      products[i][i] += penalty;
    }
    // Gaussian elimination. A positive definite matrix needs no pivoting, and stays symmetric.
    for (int pivot = 0; pivot < count; pivot++) {
      float[] upper = products[pivot];
      for (int row = pivot + 1; row < count; row++) {
        float factor = -upper[row] / upper[pivot];
        float[] lower = products[row];
        for (int column = row; column < count; column++) {
          lower[column] += factor * upper[column];
        }
        Vectors.add(targets[row], factor, targets[pivot]);
      }
    }
    for (int row = count - 1; row >= 0; row--) {
      for (int column = row + 1; column < count; column++) {
        Vectors.add(targets[row], -products[row][column], targets[column]);
      }
      for (int i = 0; i < targets[row].length; i++) {
        targets[row][i] /= products[row][row];
      }
    }
    return targets;
  }
}
