package dev.recollect.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.component.git.Git;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestRepo;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What {@code why} costs beside git's own history of a line, and what one new commit costs as
 * history grows.
 */
final class WhyBenchmark implements Benchmark {
  private static final int RUNS = 9;
  private static final int CALLS_UNTIL_WARM = 100;
  private static final int FILES = 50;

  @Override
  public void run(Bench bench) throws Exception {
    for (int commits : List.of(bench.turns / 100, bench.turns / 10)) {
      Product user = bench.newUser().set("RECOLLECT_MODEL", "none");
      TestRepo repo = history(user.home(), commits);
      bench.report(
          "history",
          "%,d commits and turns, indexed in %.1f s",
          commits,
          Bench.seconds(() -> user.runIn(repo.root(), "index")));
      assertThat(user.jsonIn(repo.root(), "why", "f0.py:1").path("turns")).isNotEmpty();
      compare(bench, "why, first calls", user, repo);
      for (int call = 0; call < CALLS_UNTIL_WARM; call++) {
        why(user, repo);
      }
      compare(bench, "why, warm", user, repo);
      List<Double> update = new ArrayList<>();
      for (int run = 0; run < RUNS; run++) {
        new TestConversation(user.home(), "new" + run, repo.root())
            .asks("Change it")
            .writes("f1.py", line(-run))
            .save();
        repo.write("f1.py", line(-run)).commit("New");
        update.add(Bench.seconds(() -> user.runIn(repo.root(), "index")));
      }
      bench.report("index after one more turn and commit", "%.0f ms", 1e3 * Bench.median(update));
      user.close();
    }
  }

  private static void compare(Bench bench, String measure, Product user, TestRepo repo)
      throws Exception {
    List<Double> why = new ArrayList<>();
    List<Double> git = new ArrayList<>();
    List<Double> client = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      why.add(Bench.seconds(() -> why(user, repo)));
      git.add(Bench.seconds(() -> repo.git("log", "-L1,1:f0.py")));
      client.add(Bench.seconds(() -> user.run("daemon", "status")));
    }
    double allowed = 2 * Bench.median(git) + Bench.median(client);
    bench.report(
        measure,
        "%.0f ms = %.2f x (twice git's %.0f ms + the client's %.0f ms)",
        1e3 * Bench.median(why),
        Bench.median(why) / allowed,
        1e3 * Bench.median(git),
        1e3 * Bench.median(client));
  }

  private static void why(Product user, TestRepo repo) {
    user.runIn(repo.root(), "why", "f0.py:1");
  }

  /** Every hour, a turn rewrites one file and a commit follows. */
  private static TestRepo history(Path home, int commits) {
    TestRepo repo = TestRepo.empty(home.resolve("work"));
    TestConversation talk = new TestConversation(home, "history", repo.root());
    StringBuilder script = new StringBuilder();
    for (int i = 0; i < commits; i++) {
      Instant time = TestConversation.HOUR_AGO.minus(Duration.ofHours(commits - i));
      String file = "f" + i % FILES + ".py";
      talk.at(time).asks("Change number " + i).writes(file, line(i));
      script.append(
          String.format(
              Locale.ROOT,
              "commit refs/heads/main\ncommitter Dev <dev@example.org> %d +0000\ndata 6\nChange\nM 644 inline %s\ndata %d\n%s\n",
              time.getEpochSecond() + 300,
              file,
              line(i).length(),
              line(i)));
    }
    talk.save();
    Git.in(repo.root(), "fast-import").input(script.toString()).output();
    repo.git("reset", "--hard");
    return repo;
  }

  private static String line(int version) {
    return "limit = compute_the_limit(" + version + ")\n";
  }
}
