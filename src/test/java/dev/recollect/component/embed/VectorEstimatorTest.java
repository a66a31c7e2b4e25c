package dev.recollect.component.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.recollect.testing.TestHome;
import dev.recollect.testing.TestModel;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class VectorEstimatorTest {
  private static final List<String> SUBJECTS =
      List.of(
          "invoice",
          "certificate",
          "photo",
          "database",
          "compiler",
          "password",
          "keyboard",
          "calendar");
  private static final List<String> TROUBLES =
      List.of(
          "The %s is missing after the upgrade",
          "Why is the %s so slow today",
          "Write a unit test for the %s",
          "Delete every old %s",
          "Translate the %s page into French",
          "The %s crashes the server at night");

  @Test
  void anEstimateIsNearestToItsOwnTrueVector() {
    List<String> texts =
        TROUBLES.stream().flatMap(trouble -> SUBJECTS.stream().map(trouble::formatted)).toList();
    List<String> unseen =
        IntStream.range(0, texts.size()).filter(i -> i % 3 == 0).mapToObj(texts::get).toList();
    List<String> sample = texts.stream().filter(text -> !unseen.contains(text)).toList();
    try (Embedder model =
        Embedders.open(
            ModelStore.DEFAULT, TestModel.folder(), TestHome.CACHE.resolve("recollect/native"))) {
      List<float[]> truths = unseen.stream().map(model::embedDocument).toList();

      List<float[]> estimates =
          new VectorEstimator(
                  model.tokenVectors().orElseThrow(),
                  sample,
                  sample.stream().map(model::embedDocument).toList())
              .estimate(unseen);

      for (int i = 0; i < unseen.size(); i++) {
        float[] estimate = estimates.get(i);
        assertThat(
                truths.stream()
                    .max(Comparator.comparingDouble(truth -> Vectors.dot(truth, estimate))))
            .as(unseen.get(i))
            .containsSame(truths.get(i));
        assertThat(Vectors.dot(truths.get(i), estimate)).as(unseen.get(i)).isGreaterThan(0.75);
      }
    }
  }

  @Test
  void regressionSolvesItsEquations() {
    float[][] duals =
        RidgeRegression.solve(
            new float[][] {{3, 1, 2}, {0, 2, 0}, {0, 0, 4}}, new float[][] {{12}, {7}, {17}}, 1);

    assertThat(new float[] {duals[0][0], duals[1][0], duals[2][0]})
        .containsExactly(new float[] {1, 2, 3}, within(1e-4f));
  }
}
