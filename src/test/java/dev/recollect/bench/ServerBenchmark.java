package dev.recollect.bench;

import dev.recollect.base.config.Environment;
import dev.recollect.host.server.ServerHome;
import dev.recollect.testing.McpHttp;
import dev.recollect.testing.Product;
import dev.recollect.testing.Served;
import dev.recollect.testing.TestModel;
import dev.recollect.testing.Writers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * The team server under 32 clients that never pause, against one such client, and then kill -9
 * under writes. It runs once with every vector made, and once with the default model still making
 * them.
 */
final class ServerBenchmark implements Benchmark {
  private static final int CLIENTS = 32;
  private static final Duration ROUND = Duration.ofSeconds(10);
  private static final int ROUNDS = 4;

  private final AtomicInteger errors = new AtomicInteger();

  @Override
  public void run(Bench bench) throws Exception {
    Product admin = bench.newUser();
    GeneratedRegistry registry = new GeneratedRegistry(bench, admin);
    registry.growTo(bench.entries);
    String token = registry.newToken();
    try (Served served =
        Served.start(admin.set("RECOLLECT_MODEL", GeneratedRegistry.quickModel(bench).toString()))
            .ready()) {
      McpHttp caller = new McpHttp(served.port(), token);
      GeneratedRegistry.awaitVectors(caller);
      measure(bench, "table model", served, () -> registry.useOnce(caller));
    }
    Writers writers;
    try (Served served =
        Served.start(admin.set("RECOLLECT_MODEL", TestModel.folder().toString())).ready()) {
      McpHttp caller = new McpHttp(served.port(), token);
      measure(bench, "default model", served, () -> registry.useOnce(caller));
      writers = new Writers(CLIENTS, List.of(caller));
      writers.awaitMore(300);
      served.kill();
      writers.stop();
    }
    try (Served served = Served.start(admin).ready()) {
      new ServerHome(new Environment(admin.variables(), admin.home()))
          .with(
              archive -> {
                writers.check(archive, new McpHttp(served.port(), token));
                return 0;
              });
      bench.report(
          "kill -9 under " + CLIENTS + " writers",
          "%d acknowledged, each stored once and found",
          writers.acknowledged());
    }
  }

  /** One client and many take turns, so that both meet the same machine. */
  private void measure(Bench bench, String name, Served served, Bench.Timed request) {
    load(CLIENTS, ROUND, request);
    List<Double> alone = new ArrayList<>();
    List<Double> together = new ArrayList<>();
    List<Long> megabytes = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      alone.addAll(load(1, ROUND.dividedBy(5), request));
      together.addAll(load(CLIENTS, ROUND, request));
      megabytes.add(Bench.megabytes(served.worker(), "VmRSS"));
    }
    double median = Bench.median(alone);
    double slow = together.stream().sorted().toList().get(together.size() * 95 / 100);
    bench.report(
        name + ": p95 of " + CLIENTS + " clients",
        "%.0f ms = %.1f x one client's median (%.1f ms)",
        slow * 1e3,
        slow / median,
        median * 1e3);
    bench.report(
        name + ": requests",
        "%d a second, %d errors",
        together.size() / ROUND.multipliedBy(ROUNDS).toSeconds(),
        errors.getAndSet(0));
    bench.report(name + ": resident MB after each round", "%s", megabytes);
  }

  private List<Double> load(int clients, Duration length, Bench.Timed request) {
    Queue<Double> waits = new ConcurrentLinkedQueue<>();
    Instant end = Instant.now().plus(length);
    try (ExecutorService threads = Executors.newFixedThreadPool(clients)) {
      IntStream.range(0, clients)
          .forEach(
              _ ->
                  threads.execute(
                      () -> {
                        while (Instant.now().isBefore(end)) {
                          try {
                            waits.add(Bench.seconds(request));
                          } catch (Exception | AssertionError _) {
                            errors.incrementAndGet();
                          }
                        }
                      }));
    }
    return List.copyOf(waits);
  }
}
