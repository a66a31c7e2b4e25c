package dev.recollect.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A rival program, in a throwaway home and with its update checks off. */
record Peer(Path executable, Product user) {
  /** What a run printed and cost. The peak is that of the process and its children together. */
  record Run(String out, double seconds, long peakMegabytes) {}

  /** Empty unless {@code --peer} names it. */
  static Optional<Peer> of(Bench bench, String name) throws IOException {
    Path executable = bench.peers.get(name);
    return executable == null
        ? Optional.empty()
        : Optional.of(
            new Peer(
                executable.toAbsolutePath(),
                bench
                    .newUser()
                    .set("DEJA_OFFLINE", "1")
                    .set("HF_HUB_DISABLE_TELEMETRY", "1")
                    .unset("XDG_CACHE_HOME")));
  }

  Path home() {
    return user.home();
  }

  /** Makes the other user's conversations this one's too. */
  void shareLogsOf(Product other) throws IOException {
    for (String folder : List.of(".claude", ".codex")) {
      Files.createSymbolicLink(home().resolve(folder), other.home().resolve(folder));
    }
  }

  Run run(String... args) {
    AtomicLong peak = new AtomicLong();
    Set<ProcessHandle> others = ProcessHandle.current().descendants().collect(Collectors.toSet());
    try (ScheduledExecutorService watch = Executors.newSingleThreadScheduledExecutor()) {
      Future<?> _ =
          watch.scheduleWithFixedDelay(
              () ->
                  peak.accumulateAndGet(
                      ProcessHandle.current()
                          .descendants()
                          .filter(process -> !others.contains(process))
                          .mapToLong(process -> Bench.megabytes(process, "VmHWM"))
                          .sum(),
                      Math::max),
              1,
              1,
              TimeUnit.SECONDS);
      long start = System.nanoTime();
      Product.Outcome outcome =
          user.execute(
              home(),
              "",
              Stream.concat(Stream.of(executable.toString()), Stream.of(args))
                  .toArray(String[]::new));
      double seconds = (System.nanoTime() - start) / 1e9;
      assertThat(outcome.code()).as("%s: %s", executable, outcome.err()).isZero();
      return new Run(outcome.out(), seconds, peak.get());
    }
  }
}
