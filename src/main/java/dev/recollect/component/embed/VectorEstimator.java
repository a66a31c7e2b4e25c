package dev.recollect.component.embed;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Estimates a transformer's vector of a text in a fiftieth of its time. The estimate lies in the
 * transformer's own space, so one query vector serves both kinds. Safe for many threads.
 *
 * <p>A text's tokens' own vectors are summed, with less weight for common tokens (Arora, Liang and
 * Ma, 2017). The sum is then corrected twice: by a linear map, and by a vector for each token that
 * says what it means in this user's work. Both are fitted by ridge regression to a sample of the
 * user's texts that the transformer has embedded. On real histories, the cosine between an estimate
 * and the true vector is 0.4 without the corrections and above 0.8 with them.
 */
public final class VectorEstimator {
  /** A token that makes up this share of all text counts half. */
  private static final float COMMON_SHARE = 0.003f;

  private static final float RIDGE = 0.5f;

  /** How much the tokens themselves count in the regression, where their sum counts 1. */
  private static final double TOKEN_SHARE = 0.5;

  /** Where the sample says nothing, a sum keeps this share of the true vectors' spread. */
  private static final double UNCORRECTED_SPREAD = 0.8;

  private record Weighted(int index, float weight) {}

  /** A text as the regression sees it: the sum of its tokens' vectors, and the tokens. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Features(float[] sum, List<Weighted> tokens) {}

  private final TokenVectors table;
  private final Map<Integer, Float> weights = new HashMap<>();
  private final Map<Integer, float[]> corrections = new HashMap<>();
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
        .forEach(token -> weights.merge((int) token, 1f / total, Float::sum));
    weights.replaceAll((_, share) -> COMMON_SHARE / (COMMON_SHARE + share));
    int dimensions = vectors.getFirst().length;
    meanToken = Vectors.mean(weights.keySet().stream().map(table::vectorOf).toList(), dimensions);
    List<Features> examples = texts.stream().map(this::featuresOf).toList();
    meanSum = Vectors.mean(examples.stream().map(Features::sum).toList(), dimensions);
    meanVector = Vectors.mean(vectors, dimensions);
    map = new float[dimensions][dimensions];
    examples.forEach(example -> Vectors.add(example.sum(), -1, meanSum));
    fit(examples, vectors.stream().map(vector -> Vectors.minus(vector, meanVector)).toList());
  }

  /** Unit vectors. Several texts at a time are quicker, as their new tokens are run together. */
  public List<float[]> estimate(List<String> texts) {
    return table.tokensOf(texts).stream().map(this::featuresOf).map(this::estimate).toList();
  }

  private float[] estimate(Features text) {
    float[] vector = meanVector.clone();
    for (int i = 0; i < map.length; i++) {
      Vectors.add(vector, text.sum()[i] - meanSum[i], map[i]);
    }
    for (Weighted token : text.tokens()) {
      float[] correction = corrections.get(token.index());
      if (correction != null) {
        Vectors.add(vector, token.weight(), correction);
      }
    }
    return Vectors.unit(vector);
  }

  private Features featuresOf(long[] tokens) {
    Map<Integer, Integer> counts = new HashMap<>();
    for (long token : tokens) {
      counts.merge((int) token, 1, Integer::sum);
    }
    float[] sum = new float[meanToken.length];
    List<Weighted> present = new ArrayList<>(counts.size());
    float total = 0;
    double squares = 0;
    for (Map.Entry<Integer, Integer> token : counts.entrySet()) {
      float weight = weights.getOrDefault(token.getKey(), 1f);
      Vectors.add(sum, weight * token.getValue(), table.vectorOf(token.getKey()));
      total += weight * token.getValue();
      squares += weight * weight * token.getValue();
      present.add(new Weighted(token.getKey(), weight * (float) Math.sqrt(token.getValue())));
    }
    Vectors.add(sum, -total, meanToken);
    float scale = (float) Math.sqrt(TOKEN_SHARE / squares);
    present.replaceAll(token -> new Weighted(token.index(), scale * token.weight()));
    return new Features(Vectors.unit(sum), present);
  }

  /** The map is a multiple of the identity, plus the regression of what that leaves unexplained. */
  private void fit(List<Features> examples, List<float[]> targets) {
    List<float[]> sums = examples.stream().map(Features::sum).toList();
    float prior =
        (float) (UNCORRECTED_SPREAD * Math.sqrt(squares(targets) / (squares(sums) + RIDGE)));
    for (int i = 0; i < sums.size(); i++) {
      Vectors.add(targets.get(i), -prior, sums.get(i));
    }
    float[][] duals =
        RidgeRegression.solve(productsOf(examples), targets.toArray(float[][]::new), RIDGE);
    for (int i = 0; i < duals.length; i++) {
      for (int row = 0; row < map.length; row++) {
        Vectors.add(map[row], sums.get(i)[row], duals[i]);
      }
      for (Weighted token : examples.get(i).tokens()) {
        Vectors.add(
            corrections.computeIfAbsent(token.index(), _ -> new float[map.length]),
            token.weight(),
            duals[i]);
      }
    }
    for (int row = 0; row < map.length; row++) {
      map[row][row] += prior;
    }
  }

  /** Only the upper triangle is filled. */
  private static float[][] productsOf(List<Features> examples) {
    float[][] products = new float[examples.size()][examples.size()];
    Map<Integer, List<Weighted>> holders = new HashMap<>();
    for (int i = 0; i < products.length; i++) {
      for (int earlier = 0; earlier <= i; earlier++) {
        products[earlier][i] =
            (float) Vectors.dot(examples.get(earlier).sum(), examples.get(i).sum());
      }
      for (Weighted token : examples.get(i).tokens()) {
        List<Weighted> holding = holders.computeIfAbsent(token.index(), _ -> new ArrayList<>());
        holding.add(new Weighted(i, token.weight()));
        for (Weighted earlier : holding) {
          products[earlier.index()][i] += earlier.weight() * token.weight();
        }
      }
    }
    return products;
  }

  private static double squares(List<float[]> vectors) {
    return vectors.stream().mapToDouble(vector -> Vectors.dot(vector, vector)).sum();
  }
}
