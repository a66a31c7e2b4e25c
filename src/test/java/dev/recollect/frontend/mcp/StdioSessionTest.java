package dev.recollect.frontend.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.base.wire.InputMessage;
import dev.recollect.testing.McpSession;
import dev.recollect.testing.ToyTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

final class StdioSessionTest extends ToyTest {
  private static final Map<String, String> HELLO = Map.of("text", "héllo 世界");

  @Test
  void listsAndCallsTools() {
    try (McpSession session = connect()) {
      JsonNode server = session.initialize(Map.of());
      assertThat(server.path("protocolVersion").asString()).isEqualTo("2025-06-18");
      assertThat(server.path("instructions").asString()).isEqualTo("Use the toy.");
      JsonNode tools = session.request("tools/list", Map.of()).path("tools");
      assertThat(tools.at("/0/inputSchema/required/0").asString()).isEqualTo("text");
      assertThat(tools.at("/0/annotations/readOnlyHint").asBoolean()).isTrue();
      assertThat(tools.at("/1/annotations/readOnlyHint").asBoolean()).isFalse();
      JsonNode result = session.call("recall", HELLO);
      assertThat(result.at("/content/0/text").asString()).isEqualTo("héllo 世界");
      assertThat(result.at("/structuredContent/word_count").asInt()).isEqualTo(2);
      assertThat(session.call("recall", Map.of()).path("isError").asBoolean()).isTrue();
    }
  }

  @Test
  void malformedLinesGetErrorsAndTheSessionLives() {
    Map<String, Integer> codes =
        Map.of(
            "{not json",
            -32700,
            "[".repeat(100_000),
            -32700,
            "[]",
            -32600,
            "{\"id\": 1.5, \"method\": \"ping\"}",
            -32600,
            "{\"id\": 1, \"method\": \"ping\", \"params\": 3}",
            -32600,
            "{\"id\": 1, \"method\": \"no/such\"}",
            -32601,
            "{\"id\": 1, \"method\": \"tools/call\", \"params\": {\"name\": \"none\"}}",
            -32602,
            "x".repeat(InputMessage.MAX_BYTES + 1),
            -32600);
    try (McpSession session = product.mcp(product.home())) {
      codes.forEach(
          (line, code) -> {
            session.sendLine(line);
            assertThat(session.next().at("/error/code").asInt())
                .as(Texts.cut(line, 80))
                .isEqualTo(code);
          });
      session.sendLine("\r");
      assertThat(session.text("recall", HELLO)).isEqualTo("héllo 世界");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"on", "off"})
  void requestsInFlightAtTheEndOfInputAreAnswered(String daemon) {
    product.set("RECOLLECT_DAEMON", daemon);
    try (McpSession session = product.mcp(product.home())) {
      session.ask("tools/call", Map.of("name", "slow"));
      session.endInput();
      assertThat(session.next().at("/result/content/0/text").asString()).isEqualTo("done");
    }
  }

  @Test
  void idleSessionOutlivesItsDaemonAndStartsNoneUntilAsked() {
    try (McpSession session = product.mcp(product.home())) {
      session.text("recall", HELLO);
      product.killDaemon();
      assertThat(session.text("recall", HELLO)).isEqualTo("héllo 世界");
      product.run("daemon", "stop");
      assertThat(product.daemon()).isEmpty();
      assertThat(session.text("recall", HELLO)).isEqualTo("héllo 世界");
      product.killDaemon();
    }
    assertThat(product.daemon()).isEmpty();
  }

  @Test
  void requestIsSentAgainWithTheSameKey() {
    try (McpSession session = product.mcp(product.home())) {
      List<String> keys = List.of(session.text("die_once", Map.of()).split(" "));
      assertThat(keys).hasSize(2).containsOnly(keys.getFirst());
      assertThat(session.text("die_once", Map.of())).doesNotEndWith(keys.getFirst());
    }
  }

  @Test
  void requestThatKillsEveryDaemonIsGivenUp() {
    try (McpSession session = product.mcp(product.home())) {
      session.ask("tools/call", Map.of("name", "die_always"));
      assertThat(session.next().at("/error/message").asString()).contains("died repeatedly");
      assertThat(session.text("recall", HELLO)).isEqualTo("héllo 世界");
    }
  }

  @Test
  void firstRootIsTheDirectoryAndIsAskedForAgainByANewDaemon() throws IOException {
    Path root = Files.createDirectory(product.home().resolve("a root"));
    try (McpSession session = connect()) {
      session.initialize(Map.of("roots", Map.of()));
      answerRoots(session, root);
      assertThat(session.text("where", Map.of())).isEqualTo(root.toString());
      product.killDaemon();
      session.send(Map.of("method", "notifications/cancelled"));
      answerRoots(session, root);
      assertThat(session.text("where", Map.of())).isEqualTo(root.toString());
      session.send(Map.of("method", "notifications/roots/list_changed"));
      answerRoots(session, product.home());
      assertThat(session.text("where", Map.of())).isEqualTo(product.home().toString());
    }
  }

  @Test
  void clientThatNeverNamesItsRootsIsServedInItsProjectDirectory() {
    product.set("CLAUDE_PROJECT_DIR", scratch.toString());
    try (McpSession session = connect()) {
      session.initialize(Map.of("roots", Map.of()));
      assertThat(session.next().path("method").asString()).isEqualTo("roots/list");
      assertThat(session.text("where", Map.of())).isEqualTo(scratch.toString());
    }
  }

  @Test
  void rootsMayBeEscapedOrRaw() {
    Path home = product.home();
    for (String uri : List.of(home.toUri().toString(), "file://" + home)) {
      assertThat(ClientRoots.folder(Json.MAPPER.valueToTree(uri))).contains(home);
    }
    assertThat(ClientRoots.folder(Json.MAPPER.valueToTree("vscode-remote://box" + home))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"legacy", "modern"})
  void officialClientCallsATool(String era) throws IOException {
    JsonNode result = OfficialClient.call(product, era, "recall", HELLO);
    assertThat(result.at("/content/0/text").asString()).isEqualTo("héllo 世界");
    assertThat(result.at("/structuredContent/word_count").asInt()).isEqualTo(2);
  }

  private McpSession connect() {
    return new McpSession(product.start(product.home(), "mcp"));
  }

  private static void answerRoots(McpSession session, Path root) {
    JsonNode question = session.next();
    assertThat(question.path("method").asString()).isEqualTo("roots/list");
    var roots = Map.of("roots", List.of(Map.of("uri", root.toUri().toString())));
    session.send(Map.of("id", question.path("id"), "result", roots));
  }
}
