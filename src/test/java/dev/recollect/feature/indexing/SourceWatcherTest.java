package dev.recollect.feature.indexing;

import dev.recollect.testing.Product;
import dev.recollect.testing.WithHome;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

final class SourceWatcherTest extends WithHome {
  @Test
  void whereWatchingIsDearAsOnMacOsTheLogsAreLookedAtByTheClock() {
    AtomicInteger looks = new AtomicInteger();
    // There is no log folder, so only the clock can bring a look about.
    try (SourceWatcher watcher =
        new SourceWatcher(
            home.knowledge(home.caller()).access().storage(),
            (logs, _) -> looks.addAndGet(logs ? 1 : 0),
            Duration.ofMinutes(10))) {
      watcher.setActive(true);
      Product.eventually("the logs are looked at", () -> looks.get() == 1);
    }
  }
}
