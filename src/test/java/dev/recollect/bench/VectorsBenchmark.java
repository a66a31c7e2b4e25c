package dev.recollect.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.Product;
import java.util.Optional;

/**
 * What vectors cost: the default model beside fridai, on a hundredth of the history, since fridai
 * takes an hour for all of it. So few turns are not estimated.
 */
final class VectorsBenchmark implements Benchmark {
  @Override
  public void run(Bench bench) throws Exception {
    Product user = bench.newUser();
    user.run("index", "--source", "agent", "--wait");
    int turns = bench.turns / 100;
    new GeneratedHistory(bench).writeTo(user.home(), turns);
    user.run("daemon", "stop");
    double ours = Bench.seconds(() -> user.run("index", "--source", "agent", "--wait"));
    assertThat(user.json("stats").at("/vectors/model").isString())
        .as("the model was loaded")
        .isTrue();
    bench.report("text and vectors", "%,d turns in %.1f s", turns, ours);
    user.close();
    Optional<Peer> fridai = Peer.of(bench, "fridai");
    if (fridai.isPresent()) {
      fridai.get().shareLogsOf(user);
      Peer.Run run = fridai.get().run("index", "--source", "agent");
      bench.report(
          "fridai",
          "%.1f s = %.1f x ours, %d MB peak",
          run.seconds(),
          run.seconds() / ours,
          run.peakMegabytes());
    }
  }
}
