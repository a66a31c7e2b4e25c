package dev.recollect.frontend.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.recollect.base.util.Json;
import dev.recollect.testing.McpHttp;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The server against the protocol's own conformance suite and its official Python client. */
final class HttpTransportTest {
  /**
   * A check may fail only for want of a capability that we do not advertise, or of the suite's own
   * sample tools.
   */
  private static final Pattern NOT_APPLICABLE =
      Pattern.compile(
          "Method not found: (prompts|resources|completion|logging)/|Unknown tool|^Not testable|'json_schema_2020_12_tool' not found|InputRequiredResult");

  @TempDir Path scratch;

  private static Path installed(String name) {
    Path path = TestHome.CACHE.resolve(name);
    assumeTrue(Files.exists(path), "needs " + name + ", which .ci/run installs");
    return path;
  }

  @ParameterizedTest
  @CsvSource({
    "2025-11-25,server-initialize ping tools-list dns-rebinding-protection",
    "2026-07-28,server-stateless tools-list caching http-header-validation server-sse-multiple-streams dns-rebinding-protection"
  })
  void passesEveryConformanceCheckThatApplies(String revision, String scenarios)
      throws IOException {
    Path results = scratch.resolve("results");
    try (TestServer server = new TestServer(scratch);
        Product user = new Product(scratch)) {
      user.execute(
          scratch,
          "",
          installed("node/bin/node").toString(),
          installed("mcp-conformance/node_modules/.bin/conformance").toString(),
          "server",
          "--url",
          server.stranger().url() + "/mcp",
          "--suite",
          "all",
          "--spec-version",
          revision,
          "-o",
          results.toString());
    }
    Set<String> passed = new HashSet<>();
    try (Stream<Path> folders = Files.list(results)) {
      for (Path folder : folders.toList()) {
        String scenario =
            folder.getFileName().toString().replaceAll("^server-|-\\d{4}-\\d\\d-\\d\\dT.*", "");
        for (JsonNode check : Json.MAPPER.readTree(folder.resolve("checks.json"))) {
          switch (check.path("status").asString()) {
            case "FAILURE" ->
                assertThat(check.path("errorMessage").asString(""))
                    .as("%s: %s", scenario, check.path("id"))
                    .containsPattern(NOT_APPLICABLE);
            case "SUCCESS" -> passed.add(scenario);
            default -> {}
          }
        }
      }
    }
    assertThat(passed).contains(scenarios.split(" ", -1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.30.0", "2.4.1"})
  void servesTheOfficialPythonClient(String version) {
    try (TestServer server = new TestServer(scratch);
        Product user =
            new Product(scratch).set("PYTHONPATH", installed("mcp-python-" + version).toString())) {
      McpHttp ann = server.member("ann", "red");
      Product.Outcome outcome =
          user.execute(
              scratch,
              "",
              "python3",
              Path.of("src/test/resources/mcp/official_client.py").toAbsolutePath().toString(),
              ann.url() + "/mcp",
              ann.token());
      assertThat(outcome.code()).as(outcome.err()).isZero();
      JsonNode told = Json.MAPPER.readTree(outcome.out());
      assertThat(told.path("tools").valueStream().map(JsonNode::asString))
          .contains("recall", "remember", "list_recent", "verify", "get");
      assertThat(told.at("/remember/structuredContent/si_id").asString()).isEqualTo("SI-001");
      assertThat(told.at("/recall/structuredContent/result/0/fix").asString())
          .isEqualTo("Install gcc");
      assertThat(told.at("/refused/isError").asBoolean()).isTrue();
    }
  }
}
