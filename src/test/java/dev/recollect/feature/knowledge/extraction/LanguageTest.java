package dev.recollect.feature.knowledge.extraction;

import static dev.recollect.testing.Machine.column;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.recollect.base.util.Json;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.testing.Machine;
import dev.recollect.testing.WithMachines;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/**
 * Against a local server that follows each vendor's API reference, and refuses what the vendor
 * would.
 */
final class LanguageTest extends WithMachines {
  private static final String TALK =
      """
      Let me look at why the job must fail. I ran the tests.
      ```
      always run this because of reasons
      ```
      \033[32mThe root\u00a0cause was a stale lock file in the cache folder.\033[0m Always run the migrations before
      restarting the workers. Should we never retry without jitter?""";

  private final List<String> received = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private volatile String answer = "";

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::respond);
    server.start();
  }

  @AfterEach
  void stopServing() {
    server.stop(0);
  }

  @ParameterizedTest
  @CsvSource({
    "openai, /v1",
    "auto, /v1/chat/completions",
    "ollama, /",
    "anthropic, /",
    "auto, /v1/messages"
  })
  void eachApiExtractsAndSynthesizes(String api, String path) {
    point(path).set("RECOLLECT_LLM_API", api).set("PHREN_LLM_KEY", "the-key");
    answer = "Here [as asked]:\n```json\n[\"Workers need the migrations first\"]\n```\nDone.";
    JsonNode data =
        laptop.data(
            "auto_extract_findings", "project", "app", "text", TALK + " password=hunter2hunter2");
    assertThat(data.path("method").asString()).isEqualTo("model");
    assertThat(column(data.path("added"), "source")).containsExactly("extract");
    assertThat(received.getFirst()).contains("stale lock").doesNotContain("hunter2");

    answer = "Migrate first [1].";
    JsonNode found = laptop.data("search_knowledge", "query", "migrations", "synthesize", true);
    assertThat(found.path("synthesis").asString())
        .isEqualTo("Synthesis by small: Migrate first [1].");
    assertThat(received.getLast()).contains("Workers need the migrations first");
  }

  @Test
  void withoutAnEndpointSentencesAreQuotedAndLabelled() {
    JsonNode dry =
        laptop.data("auto_extract_findings", "project", "app", "text", TALK, "dryRun", true);
    assertThat(dry.path("method").asString()).isEqualTo("extractive");
    assertThat(JsonAndYaml.strings(dry.path("extracted")))
        .containsExactly(
            "Always run the migrations before restarting the workers.",
            "The root cause was a stale lock file in the cache folder.");
    assertThat(laptop.store().resolve("app")).doesNotExist();

    laptop.data("auto_extract_findings", "project", "app", "text", TALK);
    assertThat(laptop.data("auto_extract_findings", "project", "app", "text", TALK).path("skipped"))
        .hasSize(2);
    assertThat(
            laptop
                .data("search_knowledge", "query", "lock", "synthesize", true)
                .path("synthesis")
                .asString())
        .startsWith("Extractive")
        .contains("stale lock file in the cache folder. [1]");
    assertThat(laptop.run("finding", "search", "lock", "--synthesize"))
        .contains("Extractive", "cache folder. [1]");
  }

  @Test
  void aFailingEndpointIsNamedAndGetsNoOtherVendorsKey() {
    JsonNode reply =
        point("/v1")
            .set("OPENAI_API_KEY", "the-key")
            .reply("auto_extract_findings", "project", "app", "text", TALK, "dryRun", true);
    assertThat(reply.at("/data/method").asString()).isEqualTo("extractive");
    assertThat(reply.path("notices").toString()).contains("answered 401");
  }

  private Machine point(String path) {
    return laptop
        .set("PHREN_LLM_ENDPOINT", "http://127.0.0.1:" + server.getAddress().getPort() + path)
        .set("PHREN_LLM_MODEL", "small");
  }

  private void respond(HttpExchange exchange) throws IOException {
    JsonNode body = Json.MAPPER.readTree(exchange.getRequestBody());
    received.add(body.toString());
    Function<String, String> header = exchange.getRequestHeaders()::getFirst;
    Map<String, String> message = Map.of("role", "assistant", "content", answer);
    Object reply =
        switch (exchange.getRequestURI().getPath()) {
          case "/v1/chat/completions" ->
              !"Bearer the-key".equals(header.apply("Authorization"))
                  ? null
                  : Map.of(
                      "object",
                      "chat.completion",
                      "choices",
                      List.of(Map.of("index", 0, "message", message, "finish_reason", "stop")));
          case "/api/chat" ->
              body.path("stream").asBoolean(true) ? null : Map.of("message", message, "done", true);
          case "/v1/messages" ->
              !"the-key".equals(header.apply("x-api-key"))
                      || header.apply("anthropic-version") == null
                      || !body.has("max_tokens")
                      || column(body.path("messages"), "role").contains("system")
                  ? null
                  : Map.of(
                      "type",
                      "message",
                      "content",
                      List.of(
                          Map.of("type", "thinking", "thinking", "hm"),
                          Map.of("type", "text", "text", answer)),
                      "stop_reason",
                      "end_turn");
          default -> null;
        };
    boolean accepted =
        reply != null && exchange.getRequestMethod().equals("POST") && body.has("model");
    byte[] bytes =
        Json.MAPPER.writeValueAsBytes(
            accepted ? reply : Map.of("error", Map.of("message", "refused")));
    exchange.sendResponseHeaders(accepted ? 200 : 401, bytes.length);
    try (exchange) {
      exchange.getResponseBody().write(bytes);
    }
  }
}
