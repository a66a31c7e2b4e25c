package dev.recollect.component.embed;

import java.util.List;

/** Least squares with a penalty on large coefficients, for fewer examples than dimensions. */
final class RidgeRegression {
  private RidgeRegression() {}

  /** The matrix that takes each input, as a row, nearest to its target: Xᵀ(XXᵀ + λI)⁻¹Y. */
  static float[][] fit(List<float[]> inputs, List<float[]> targets, double penalty) {
    int count = inputs.size();
    float[][] gram = new float[count][count];
    for (int i = 0; i < count; i++) {
      for (int j = 0; j <= i; j++) {
        gram[i][j] = (float) (Vectors.dot(inputs.get(i), inputs.get(j)) + (i == j ? penalty : 0));
        gram[j][i] = gram[i][j];
      }
    }
    float[][] duals = solve(gram, targets.stream().map(float[]::clone).toArray(float[][]::new));
    float[][] matrix = new float[inputs.getFirst().length][targets.getFirst().length];
    for (int i = 0; i < count; i++) {
      for (int row = 0; row < matrix.length; row++) {
        Vectors.add(matrix[row], inputs.get(i)[row], duals[i]);
      }
    }
    return matrix;
  }

  /** Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting. */
  private static float[][] solve(float[][] left, float[][] right) {
    for (int pivot = 0; pivot < left.length; pivot++) {
      for (int row = 0; row < left.length; row++) {
        if (row != pivot) {
          float factor = -left[row][pivot] / left[pivot][pivot];
          Vectors.add(left[row], factor, left[pivot]);
          Vectors.add(right[row], factor, right[pivot]);
        }
      }
    }
    for (int row = 0; row < left.length; row++) {
      for (int i = 0; i < right[row].length; i++) {
        right[row][i] /= left[row][row];
      }
    }
    return right;
  }
}
