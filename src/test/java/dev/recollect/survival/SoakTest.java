package dev.recollect.survival;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.recollect.base.util.FileTrees;
import dev.recollect.testing.McpSession;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.TestModel;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ten agents search and write while their logs grow. */
final class SoakTest {
  private static final int CLIENTS = 10;
  private static final int SAMPLES = 20;

  /** In a shorter run, the compiler and the caches are still growing at the first look. */
  private static final Duration SETTLED = Duration.ofMinutes(20);

  /**
   * A FINDINGS.md is held in memory while it is in use, so one that never stopped growing would
   * hide a leak. The agents move on to another project after this many findings.
   */
  private static final int FINDINGS_IN_A_PROJECT = 2_000;

  private static final double GROWTH = 1.15;

  private static final double GROWTH_WHILE_SETTLING = 1.5;

  private final AtomicInteger findings = new AtomicInteger();

  private record Sample(long megabytes, long threads, long handles) {
    static Sample of(ProcessHandle daemon) throws IOException {
      Path process = Path.of("/proc/" + daemon.pid());
      String status = Files.readString(process.resolve("status"));
      // Mapped index files are the system's cache, not the daemon's memory.
      return new Sample(
          number(status, "RssAnon") >> 10,
          number(status, "Threads"),
          FileTrees.children(process.resolve("fd")).size());
    }

    private static long number(String status, String name) {
      return Long.parseLong(status.replaceFirst("(?s).*\n" + name + ":\\s*(\\d+).*", "$1"));
    }
  }

  @Test
  void noErrorsAndNoGrowth(@TempDir Path scratch) throws Exception {
    assumeTrue(Files.isDirectory(Path.of("/proc/self/fd")), "needs Linux's /proc");
    try (Product user =
            new Product(scratch)
                .set("RECOLLECT_MODEL", TestModel.folder().toString())
                .set("XDG_CACHE_HOME", TestHome.CACHE.toString());
        ExecutorService agents = Executors.newFixedThreadPool(CLIENTS)) {
      TestRepo shop = TestRepo.at(user.home().resolve("shop"));
      user.runIn(shop.root(), "index", "--wait");
      ProcessHandle daemon = user.daemon().orElseThrow();
      AtomicBoolean done = new AtomicBoolean();
      CountDownLatch working = new CountDownLatch(CLIENTS);
      List<Future<Integer>> rounds =
          IntStream.range(0, CLIENTS)
              .mapToObj(n -> agents.submit(() -> work(user, shop, n, working, done)))
              .toList();
      List<Sample> samples = new ArrayList<>();
      try {
        Product.eventually(
            "every agent is at work",
            () -> working.getCount() == 0 || rounds.stream().anyMatch(Future::isDone));
        while (samples.size() < SAMPLES && rounds.stream().noneMatch(Future::isDone)) {
          Thread.sleep(StressRun.SOAK.dividedBy(SAMPLES));
          samples.add(Sample.of(daemon));
        }
      } finally {
        done.set(true);
      }
      int turns = 0;
      for (Future<Integer> agent : rounds) {
        turns += agent.get();
      }
      System.out.println(
          turns
              + " rounds of a turn, a search and a write\n"
              + samples.stream().map(Sample::toString).collect(Collectors.joining("\n")));

      user.runIn(shop.root(), "index", "--no-embed");
      assertThat(user.json("stats").at("/documents/agent_turn").asInt()).isEqualTo(turns);
      assertThat(user.daemon()).contains(daemon);
      assertThat(Files.readString(user.dataHome().resolve("logs/recollect-0.log")))
          .doesNotContain("WARNING", "SEVERE");
      assertFlat(samples, Sample::threads, early -> early + 2 * CLIENTS);
      assertFlat(samples, Sample::handles, early -> early + 3 * CLIENTS);
      double growth = StressRun.SOAK.compareTo(SETTLED) < 0 ? GROWTH_WHILE_SETTLING : GROWTH;
      assertFlat(samples, Sample::megabytes, early -> growth * early);
    }
  }

  /** Compares the median of the last quarter with that of the second. */
  private static void assertFlat(
      List<Sample> samples, ToLongFunction<Sample> figure, DoubleUnaryOperator bound) {
    assertThat(median(samples.subList(SAMPLES * 3 / 4, SAMPLES), figure))
        .isLessThanOrEqualTo(
            bound.applyAsDouble(median(samples.subList(SAMPLES / 4, SAMPLES / 2), figure)));
  }

  private static double median(List<Sample> samples, ToLongFunction<Sample> figure) {
    return samples.stream().mapToLong(figure).sorted().toArray()[samples.size() / 2];
  }

  private int work(
      Product user, TestRepo shop, int number, CountDownLatch working, AtomicBoolean done)
      throws InterruptedException {
    Random random = new Random(StressRun.SEED * CLIENTS + number);
    int round = 0;
    while (!done.get()) {
      // Agents come and go, so a leak for each connection shows too.
      try (McpSession agent = user.mcp(shop.root())) {
        TestConversation talk =
            new TestConversation(user.home(), number + "-" + round, shop.root());
        for (int turn = 0; turn < 50 && !done.get(); turn++) {
          String text = StressRun.sentence(random);
          talk.asks(StressRun.sentence(random))
              .runs("make", StressRun.sentence(random))
              .answers("Done.")
              .save();
          agent.text(
              "remember",
              round % 4 == 0
                  ? Map.of(
                      "symptoms",
                      text,
                      "root_cause",
                      StressRun.word(random),
                      "fix",
                      StressRun.word(random))
                  : Map.of(
                      "text",
                      text,
                      "repo",
                      "area" + findings.getAndIncrement() / FINDINGS_IN_A_PROJECT));
          assertThat(
                  agent
                      .text("recall", Map.of("query", text, "k", 20, "repo", "all"))
                      .lines()
                      .skip(1))
              .anyMatch(line -> line.contains(text));
          if (round++ == 0) {
            working.countDown();
          }
          Thread.sleep(random.nextInt(2_000));
        }
      }
    }
    return round;
  }
}
