package dev.recollect.component.embed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Estimates a transformer's vector of a text in a hundredth of its time. The estimate lies in the
 * transformer's own space, so one query vector serves both kinds. Safe for many threads.
 *
 * <p>A text's tokens' own vectors are summed, with less weight for common tokens (Arora, Liang and
 * Ma, 2017). A linear map then corrects the sum. It is fitted by ridge regression to a sample of
 * the user's texts that the transformer has embedded. On real histories, the cosine between an
 * estimate and the true vector is 0.4 without the map and 0.75 with it.
 */
public final class VectorEstimator {
  /** Twice as many texts add 0.01 to that cosine. */
  public static final int SAMPLE_SIZE = 256;

  /** A token that makes up this share of all text counts half. */
  private static final float COMMON_SHARE = 0.003f;

  private static final double RIDGE = 0.5;

  /** Where the sample says nothing, a sum keeps this share of the true vectors' spread. */
  private static final double UNCORRECTED_SPREAD = 0.8;

  private final TokenVectors table;
  private final Map<Long, Float> weights = new HashMap<>();
  private final float[] meanToken;
  private final float[] meanSum;
  private final float[] meanVector;
  private final float[][] map;

  /**
   * @param vectors the transformer's vector for each text of the sample
   */
  public VectorEstimator(TokenVectors table, List<String> sample, List<float[]> vectors) {
    this.table = table;
    List<long[]> texts = table.tokensOf(sample);
    long total = texts.stream().mapToLong(text -> text.length).sum();
    texts.stream()
        .flatMapToLong(LongStream::of)
        .forEach(token -> weights.merge(token, 1f / total, Float::sum));
    weights.replaceAll((_, share) -> COMMON_SHARE / (COMMON_SHARE + share));
    int dimensions = vectors.getFirst().length;
    meanToken = Vectors.mean(weights.keySet().stream().map(table::vectorOf).toList(), dimensions);
    List<float[]> sums = texts.stream().map(this::sumOf).toList();
    meanSum = Vectors.mean(sums, dimensions);
    meanVector = Vectors.mean(vectors, dimensions);
    map =
        fit(
            sums.stream().map(sum -> Vectors.minus(sum, meanSum)).toList(),
            vectors.stream().map(vector -> Vectors.minus(vector, meanVector)).toList());
  }

  /** Unit vectors. Several texts at a time are quicker, as their new tokens are run together. */
  public List<float[]> estimate(List<String> texts) {
    return table.tokensOf(texts).stream().map(this::estimate).toList();
  }

  private float[] estimate(long[] tokens) {
    float[] sum = sumOf(tokens);
    float[] vector = meanVector.clone();
    for (int i = 0; i < sum.length; i++) {
      Vectors.add(vector, sum[i] - meanSum[i], map[i]);
    }
    return Vectors.unit(vector);
  }

  private float[] sumOf(long[] tokens) {
    float[] sum = new float[meanToken.length];
    float total = 0;
    for (long token : tokens) {
      float weight = weights.getOrDefault(token, 1f);
      Vectors.add(sum, weight, table.vectorOf(token));
      total += weight;
    }
    Vectors.add(sum, -total, meanToken);
    return Vectors.unit(sum);
  }

  /** A multiple of the identity, plus the regression of what that leaves unexplained. */
  private static float[][] fit(List<float[]> inputs, List<float[]> targets) {
    float prior =
        (float) (UNCORRECTED_SPREAD * Math.sqrt(squares(targets) / (squares(inputs) + RIDGE)));
    List<float[]> residuals = targets.stream().map(float[]::clone).toList();
    for (int i = 0; i < inputs.size(); i++) {
      Vectors.add(residuals.get(i), -prior, inputs.get(i));
    }
    float[][] map = RidgeRegression.fit(inputs, residuals, RIDGE);
    for (int i = 0; i < map.length; i++) {
      map[i][i] += prior;
    }
    return map;
  }

  private static double squares(List<float[]> vectors) {
    return vectors.stream().mapToDouble(vector -> Vectors.dot(vector, vector)).sum();
  }
}
