package dev.recollect.bench;

import dev.recollect.testing.FaultScenario;
import dev.recollect.testing.McpHttp;
import dev.recollect.testing.Product;
import dev.recollect.testing.Served;
import dev.recollect.testing.TestOpenSearch;
import dev.recollect.testing.TestPostgres;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/**
 * A cluster on this one machine: its faults, its ranking beside the embedded server's, and its cost
 * for each entry.
 */
final class ClusterBenchmark implements Benchmark {
  @Override
  public void run(Bench bench) throws Exception {
    try (TestPostgres postgres = new TestPostgres();
        TestOpenSearch node = new TestOpenSearch(false)) {
      Supplier<Product> onCluster =
          () ->
              Product.unchecked(bench::newUser)
                  .set("RECOLLECT_DATABASE_URL", postgres.newDatabase())
                  .set("RECOLLECT_OPENSEARCH_URL", node.url());
      if (bench.sets != null) {
        LabelledSet bugs = LabelledSet.read(bench.sets.resolve("gitbugs-duplicates"), "qrels.tsv");
        Trial.Issues trial = new Trial.Issues(bugs.corpus(), bugs.queries(), bugs.answers());
        double embedded = quality(bench.newUser(), trial);
        double cluster = quality(onCluster.get(), trial);
        bench.report(
            "duplicate bugs, nDCG@10", "%.3f; the embedded server has %.3f", cluster, embedded);
      }
      scale(bench, onCluster.get(), node);
      FaultScenario.Outcome drill = FaultScenario.run(bench.newUser(), postgres, node, 100);
      bench.report(
          "a server, a node and PostgreSQL killed",
          "%d acknowledged, each stored once and found; %d attempts repeated",
          drill.acknowledged(),
          drill.repeated());
    }
  }

  private static double quality(Product admin, Trial.Issues trial) throws Exception {
    try (Served served =
        Served.start(admin.set("SOLVED_ISSUES_PATH", trial.writeTo(admin.home()).toString()))
            .ready()) {
      McpHttp caller = new McpHttp(served.port(), null);
      GeneratedRegistry.awaitVectors(caller);
      return trial.queries().stream()
          .flatMap(
              query ->
                  trial
                      .judge(
                          query,
                          caller
                              .call("recall", "query", query.text(), "limit", 10)
                              .valueStream()
                              .toList())
                      .values()
                      .stream())
          .mapToDouble(score -> score)
          .average()
          .orElseThrow();
    }
  }

  private static void scale(Bench bench, Product admin, TestOpenSearch node) throws Exception {
    GeneratedRegistry registry = new GeneratedRegistry(bench, admin);
    String model = GeneratedRegistry.quickModel(bench).toString();
    String token = registry.newToken();
    String database = admin.variables().get("RECOLLECT_DATABASE_URL");
    for (int entries : List.of(bench.entries / 10, bench.entries)) {
      String name = String.format(Locale.ROOT, "%,d entries: ", entries);
      registry.growTo(entries);
      double building =
          Bench.seconds(() -> admin.run("cluster", "rebuild", "--model", model, "--grace", "0"));
      String index = admin.json("cluster", "status").path("index").asString();
      node.call("POST", "/" + index + "/_forcemerge?only_expunge_deletes=true", "");
      node.call("POST", "/" + index + "/_refresh", "");
      long stored =
          Long.parseLong(
              TestPostgres.query(
                  database, "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"));
      // Files that a merge has replaced linger for a while, so the live segments are summed.
      long indexed =
          node.call("GET", "/" + index + "/_segments", "").findValues("size_in_bytes").stream()
              .mapToLong(JsonNode::asLong)
              .sum();
      bench.report(
          name + "bytes each",
          "%d in PostgreSQL, %d in each copy of the index",
          stored / entries,
          indexed / entries);
      bench.report(name + "rebuild", "%.0f s, %.2f ms each", building, building * 1e3 / entries);
      try (Served served = Served.start(admin).ready()) {
        McpHttp caller = new McpHttp(served.port(), token);
        GeneratedRegistry.awaitVectors(caller);
        double recall = warmMedian(400, () -> registry.recall(caller));
        double remember = warmMedian(80, () -> registry.remember(caller));
        double start = Bench.nodeStart();
        bench.report(
            name + "median",
            "recall %.0f ms = %.2f x node -e 0 (%.0f ms); remember %.0f ms",
            recall * 1e3,
            recall / start,
            start * 1e3,
            remember * 1e3);
        bench.report(
            name + "resident MB",
            "server %d, OpenSearch %d",
            Bench.megabytes(served.worker(), "VmRSS"),
            Bench.megabytes(node.handle(), "VmRSS"));
      }
    }
  }

  private static double warmMedian(int runs, Bench.Timed request) throws Exception {
    List<Double> waits = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      waits.add(Bench.seconds(request));
    }
    return Bench.median(waits.subList(runs / 2, runs));
  }
}
