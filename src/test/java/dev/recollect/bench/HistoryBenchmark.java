package dev.recollect.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.McpSession;
import dev.recollect.testing.Product;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One large history from cold to idle: indexing, recall over MCP, the prompt hook and the daemon at
 * rest, beside deja-vu.
 */
final class HistoryBenchmark implements Benchmark {
  private static final String PARSE_ONLY =
      "import glob, json\nfor log in glob.glob('.claude/projects/*/*.jsonl'):\n  for line in open(log, 'rb'): json.loads(line)";
  private static final Duration REST = Duration.ofSeconds(20);

  @Override
  public void run(Bench bench) throws Exception {
    Product small = bench.newUser();
    new GeneratedHistory(bench).writeTo(small.home(), bench.turns / 10);
    double tenth = Bench.seconds(() -> index(small));
    small.close();

    Product user = bench.newUser();
    GeneratedHistory history = new GeneratedHistory(bench);
    history.writeTo(user.home(), bench.turns);
    Bench.Timed parse =
        () ->
            assertThat(user.execute(user.home(), "", "python3", "-c", PARSE_ONLY).code()).isZero();
    double yardstick = Math.min(Bench.seconds(parse), Bench.seconds(parse));
    double cold = Bench.seconds(() -> index(user));
    double again = Bench.seconds(() -> index(user));
    assertThat(user.json("stats").at("/documents/agent_turn").asInt()).isEqualTo(bench.turns);
    long logs = Bench.bytesIn(user.home().resolve(".claude"));
    bench.report("history", "%,d turns, %d MB", bench.turns, logs >> 20);
    bench.report(
        "searchable from cold",
        "%.1f s = %.1f x Python parsing the logs (%.1f s)",
        cold,
        cold / yardstick,
        yardstick);
    bench.report("growth for ten times the size", "%.1f x", cold / tenth);
    bench.report("again, with no change", "%.2f s", again);
    bench.report(
        "daemon's peak memory", "%d MB", Bench.megabytes(user.daemon().orElseThrow(), "VmHWM"));
    user.run("daemon", "stop");
    bench.report("on disk", "%.2f x the logs", (double) Bench.bytesIn(user.dataHome()) / logs);

    List<String> queries = history.queries(400);
    double meaning = Bench.seconds(() -> user.run("index", "--source", "agent", "--wait"));
    bench.report("ready by meaning", "%.1f s more", meaning);
    double recall = warmRecall(user, queries);
    double node = Bench.nodeStart();
    bench.report(
        "warm recall, median",
        "%.1f ms = %.2f x node -e 0 (%.0f ms), %,d turns still estimated",
        recall * 1e3,
        recall / node,
        node * 1e3,
        user.json("stats").at("/vectors/estimated").asInt());
    double hook = PromptHook.measure(bench, user, history);
    atRest(bench, user);
    user.close();

    Optional<Peer> deja = Peer.of(bench, "deja");
    if (deja.isPresent()) {
      deja.get().shareLogsOf(user);
      Peer.Run index = deja.get().run("index");
      bench.report(
          "deja-vu: searchable from cold",
          "%.1f s = %.1f x ours, %d MB peak, %.2f x the logs on disk",
          index.seconds(),
          index.seconds() / cold,
          index.peakMegabytes(),
          (double) Bench.bytesIn(deja.get().home().resolve(".cache")) / logs);
      double search =
          Bench.median(
              queries.stream()
                  .limit(41)
                  .map(query -> deja.get().run("search", "--json", "--limit", "5", query).seconds())
                  .toList());
      bench.report(
          "deja-vu: search, median", "%.0f ms = %.1f x ours", search * 1e3, search / recall);
      try (McpSession mcp =
          Bench.mcp(deja.get().user(), deja.get().executable().toString(), user.home())) {
        double call = warmRecall(mcp, queries, "");
        bench.report(
            "deja-vu: warm recall over MCP, median",
            "%.0f ms = %.1f x ours",
            call * 1e3,
            call / recall);
      }
      Path project = GeneratedHistory.projectIn(user.home(), 1);
      List<Double> hooks = new ArrayList<>();
      for (String query : history.queries(41)) {
        hooks.add(
            Bench.seconds(
                () ->
                    assertThat(
                            deja.get()
                                .user()
                                .execute(
                                    project,
                                    PromptHook.payload(query),
                                    deja.get().executable().toString(),
                                    "hook-prompt")
                                .code())
                        .isZero()));
      }
      bench.report(
          "deja-vu: prompt hook, median",
          "%.0f ms = %.1f x ours",
          Bench.median(hooks) * 1e3,
          Bench.median(hooks) / hook);
    }
  }

  static double warmRecall(Product user, List<String> queries) throws Exception {
    try (McpSession mcp = user.mcp(user.home())) {
      return warmRecall(mcp, queries, "recollect");
    }
  }

  /** The median of all but the first quarter, in seconds. */
  private static double warmRecall(McpSession mcp, List<String> queries, String opening)
      throws Exception {
    List<Double> waits = new ArrayList<>();
    for (String query : queries) {
      waits.add(
          Bench.seconds(
              () ->
                  assertThat(mcp.text("recall", Map.of("query", query)))
                      .isNotEmpty()
                      .startsWith(opening)));
    }
    return Bench.median(waits.subList(waits.size() / 4, waits.size()));
  }

  /** With the model loaded, an agent connected, and no vectors being made. */
  private static void atRest(Bench bench, Product user) throws InterruptedException {
    index(user);
    try (McpSession mcp = user.mcp(user.home())) {
      mcp.text("recall", Map.of("query", "timeout"));
      ProcessHandle daemon = user.daemon().orElseThrow();
      Thread.sleep(REST);
      Duration before = daemon.info().totalCpuDuration().orElseThrow();
      Thread.sleep(REST);
      bench.report(
          "idle daemon",
          "%.2f%% of a core, %d MB resident, of which %d MB is not mapped files",
          100.0
              * daemon.info().totalCpuDuration().orElseThrow().minus(before).toMillis()
              / REST.toMillis(),
          Bench.megabytes(daemon, "VmRSS"),
          Bench.megabytes(daemon, "RssAnon"));
    }
  }

  static void index(Product user) {
    user.run("index", "--source", "agent", "--no-embed");
  }
}
