package dev.recollect.testing;

import dev.recollect.base.config.Environment;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.PostgresArchive;
import java.util.List;

/**
 * Two servers take writes while one of them, an OpenSearch node and PostgreSQL are lost in turn.
 */
public final class FaultScenario {
  public record Outcome(int acknowledged, int repeated) {}

  private FaultScenario() {}

  /**
   * Fails unless every acknowledged write exists once and is found. {@code step} writes lie between
   * faults.
   */
  public static Outcome run(
      Product product, TestPostgres postgres, TestOpenSearch first, int step) {
    try (TestOpenSearch second = first.addNode()) {
      product
          .set("RECOLLECT_DATABASE_URL", postgres.newDatabase())
          .set("RECOLLECT_OPENSEARCH_URL", first.url() + "," + second.url())
          .set("RECOLLECT_SERVER_REQUESTS_PER_MINUTE", "0");
      try (Served doomed = Served.start(product);
          Served survivor = Served.start(product)) {
        McpHttp client =
            new McpHttp(survivor.ready().port(), product.run("token", "create", "ann").strip());
        String index = product.json("cluster", "status").path("index").asString();
        Product.eventually(
            "each shard is on both nodes",
            () ->
                first.call("GET", "/_cluster/health/" + index, "").path("active_shards").asInt()
                    == 4);
        Writers writers = new Writers(6, List.of(client, client.at(doomed.ready().port())));
        try {
          writers.awaitMore(step);
          doomed.kill();
          writers.awaitMore(step);
          second.crash();
          writers.awaitMore(step);
          postgres.crash();
          postgres.start();
          writers.awaitMore(step);
        } finally {
          writers.stop();
        }
        try (Archive archive =
            PostgresArchive.open(new Environment(product.variables(), product.home()))) {
          writers.check(archive, client);
        }
        return new Outcome(writers.acknowledged(), writers.failures());
      }
    }
  }
}
