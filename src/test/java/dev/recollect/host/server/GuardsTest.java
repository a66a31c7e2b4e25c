package dev.recollect.host.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.feature.issue.ChangeFeed;
import dev.recollect.feature.issue.UnownedEntryAssigner;
import dev.recollect.testing.McpHttp;
import dev.recollect.testing.TestServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What stands before the registry: tokens, names and limits. */
final class GuardsTest {
  private static final String LIST = McpHttp.request("list_recent");

  private TestServer server;

  @BeforeEach
  void makeServer(@TempDir Path scratch) {
    server = new TestServer(scratch);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  /** The JDK's client will not send a Host of our choosing, or a body shorter than it says. */
  private List<String> headOfReply(String headers, String body) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
      socket
          .getOutputStream()
          .write(
              ("POST /mcp HTTP/1.1\r\nContent-Type: application/json\r\n"
                      + headers.replace("\n", "\r\n")
                      + "\r\n\r\n"
                      + body)
                  .getBytes(UTF_8));
      return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
          .lines()
          .takeWhile(line -> !line.isEmpty())
          .toList();
    }
  }

  private int statusOf(String headers, String body) throws IOException {
    return Integer.parseInt(headOfReply(headers, body).getFirst().substring(9, 12));
  }

  private int statusOf(String headers) throws IOException {
    return statusOf(headers + "\nContent-Length: " + LIST.length(), LIST);
  }

  @Test
  void servesOneUserUntilTheFirstTokenAndTheirEntriesThenWaitForAdoption() {
    McpHttp stranger = server.stranger();
    String id = stranger.remember("From before tokens", "personal");
    McpHttp ann = server.member("ann", "red");
    assertThat(stranger.post("/mcp", LIST))
        .satisfies(
            refused ->
                assertThat(
                        refused.statusCode()
                            + refused.headers().firstValue("WWW-Authenticate").orElse(""))
                    .startsWith("401Bearer"));
    assertThat(ann.recall("tokens")).isEmpty();
    assertThat(server.admin().recall("tokens")).containsExactly(id);

    assertThatThrownBy(
            () -> server.withArchive(archive -> UnownedEntryAssigner.adopt(archive, "rde", null)))
        .hasMessageContaining("no token names the team 'rde'");
    server.withArchive(archive -> UnownedEntryAssigner.adopt(archive, "red", null));
    assertThat(ann.recall("tokens")).containsExactly(id);
    Stream.of("ann", "root").forEach(server::revoke);
    assertThat(stranger.post("/mcp", LIST).statusCode())
        .as("with every token revoked")
        .isEqualTo(401);
  }

  @ParameterizedTest
  @CsvSource({
    "RECALL_HOST,0.0.0.0",
    "RECOLLECT_SERVER_BEHIND_PROXY,true",
    "RECOLLECT_SERVER_ALLOWED_HOSTS,recall.example"
  })
  void willNotFaceOtherMachinesWithoutTokens(String variable, String value) {
    assertThatThrownBy(server.set(variable, value)::port).hasMessageContaining("--unprotected");
  }

  @Test
  void refusesForeignHostsAndOrigins() throws IOException {
    assertThat(statusOf("Host: localhost:1\nOrigin: http://localhost:1")).isEqualTo(200);
    for (String headers :
        List.of(
            "Host: rebound.example",
            "Host: rebound.example\nX-Forwarded-Host: localhost",
            "Host: localhost\nOrigin: https://other.example",
            "Host: localhost:1\nOrigin: http://localhost:2",
            "Host: localhost\nOrigin: null")) {
      assertThat(statusOf(headers)).as(headers).isEqualTo(403);
    }
  }

  @Test
  void behindAProxyTakesTheNameAndAddressThatItForwards() throws IOException {
    server
        .set("RECOLLECT_SERVER_BEHIND_PROXY", "true")
        .set("RECOLLECT_SERVER_ALLOWED_HOSTS", "https://Recall.example/");
    String signed =
        "Authorization: Bearer "
            + server.member("ann", null).token()
            + "\nHost: backend\nX-Forwarded-For: forged, 192.0.2.7\nX-Forwarded-Host: ";
    assertThat(statusOf(signed + "other.example")).isEqualTo(403);
    assertThat(statusOf(signed + "recall.example\nOrigin: https://recall.example")).isEqualTo(200);
    assertThat(server.log().getLast()).contains("\"address\":\"192.0.2.7\"");
  }

  @Test
  void refusesABodyThatIsTooLongWhetherOrNotItSaysSo() throws IOException {
    int length = HttpCall.LONGEST_BODY + 1;
    assertThat(statusOf("Host: localhost\nContent-Length: " + length, "{")).isEqualTo(413);
    assertThat(
            statusOf(
                "Host: localhost\nTransfer-Encoding: chunked",
                Integer.toHexString(length) + "\r\n" + " ".repeat(length) + "\r\n0\r\n\r\n"))
        .isEqualTo(413);
    String full = "\u0001".repeat(99_999) + "x";
    assertThat(
            server
                .stranger()
                .call("remember", "symptoms", full, "root_cause", full, "fix", full)
                .has("si_id"))
        .isTrue();
  }

  @Test
  void answersBadRequestsWithTheirCause() {
    McpHttp caller = server.stranger();
    assertThat(
            Stream.of(
                    caller.post("/mcp", "{"),
                    caller.post("/mcp", "[]"),
                    caller.post("/mcp", ""),
                    caller.get("/mcp"),
                    caller.post("/mcp", LIST, "Content-Type", "text/plain"),
                    caller.get("/nowhere/"),
                    caller.post(ChangeFeed.PATH, "null"),
                    caller.post(ChangeFeed.REMEMBER_PATH, "{}"),
                    caller.post(
                        ChangeFeed.REMEMBER_PATH,
                        "{\"symptoms\": \"s\", \"root_cause\": \"r\", \"fix\": \"f\", \"tags\": [null]}"),
                    caller.post(ChangeFeed.REVISE_PATH, "{\"action\": 7}"))
                .map(reply -> reply.statusCode()))
        .containsExactly(400, 400, 400, 405, 415, 404, 400, 400, 400, 400);
    assertThat(caller.refusal("recall", "query", "q", "tier", "team"))
        .contains("personal", "project", "public");
    assertThat(caller.refusal("list_recent", "n", 1001))
        .isEqualTo("n must be from 1 to 1000, not 1001");
  }

  @Test
  void limitsEachCallersRateApart() {
    McpHttp ann = server.set("RECOLLECT_SERVER_REQUESTS_PER_MINUTE", "1").member("ann", null);
    ann.call("list_recent");
    assertThat(ann.post("/mcp", LIST))
        .satisfies(
            refused ->
                assertThat(
                        refused.statusCode()
                            + " "
                            + refused.headers().firstValue("Retry-After").orElse(""))
                    .matches("429 \\d+"));
    assertThat(server.member("bob", null).call("list_recent")).isEmpty();
    assertThat(ann.answers("/health")).isTrue();
  }

  @Test
  void allowanceRefillsEvenly() {
    AtomicLong now = new AtomicLong();
    RateLimit limit = new RateLimit(2, now::get);
    assertThat(Stream.generate(() -> limit.take("ann")).limit(3))
        .containsExactly(Optional.empty(), Optional.empty(), Optional.of(Duration.ofSeconds(30)));
    now.set(Duration.ofSeconds(30).toNanos());
    assertThat(Stream.generate(() -> limit.take("ann").isEmpty()).limit(2))
        .containsExactly(true, false);
  }

  @Test
  void reportsHealthReadinessAndMetrics() {
    McpHttp ann = server.member("ann", null);
    ann.call("list_recent");
    assertThat(server.stranger().get("/health").body())
        .isEqualTo(
            "{\"status\":\"ok\",\"service\":\"fusional-recall\",\"port\":" + ann.port() + "}");
    assertThat(server.stranger().answers("/ready")).isTrue();
    assertThat(server.stranger().answers("/metrics")).isFalse();
    assertThat(ann.get("/metrics").body())
        .contains(
            "recollect_http_requests_seconds_count{route=\"/mcp\",status=\"200\"} 1",
            "jvm_memory_used_bytes");
  }

  @Test
  void defaultTierAppliesToWritesAndToTheMigration() throws IOException {
    Path file =
        Files.writeString(
            server.home().path().resolve("issues.md"), "## SI-001: Migrated\n**Fix:** f\n");
    McpHttp caller =
        server.set("DEFAULT_TIER", "public").set("SOLVED_ISSUES_PATH", file.toString()).stranger();
    caller.call("remember", "symptoms", "s", "root_cause", "r", "fix", "f");
    assertThat(caller.call("list_recent").findValuesAsString("tier"))
        .containsExactly("public", "public");
  }

  @Test
  void halfAClusterIsRefused() {
    assertThatThrownBy(server.set("RECOLLECT_OPENSEARCH_URL", "http://127.0.0.1:1")::port)
        .hasMessageContaining("needs both");
  }

  @Test
  void aRefusalThatComesBeforeTheBodySaysThatTheConnectionEnds() throws IOException {
    server.member("ann", "red");
    assertThat(headOfReply("Host: localhost\nContent-Length: 50", ""))
        .contains("HTTP/1.1 401 Unauthorized", "Connection: close");
  }
}
