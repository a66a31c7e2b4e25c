package dev.recollect.host.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.component.archive.RegistryTables;
import dev.recollect.testing.McpHttp;
import dev.recollect.testing.Product;
import dev.recollect.testing.Served;
import dev.recollect.testing.TestModel;
import dev.recollect.testing.TestOpenSearch;
import dev.recollect.testing.TestPostgres;
import dev.recollect.testing.TestServer;
import dev.recollect.testing.Writers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Servers on one cluster, through its changes and its outages. */
final class ClusterTest {
  @TempDir Path scratch;
  private final Map<String, String> cluster = TestOpenSearch.newCluster();
  private final TestOpenSearch node = TestOpenSearch.shared();
  private final List<TestServer> servers = new ArrayList<>();

  private TestServer newServer() {
    servers.add(
        new TestServer(scratch.resolve("server" + servers.size()), cluster)
            .set("RECOLLECT_SERVER_REQUESTS_PER_MINUTE", "0"));
    return servers.getLast();
  }

  private <T> T administer(Function<ClusterAdmin, T> work) {
    try (ClusterAdmin admin = new ClusterAdmin(servers.getFirst().home().caller())) {
      return work.apply(admin);
    }
  }

  private ClusterAdmin.Status status() {
    return ClusterAdmin.statusFor(servers.getFirst().home().caller());
  }

  private static void awaitFound(McpHttp caller, String query, String... ids) {
    Product.eventually(
        query + " is found",
        () -> {
          JsonNode found = caller.result("recall", "query", query).at("/structuredContent/result");
          return found.isArray() && Set.copyOf(McpHttp.ids(found)).equals(Set.of(ids));
        });
  }

  @AfterEach
  void stop() {
    servers.forEach(TestServer::close);
  }

  @Test
  void serversThatStartTogetherShareOneIndexAndOneSetOfTokens() {
    List<CompletableFuture<Integer>> ports =
        Stream.of(newServer(), newServer(), newServer())
            .map(
                server ->
                    CompletableFuture.supplyAsync(server::port, task -> new Thread(task).start()))
            .toList();
    ports.forEach(CompletableFuture::join);
    McpHttp ann = servers.getFirst().member("ann", "red");
    String id = ann.remember("The quokka stalls", "project");
    ports.forEach(port -> assertThat(ann.at(port.join()).recall("quokka")).containsExactly(id));
    assertThat(generations()).hasSize(1);
    servers.getFirst().revoke("ann");
    ports.forEach(
        port -> assertThat(ann.at(port.join()).get("/metrics").statusCode()).isEqualTo(401));
  }

  @Test
  void whileTheIndexHangsWritesAndReadsByIdWorkAndNothingIsLost() {
    McpHttp ann = newServer().member("ann", "red");
    String doomed = ann.remember("The first numbat", "project");
    String id;
    node.signal("STOP");
    try {
      JsonNode saved =
          ann.call("remember", "symptoms", "The second numbat", "root_cause", "r", "fix", "f");
      id = saved.path("si_id").asString();
      assertThat(saved.path("message").asString()).contains("found once it is back");
      ann.call("revise", "si_id", doomed, "action", "delete");
      assertThat(ann.call("get", "si_id", id).path("symptoms").asString())
          .isEqualTo("The second numbat");
      assertThat(ann.call("verify", "si_id", id).path("problems").toString())
          .contains("index is not available");
      assertThat(ann.refusal("recall", "query", "numbat")).contains("no OpenSearch node answers");
      assertThat(ann.get("/ready"))
          .satisfies(
              ready ->
                  assertThat(ready.statusCode() + ready.body())
                      .startsWith("503")
                      .contains("\"index\":false"));
      assertThat(ann.answers("/ready/archive")).isTrue();
      assertThat(ann.get("/metrics").body()).contains("recollect_index_backlog NaN");
    } finally {
      node.signal("CONT");
    }
    awaitFound(ann, "numbat", id);
    Product.eventually(
        "the outbox is empty",
        () -> ann.get("/metrics").body().contains("recollect_index_backlog 0.0"));
    assertThat(ann.answers("/ready")).isTrue();
  }

  @Test
  void serverThatStartsWithoutTheIndexTakesWrites() {
    McpHttp ann =
        newServer()
            .set("RECOLLECT_OPENSEARCH_URL", "http://127.0.0.1:" + Served.freePort())
            .set("RECOLLECT_SERVER_ANONYMOUS_READ", "true")
            .member("ann", "red");
    String id = ann.remember("The bilby stalls", "project");
    assertThat(ann.refusal("list_recent")).contains("index is not available");
    assertThat(ann.get("/issues").statusCode()).isEqualTo(503);
    assertThatThrownBy(this::status)
        .hasMessageContainingAll("no OpenSearch node answers", "PostgreSQL answers");
    awaitFound(ann.at(newServer().port()), "bilby", id);
  }

  @Test
  void withoutTheDatabaseNobodyIsLetInAndItIsNotReady() {
    McpHttp ann = newServer().member("ann", "red");
    TestPostgres.shared().crash();
    try {
      assertThat(ann.post("/mcp", McpHttp.request("list_recent")).statusCode()).isEqualTo(503);
      assertThat(ann.get("/ready/archive").statusCode()).isEqualTo(503);
      assertThat(ann.answers("/health")).isTrue();
      assertThatThrownBy(this::status)
          .hasMessageContainingAll("PostgreSQL is not available", "OpenSearch answers");
      servers.getFirst().set("RECOLLECT_OPENSEARCH_URL", "http://127.0.0.1:" + Served.freePort());
      assertThatThrownBy(this::status)
          .hasMessageContainingAll("PostgreSQL is not available", "OpenSearch is not available");
    } finally {
      TestPostgres.shared().start();
    }
    Product.eventually("it is ready again", () -> ann.answers("/ready"));
    assertThat(ann.remember("After the restart", "personal")).isEqualTo("SI-001");
  }

  @Test
  void lostIndexComesBackFromTheDatabase() {
    McpHttp ann = newServer().member("ann", "red");
    String id = ann.remember("The dingo stalls", "project");
    node.call("DELETE", "/" + status().index(), "");
    awaitFound(ann, "dingo", id);
  }

  @Test
  void indexThatIsAheadOfARestoredDatabaseIsReplaced() {
    McpHttp ann = newServer().member("ann", "red");
    String kept = ann.remember("The first galah", "project");
    ann.remember("The second galah", "project");
    Product.eventually("the outbox is empty", () -> status().backlog() == 0);
    String before = status().index();
    TestPostgres.query(
        cluster.get("RECOLLECT_DATABASE_URL"),
        "DELETE FROM items WHERE seq > 1; UPDATE archive SET last_change = 1");
    Product.eventually("the index is replaced", () -> !before.equals(status().index()));
    awaitFound(ann, "galah", kept);
  }

  @Test
  void rebuildChangesTheModelWhileEverySearchIsAnswered() {
    String model = TestModel.folder().toString();
    McpHttp ann = newServer().member("ann", "red");
    String id = ann.remember("Certificates expire on the staging proxy", "project");
    assertThat(ann.recall("https ssl no longer valid")).isEmpty();
    assertThatThrownBy(() -> administer(admin -> admin.rebuild(scratch.toString(), Duration.ZERO)))
        .hasMessageContaining("the index is unchanged");
    Writers writers = new Writers(1, List.of(ann));
    CompletableFuture<ClusterAdmin.Status> rebuild =
        CompletableFuture.supplyAsync(
            () -> administer(admin -> admin.rebuild(model, Duration.ofSeconds(10))),
            task -> new Thread(task).start());
    try {
      while (!rebuild.isDone() && !ann.get("/ready").body().contains(model)) {
        assertThat(ann.recall("staging")).contains(id);
      }
    } finally {
      writers.stop();
    }
    assertThat(ann.recall("https ssl no longer valid")).first().isEqualTo(id);
    String index = rebuild.join().index();
    assertThat(generations()).containsExactly(index);
    assertThat(writers.failures()).isZero();
    servers
        .getFirst()
        .withArchive(
            archive -> {
              writers.check(archive, ann);
              return 0;
            });
  }

  @Test
  void moveKeepsEntriesIdsTokensAndTheAuditLog() {
    TestServer server = newServer();
    McpHttp firstAdmin = server.admin();
    server.close();
    cluster.keySet().forEach(variable -> server.set(variable, ""));
    McpHttp ann = server.member("ann", "red");
    McpHttp eve = server.member("eve", "red");
    String kept = ann.remember("The emu stalls", "personal");
    ann.call("revise", "si_id", ann.remember("A mistake", "public"), "action", "delete");
    JsonNode entry = ann.call("get", "si_id", kept);
    server.revoke("eve");
    server.close();

    cluster.forEach(server::set);
    assertThat(administer(ClusterAdmin::move)).isEqualTo(new ClusterAdmin.Moved(1, 2));
    assertThatThrownBy(() -> administer(ClusterAdmin::move))
        .hasMessageContaining("has entries already");
    server.port();
    assertThat(ann.call("get", "si_id", kept)).isEqualTo(entry);
    assertThat(ann.recall("emu")).containsExactly(kept);
    assertThat(ann.remember("The next", "personal")).isEqualTo("SI-003");
    assertThat(List.of(firstAdmin.answers("/metrics"), eve.answers("/metrics")))
        .containsExactly(true, false);
    List<RegistryTables.AuditEntry> log =
        server.withArchive(archive -> archive.readRegistry(tables -> tables.auditLog(100)));
    assertThat(log.reversed())
        .extracting(RegistryTables.AuditEntry::action)
        .containsExactly(
            "create token",
            "create token",
            "remember",
            "remember",
            "delete",
            "revoke token",
            "create token",
            "remember");
  }

  private Collection<String> generations() {
    return node.call("GET", "/" + status().index().replaceFirst("[^-]*$", "*"), "").propertyNames();
  }
}
