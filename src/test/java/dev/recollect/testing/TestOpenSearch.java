package dev.recollect.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A real OpenSearch node. Only the first of a cluster can manage it, so any other may be lost. */
public final class TestOpenSearch extends Engine {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static TestOpenSearch shared;

  private final int transport = Served.freePort();
  private final boolean brief;

  /** A {@code brief} node starts sooner and runs slower. */
  public TestOpenSearch(boolean brief) {
    this(null, brief);
  }

  private TestOpenSearch(TestOpenSearch first, boolean brief) {
    super("opensearch");
    this.brief = brief;
    Path home = installed.resolve("libexec/opensearch");
    write(
        "log4j2.properties",
        "appender.out.type = Console\nappender.out.name = out\nappender.out.layout.type = PatternLayout\nappender.out.layout.pattern = %p %node_name %c{1} %m%n\nrootLogger.level = warn\nrootLogger.appenderRef.out.ref = out\n");
    write(
        "jvm.options",
        Product.unchecked(() -> Files.readAllLines(home.resolve("config/jvm.options"))).stream()
                .filter(option -> !option.matches(".*(logs/|-Xm[sx]|HeapDump).*"))
                .collect(Collectors.joining("\n"))
            + "\n-Xms768m\n-Xmx768m\n"
            + (brief ? "-XX:TieredStopAtLevel=1\n" : ""));
    write(
        "opensearch.yml",
"""
node.name: node%2$s
path.data: %1$s/data
path.logs: %1$s/logs
network.host: 127.0.0.1
http.port: %2$s
transport.port: %3$s
discovery.seed_hosts: ["127.0.0.1:%4$s"]
cluster.routing.allocation.disk.threshold_enabled: false
%5$s
"""
            .formatted(
                folder,
                port,
                transport,
                first == null ? transport : first.transport,
                first == null
                    ? "cluster.initial_cluster_manager_nodes: [node" + port + "]"
                    : "node.roles: [data, ingest]"));
    process =
        launch(
            Map.of(
                "OPENSEARCH_PATH_CONF",
                folder.toString(),
                "OPENSEARCH_TMPDIR",
                folder.toString(),
                "OPENSEARCH_JAVA_HOME",
                installed + "/lib/jvm"),
            home + "/bin/opensearch");
    awaitStart(
        () -> {
          try {
            return send("GET", "/_cluster/health?timeout=1s&cluster_manager_timeout=1s", "")
                    .statusCode()
                == 200;
          } catch (IllegalStateException _) {
            return false;
          }
        });
  }

  /** One for all tests; each database has indexes of its own in it. */
  public static synchronized TestOpenSearch shared() {
    if (shared == null) {
      shared = new TestOpenSearch(true);
    }
    return shared;
  }

  /** The variables of a new, empty cluster on the shared engines. */
  public static Map<String, String> newCluster() {
    return Map.of(
        "RECOLLECT_DATABASE_URL",
        TestPostgres.shared().newDatabase(),
        "RECOLLECT_OPENSEARCH_URL",
        shared().url());
  }

  public TestOpenSearch addNode() {
    return new TestOpenSearch(this, brief);
  }

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  public JsonNode call(String method, String path, String json) {
    HttpResponse<String> response = send(method, path, json);
    assertThat(response.statusCode()).as(response.body()).isLessThan(300);
    return Json.MAPPER.readTree(response.body());
  }

  public HttpResponse<String> send(String method, String path, String json) {
    return Product.unchecked(
        () ->
            HTTP.send(
                HttpRequest.newBuilder(URI.create(url() + path))
                    .header("Content-Type", "application/json")
                    .method(method, HttpRequest.BodyPublishers.ofString(json))
                    .build(),
                HttpResponse.BodyHandlers.ofString()));
  }

  @Override
  String fatalSignal() {
    return "KILL";
  }
}
