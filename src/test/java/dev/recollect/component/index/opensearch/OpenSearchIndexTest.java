package dev.recollect.component.index.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.recollect.base.config.Environment;
import dev.recollect.base.error.UnavailableException;
import dev.recollect.base.util.Json;
import dev.recollect.component.archive.PostgresArchive;
import dev.recollect.component.index.Candidate;
import dev.recollect.component.index.Filter;
import dev.recollect.component.index.Index;
import dev.recollect.component.index.IndexContract;
import dev.recollect.testing.TestCertificate;
import dev.recollect.testing.TestOpenSearch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

final class OpenSearchIndexTest extends IndexContract {
  private final Map<String, String> variables = new HashMap<>(TestOpenSearch.newCluster());
  private final PostgresArchive archive =
      PostgresArchive.open(new Environment(variables, Path.of("/")));
  private final List<OpenSearch> connections = new ArrayList<>();
  private final OpenSearchAlias.Generation generation = connect().create("model", 1, 2, 1);
  private final AtomicInteger turnedAway = new AtomicInteger();
  private HttpsServer front;

  @Override
  protected Index open() {
    return connect().open(generation);
  }

  private OpenSearchAlias connect() {
    connections.add(OpenSearch.of(new Environment(variables, Path.of("/")), Duration.ofMinutes(1)));
    return new OpenSearchAlias(connections.getLast(), archive);
  }

  @AfterEach
  void disconnect() {
    TestOpenSearch.shared().call("DELETE", "/" + generation.name(), "");
    connections.forEach(OpenSearch::close);
    archive.close();
    if (front != null) {
      front.stop(0);
    }
  }

  @Test
  void lateWriteUndoesNeitherAChangeNorARemoval() {
    index.apply(20, List.of(id(2)), List.of(document(1, "new", "")));
    index.commit(new Index.Mark("archive", 1, 20));
    add(document(1, "old", ""), document(2, "old", ""));
    assertThat(find("old", Filter.NONE)).isEmpty();
    assertThat(find("new", Filter.NONE)).containsExactly(id(1));
    assertThat(index.mark().orElseThrow().change()).isEqualTo(20);
  }

  @Test
  void vectorsThatAServerWithoutTheModelLeftOutAreMended() {
    index.useVectors(SPACE);
    index.putVectors(SPACE, Map.of(1L, vector(1)));
    Index modelless = open();
    modelless.apply(9, List.of(), List.of(document(1, "", "")));
    modelless.refresh();
    assertThat(index.unembeddedCount()).isOne();
    assertThat(index.unembedded(5)).isEmpty();
    assertThat(probe("", vector(1), Filter.NONE, 5).candidates())
        .extracting(Candidate::id)
        .containsExactly(id(1));
  }

  @Test
  void scrubDropsTheVectorsOfRemovedDocuments() {
    add(document(1, "", ""), document(2, "", ""));
    index.useVectors(SPACE);
    index.putVectors(SPACE, Map.of(1L, vector(1), 2L, vector(2)));
    index.apply(10, List.of(id(1)), List.of());
    index.scrub(MARK);
    assertThat(List.of(index.hasVector(1), index.hasVector(2))).containsExactly(false, true);
  }

  @Test
  void documentThatCannotBeIndexedHoldsUpNoOther() {
    index.useVectors(SPACE);
    index.putVectors(SPACE, Map.of(2L, new float[] {1, 0}));
    add(document(1, "word", ""), document(2, "word", ""), document(3, "word", ""));
    assertThat(find("word", Filter.NONE)).containsExactlyInAnyOrder(id(1), id(3));
  }

  @Test
  void fullDiskFailsTheWriteSoThatItIsDeliveredAgain() {
    TestOpenSearch.shared()
        .call(
            "PUT",
            "/" + generation.name() + "/_settings",
            "{\"index.blocks.read_only_allow_delete\": true}");
    assertThatThrownBy(() -> add(document(1, "word", "")))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContaining("out of disk space");
    assertThat(index.mark()).isEmpty();
  }

  @Test
  void sendsAgainOnlyTheItemsThatWereTurnedAway(@TempDir Path folder) throws IOException {
    variables.put(OpenSearch.URL, "https://ann:s%40cret@127.0.0.1:" + startFront());
    variables.put(
        "RECOLLECT_OPENSEARCH_CA",
        Files.writeString(folder.resolve("ca.pem"), TestCertificate.pem()).toString());
    open()
        .apply(
            9,
            List.of(),
            IntStream.rangeClosed(1, 4).mapToObj(i -> document(i, "word", "")).toList());
    index.refresh();
    assertThat(turnedAway).hasValue(3 + 2 + 1);
    assertThat(find("word", Filter.NONE)).hasSize(4);
  }

  @Test
  void wantsATrustedCertificateAndTheRightLogin(@TempDir Path folder) throws IOException {
    int port = startFront();
    variables.putAll(
        Map.of(
            OpenSearch.URL,
            "https://127.0.0.1:" + port,
            "RECOLLECT_OPENSEARCH_USER",
            "ann",
            "RECOLLECT_OPENSEARCH_PASSWORD",
            "wrong"));
    assertThatThrownBy(connect()::ping).hasMessageContaining("certificate is not trusted");
    variables.put(
        "RECOLLECT_OPENSEARCH_CA",
        Files.writeString(folder.resolve("ca.pem"), TestCertificate.pem()).toString());
    assertThatThrownBy(connect()::ping).hasMessageContaining("refuses the user name or password");
    variables.put("RECOLLECT_OPENSEARCH_PASSWORD", "s@cret");
    assertThat(open().mark()).isEmpty();
    variables.put(OpenSearch.URL, "https://localhost:" + port);
    assertThatThrownBy(connect()::ping).hasMessageContaining("certificate is not trusted");
  }

  /**
   * Stands before the node as its security plugin would, and lets only the first item of a bulk
   * through.
   */
  private int startFront() throws IOException {
    front = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    front.setHttpsConfigurator(new HttpsConfigurator(TestCertificate.serverContext()));
    front.createContext(
        "/",
        exchange -> {
          String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          String path = exchange.getRequestURI().toString();
          if (!("Basic " + Base64.getEncoder().encodeToString("ann:s@cret".getBytes(UTF_8)))
              .equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            reply(exchange, 401, "Unauthorized");
          } else if (path.contains("/_bulk")) {
            List<String> lines = body.lines().toList();
            JsonNode answer =
                TestOpenSearch.shared()
                    .call("POST", path, lines.get(0) + "\n" + lines.get(1) + "\n");
            for (int item = 1; item < lines.size() / 2; item++) {
              turnedAway.incrementAndGet();
              answer
                  .withArray("/items")
                  .add(
                      Json.MAPPER.readTree(
                          "{\"index\": {\"status\": 429, \"error\": {\"type\": \"rejected_execution_exception\"}}}"));
            }
            reply(exchange, 200, answer.toString());
          } else {
            var answer = TestOpenSearch.shared().send(exchange.getRequestMethod(), path, body);
            reply(exchange, answer.statusCode(), answer.body());
          }
        });
    front.start();
    return front.getAddress().getPort();
  }

  private static void reply(HttpExchange exchange, int status, String body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }
}
