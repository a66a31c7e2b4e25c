package dev.recollect.component.embed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.recollect.base.config.Environment;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Hashes;
import dev.recollect.component.git.Git;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ModelStoreTest {
  private static final String NAME = "team/model";
  private static final String WEIGHTS = "onnx/model_quantized.onnx";
  private static final String CONTENT = "weights ".repeat(20_000);

  @TempDir Path home;
  private final Map<String, String> files = new ConcurrentHashMap<>();
  private final Map<String, String> variables = new HashMap<>();
  private final List<String> hubTokens = new CopyOnWriteArrayList<>();
  private final List<String> storageRequests = new CopyOnWriteArrayList<>();
  private volatile String served = CONTENT;
  private volatile int mostBytes = Integer.MAX_VALUE;
  private volatile int absent = 404;
  private volatile boolean stall;
  private HttpServer hub;
  private HttpServer storage;

  @BeforeEach
  void startServers() throws IOException {
    files.putAll(
        Map.of(
            "config.json",
            "{\"model_type\":\"bert\"}",
            "tokenizer.json",
            "{}",
            WEIGHTS,
            CONTENT,
            "onnx/model.onnx",
            "large"));
    hub =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", this::serveHub);
    storage =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", this::serveStorage);
    hub.start();
    storage.start();
    variables.putAll(
        Map.of("HOME", home.toString(), "HF_ENDPOINT", address(hub) + "/", "HF_TOKEN", "mine"));
  }

  @AfterEach
  void stopServers() {
    hub.stop(0);
    storage.stop(0);
  }

  @Test
  void downloadsOnceAndKeepsTheTokenFromOtherHosts() {
    assertThat(store().cached(NAME)).isEmpty();
    List<Path> folders =
        IntStream.range(0, 4)
            .mapToObj(_ -> CompletableFuture.supplyAsync(this::fetch, Thread::startVirtualThread))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();

    assertThat(folders).containsOnly(store().cached(NAME).orElseThrow());
    assertThat(folders.getFirst().resolve(WEIGHTS)).hasContent(CONTENT);
    assertThat(folders.getFirst().resolve("onnx/model.onnx")).doesNotExist();
    assertThat(hubTokens).containsOnly("Bearer mine");
    assertThat(storageRequests).containsExactly("from 0, token null");
  }

  @Test
  void resumesAcrossAttemptsAndRuns() {
    mostBytes = 40_000;
    assertThatThrownBy(this::fetch).hasMessageContaining("resumes");
    assertThat(store().cached(NAME)).isEmpty();
    List<Long> progress = new ArrayList<>();
    assertThat(store().fetch(NAME, (_, done, _) -> progress.add(done)).resolve(WEIGHTS))
        .hasContent(CONTENT);
    assertThat(storageRequests).hasSize(4).endsWith("from 120000, token null");
    assertThat(progress).isSorted().endsWith(160_000L);
  }

  @Test
  void givesUpOnAStalledServer() {
    stall = true;
    variables.put("HF_HUB_DOWNLOAD_TIMEOUT", "1");
    assertThatThrownBy(this::fetch).hasMessageContaining("timed out");
  }

  @Test
  void rejectsDamageAndRepairsIt() throws IOException {
    served = CONTENT.replace('w', 'W');
    assertThatThrownBy(this::fetch).hasMessageContaining("does not match its hash");
    served = CONTENT;
    Files.writeString(fetch().resolve(WEIGHTS), "cut");
    assertThat(store().cached(NAME)).isEmpty();
    assertThat(fetch().resolve(WEIGHTS)).hasContent(CONTENT);
  }

  @Test
  void explainsWhatIsMissing() {
    files.keySet().removeIf(file -> file.endsWith(".onnx"));
    assertThatThrownBy(this::fetch).hasMessageContaining("no usable weights");
    files.clear();
    assertThatThrownBy(this::fetch).hasMessageContaining("Check the name");
    absent = 403;
    assertThatThrownBy(this::fetch).hasMessageContaining("HF_TOKEN");
    assertThatThrownBy(() -> store().fetch("../none", (_, _, _) -> {}))
        .isInstanceOf(UsageException.class);
    variables.put("SSL_CERT_FILE", "none.pem");
    assertThatThrownBy(this::fetch).hasMessageContaining("SSL_CERT_FILE");
  }

  @Test
  void offlineUsesFoldersAlone() throws IOException {
    variables.put("HF_HUB_OFFLINE", "1");
    assertThatThrownBy(this::fetch).hasMessageContaining("HF_HUB_OFFLINE");
    Path folder = Files.createDirectory(home.resolve("my model"));
    assertThat(store().cached("~/my model")).contains(folder);
    assertThat(hubTokens).isEmpty();
  }

  @Test
  void goesThroughTheProxyUnlessTheHostIsExempt() {
    // The hub stands in as the proxy, for an endpoint that serves no listings itself.
    variables.putAll(Map.of("HF_ENDPOINT", address(storage), "HTTP_PROXY", address(hub)));
    files.remove(WEIGHTS);
    assertThat(fetch().resolve("onnx/model.onnx")).hasContent("large");
    assertThat(storageRequests).isEmpty();

    HttpConnections connections =
        new HttpConnections(
            new Environment(
                Map.of("HTTPS_PROXY", "proxy:3128", "no_proxy", "a.test, .example.com"), home));
    assertThat(connections.proxyFor(URI.create("https://hub.example.com"))).isEmpty();
    assertThat(connections.proxyFor(URI.create("https://data.test")))
        .contains(URI.create("http://proxy:3128"));
  }

  private ModelStore store() {
    return new ModelStore(new Environment(variables, home));
  }

  private Path fetch() {
    return store().fetch(NAME, (_, _, _) -> {});
  }

  private void serveHub(HttpExchange exchange) throws IOException {
    try (exchange) {
      hubTokens.add(exchange.getRequestHeaders().getFirst("Authorization"));
      String file = exchange.getRequestURI().getPath().replace("/" + NAME + "/resolve/main/", "");
      String content = files.get(file);
      if (content == null) {
        exchange.sendResponseHeaders(absent, -1);
      } else if (file.equals(WEIGHTS)) {
        String hash = HexFormat.of().formatHex(Hashes.sha256().digest(content.getBytes(UTF_8)));
        exchange.getResponseHeaders().add("X-Linked-ETag", '"' + hash + '"');
        exchange.getResponseHeaders().add("Location", address(storage) + "/blob");
        exchange.sendResponseHeaders(302, -1);
      } else {
        String hash = Git.in(home, "hash-object", "--stdin").input(content).output().strip();
        exchange.getResponseHeaders().add("ETag", "W/\"" + hash + '"');
        boolean head = exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(200, head ? -1 : content.length());
        if (!head) {
          exchange.getResponseBody().write(content.getBytes(UTF_8));
        }
      }
    }
  }

  private void serveStorage(HttpExchange exchange) throws IOException {
    String range = exchange.getRequestHeaders().getFirst("Range");
    int from = range == null ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
    storageRequests.add(
        "from " + from + ", token " + exchange.getRequestHeaders().getFirst("Authorization"));
    if (stall) {
      return;
    }
    try (exchange) {
      int rest = served.length() - from;
      exchange.sendResponseHeaders(range == null ? 200 : 206, rest);
      exchange.getResponseBody().write(served.getBytes(UTF_8), from, Math.min(rest, mostBytes));
      exchange.getResponseBody().flush();
    }
  }

  private static String address(HttpServer server) {
    return "http://localhost:" + server.getAddress().getPort();
  }
}
