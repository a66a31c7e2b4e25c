package dev.recollect.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.TextFiles;
import dev.recollect.testing.McpSession;
import dev.recollect.testing.Product;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * {@code search_knowledge} and {@code add_finding} over MCP, with 2,000 findings in each of 5 and
 * then 50 projects. Each figure is a median of 200 calls after as many unmeasured ones. The flush
 * is that of a file as large as one {@code FINDINGS.md}, written and renamed beside it.
 */
final class KnowledgeBenchmark implements Benchmark {
  private static final int PER_PROJECT = 2_000;
  private static final int CALLS = 200;

  /** By then the JVM's compiler has finished, and no longer takes the second core. */
  private static final int CALLS_UNTIL_WARM = 2_000;

  private final Random random = new Random(1);

  @Override
  public void run(Bench bench) throws Exception {
    for (int projects : List.of(5, 50)) {
      try (Product user = bench.newUser()) {
        measure(bench, user, projects);
      }
    }
  }

  private void measure(Bench bench, Product user, int projects) throws Exception {
    Path store = user.dataHome().resolve("knowledge");
    for (int project = 0; project < projects; project++) {
      StringBuilder file = new StringBuilder("# Findings\n");
      for (int n = 0; n < PER_PROJECT; n++) {
        LocalDate day = LocalDate.now(ZoneOffset.UTC).minusDays(n / 20);
        file.append(n % 20 == 0 ? "\n## " + day + "\n\n" : "")
            .append(
                "- %s <!-- fid:%08x --> <!-- created: %s -->\n  <!-- phren:cite {\"created_at\":\"%sT10:00:00Z\"} -->\n"
                    .formatted(words(14), random.nextInt(), day, day));
      }
      Files.writeString(
          Files.createDirectories(store.resolve("p" + project)).resolve("FINDINGS.md"), file);
    }
    double first =
        Bench.seconds(() -> assertThat(user.json("search", words(2)).path("hits")).isNotEmpty());
    // Vectors are made in the background, and would be measured along with the calls.
    user.run("index", "--wait");
    try (McpSession mcp = user.mcp(user.home(), "--tools", "full")) {
      Bench.Timed searching =
          () ->
              assertThat(mcp.text("search_knowledge", Map.of("query", words(3))))
                  .contains("snippet");
      Bench.Timed adding =
          () ->
              assertThat(mcp.text("add_finding", Map.of("project", "p0", "finding", words(14))))
                  .contains("\"status\":\"added\"");
      double search = median(searching);
      for (int call = 3 * CALLS; call < CALLS_UNTIL_WARM; call++) {
        searching.run();
      }
      double warmSearch = median(searching);
      double add = median(adding);
      double both =
          median(
              () -> {
                adding.run();
                searching.run();
              });
      byte[] bytes = Files.readAllBytes(store.resolve("p0/FINDINGS.md"));
      double flush = median(() -> TextFiles.write(store.resolve("flush"), bytes));
      double node = Bench.nodeStart();
      String size = String.format(Locale.ROOT, "%,d findings: ", projects * PER_PROJECT);
      bench.report(size + "first search, with indexing", "%.1f s", first);
      bench.report(
          size + "search",
          "%.1f ms = %.3f x node -e 0 (%.0f ms)",
          search * 1e3,
          search / node,
          node * 1e3);
      bench.report(
          size + "search, warm", "%.1f ms = %.3f x node -e 0", warmSearch * 1e3, warmSearch / node);
      bench.report(
          size + "add_finding",
          "%.1f ms = %.3f x node -e 0 + a flush (%.1f ms)",
          add * 1e3,
          (add - flush) / node,
          flush * 1e3);
      bench.report(size + "add_finding, then search", "%.1f ms", both * 1e3);
    }
  }

  private static double median(Bench.Timed call) throws Exception {
    List<Double> waits = new ArrayList<>();
    for (int n = 0; n < 2 * CALLS; n++) {
      waits.add(Bench.seconds(call));
    }
    return Bench.median(waits.subList(CALLS, waits.size()));
  }

  /**
   * Made-up words with Zipf's distribution over 20,000, so that the commonest is in most findings.
   */
  private String words(int count) {
    return random
        .doubles(count)
        .mapToObj(
            draw ->
                Integer.toString((int) Math.pow(20_000, draw))
                    .chars()
                    .mapToObj(
                        digit ->
                            "kalomirutevonabisudo"
                                .substring(2 * (digit - '0'), 2 * (digit - '0') + 2))
                    .collect(Collectors.joining("", "", "k")))
        .collect(Collectors.joining(" "));
  }
}
