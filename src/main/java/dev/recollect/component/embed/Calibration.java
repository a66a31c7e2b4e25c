package dev.recollect.component.embed;

import java.util.List;

/**
 * Puts a model's cosines on a scale that means the same for every model: 0 for two unrelated
 * sentences about software, 1 for a paraphrase. Some models call everything 0.8 alike, so no fixed
 * threshold on the cosine itself could hold.
 */
public record Calibration(double unrelated, double paraphrase) {
  private static final List<List<String>> PAIRS =
      List.of(
          List.of(
              "The login page times out when the database is slow",
              "Signing in fails with a timeout under heavy database load"),
          List.of("Uploaded images lose their rotation", "Photos appear sideways after the upload"),
          List.of(
              "The build breaks after upgrading the compiler",
              "Compilation fails with the new toolchain version"),
          List.of(
              "Memory grows until the worker is killed",
              "A leak makes the background process run out of memory"),
          List.of(
              "Invoices round the tax to the wrong cent", "The tax on a bill is off by one cent"),
          List.of(
              "Add a dark theme to the settings screen", "The preferences view needs a night mode"),
          List.of(
              "The certificate of the staging proxy has expired",
              "HTTPS to staging fails because its TLS cert is out of date"),
          List.of(
              "A unit test fails only now and then", "Fix the flaky test that passes on a retry"));

  /** Measures a model. The gap is kept above zero, so that even a useless model has a scale. */
  public static Calibration of(Embedder embedder) {
    List<float[]> queries =
        PAIRS.stream().map(pair -> embedder.embedQuery(pair.getFirst())).toList();
    List<float[]> documents =
        PAIRS.stream().map(pair -> embedder.embedDocument(pair.getLast())).toList();
    int pairs = PAIRS.size();
    double same = 0;
    double other = 0;
    for (int i = 0; i < pairs * pairs; i++) {
      double cosine = Vectors.dot(queries.get(i / pairs), documents.get(i % pairs));
      same += i / pairs == i % pairs ? cosine / pairs : 0;
      other += i / pairs == i % pairs ? 0 : cosine / (pairs * (pairs - 1));
    }
    return new Calibration(other, Math.max(same, other + 0.02));
  }

  public double similarity(double cosine) {
    return (cosine - unrelated) / (paraphrase - unrelated);
  }
}
