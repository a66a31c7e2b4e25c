package dev.recollect.frontend.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.recollect.base.util.Json;
import dev.recollect.testing.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The official TypeScript client, which {@code .ci/run} installs. */
final class OfficialClient {
  private OfficialClient() {}

  /** Connects in the "legacy" or the "modern" era, lists the tools and calls one. */
  static JsonNode call(Product product, String era, String tool, Map<String, ?> arguments)
      throws IOException {
    Path installed = Path.of(System.getProperty("recollect.test.cache"), "mcp-client");
    assumeTrue(
        Files.isDirectory(installed.resolve("node_modules")),
        "needs the official MCP client, which .ci/run installs");
    Path script = Path.of("src/test/resources/mcp/official-client.cjs").toAbsolutePath();
    Product.Outcome outcome =
        product
            .set("NODE_PATH", installed.resolve("node_modules").toString())
            .execute(
                product.home(),
                Json.MAPPER.writeValueAsString(Map.of("name", tool, "arguments", arguments)),
                "node",
                script.toString(),
                product.launcher().toString(),
                era);
    assertThat(outcome.code()).as(outcome.err()).isZero();
    return Json.MAPPER.readTree(outcome.out());
  }
}
