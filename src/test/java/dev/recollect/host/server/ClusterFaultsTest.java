package dev.recollect.host.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.FaultScenario;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestOpenSearch;
import dev.recollect.testing.TestPostgres;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ClusterFaultsTest {
  @Test
  void acknowledgedWritesOutliveAServerANodeAndTheDatabase(@TempDir Path scratch) {
    try (Product product = new Product(scratch)) {
      FaultScenario.Outcome outcome =
          FaultScenario.run(product, TestPostgres.shared(), TestOpenSearch.shared(), 15);
      assertThat(outcome.repeated()).as("writes that met a fault").isPositive();
    }
  }
}
