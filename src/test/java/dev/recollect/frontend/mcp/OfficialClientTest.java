package dev.recollect.frontend.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The whole product, from a commit to an answer in the official client. */
final class OfficialClientTest {
  @ParameterizedTest
  @ValueSource(strings = {"legacy", "modern"})
  void recallsACommit(String era, @TempDir Path scratch) throws IOException {
    try (var product = new Product(scratch)) {
      Path repository = Files.createDirectory(product.home().resolve("shop"));
      String history =
          """
          git init -q && echo volumes >compose.yml && git add . &&
          git -c user.name=Test -c user.email=test@example.com commit -qm 'Mount the data folder'
          """;
      assertThat(product.execute(repository, "", "sh", "-c", history).code()).isZero();
      product.runIn(repository, "index");

      JsonNode result =
          OfficialClient.call(product, era, "recall", Map.of("query", "mounting", "repo", "all"));

      assertThat(result.at("/content/0/text").asString())
          .contains("### [1] ", "Mount the data folder");
    }
  }
}
