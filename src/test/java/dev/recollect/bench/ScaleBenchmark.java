package dev.recollect.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.Product;
import java.util.Locale;

/** The history and ten times the history, each ready by meaning. */
final class ScaleBenchmark implements Benchmark {
  private record Cost(double text, double vectors, long megabytes, double recall) {}

  @Override
  public void run(Bench bench) throws Exception {
    Cost small = measure(bench, bench.turns);
    Cost large = measure(bench, bench.turns * 10);
    bench.report(
        "growth",
        "text %.1f x, vectors %.1f x, memory %.1f x, recall %.1f x",
        large.text() / small.text(),
        large.vectors() / small.vectors(),
        (double) large.megabytes() / small.megabytes(),
        large.recall() / small.recall());
  }

  private static Cost measure(Bench bench, int turns) throws Exception {
    Product user = bench.newUser();
    if (bench.staticModel != null) {
      user.set("RECOLLECT_MODEL", bench.staticModel.toAbsolutePath().toString());
    }
    GeneratedHistory history = new GeneratedHistory(bench);
    history.writeTo(user.home(), turns);
    double text = Bench.seconds(() -> HistoryBenchmark.index(user));
    double vectors = Bench.seconds(() -> user.run("index", "--source", "agent", "--wait"));
    assertThat(user.json("stats").at("/vectors/pending").asInt()).isZero();
    double recall = HistoryBenchmark.warmRecall(user, history.queries(1000));
    Cost cost =
        new Cost(text, vectors, Bench.megabytes(user.daemon().orElseThrow(), "VmHWM"), recall);
    bench.report(
        String.format(Locale.ROOT, "%,d turns", turns),
        "text %.0f s, vectors %.0f s more (%.2f x), %d MB peak, recall %.1f ms",
        text,
        vectors,
        vectors / text,
        cost.megabytes(),
        recall * 1e3);
    user.close();
    return cost;
  }
}
