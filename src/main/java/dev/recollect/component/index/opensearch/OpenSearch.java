package dev.recollect.component.index.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.UnavailableException;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.Json;
import dev.recollect.component.embed.HttpConnections;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.ClientTlsStrategyBuilder;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.http2.HttpVersionPolicy;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.opensearch.client.Request;
import org.opensearch.client.Response;
import org.opensearch.client.ResponseException;
import org.opensearch.client.RestClient;
import org.opensearch.client.RestClientBuilder;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * The connection to an OpenSearch cluster; its client spreads requests over the nodes and passes
 * over dead ones. Every request that we send is safe to repeat. Thread-safe.
 */
public final class OpenSearch implements AutoCloseable {
  public static final String URL = "RECOLLECT_OPENSEARCH_URL";

  static final int BUSY = 429;
  private static final int CONNECTIONS = 48;
  private static final int ATTEMPTS = 6;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(50);

  /** A status with its body, which is a missing node if it was not JSON. */
  record Reply(int status, JsonNode body) {}

  private final RestClient client;

  /**
   * While this is set, requests fail at once, and so hold up no write. Only {@link #ping} clears
   * it.
   */
  private volatile @Nullable UnavailableException outage;

  private OpenSearch(RestClient client) {
    this.client = client;
  }

  /** Sends nothing yet. A {@code patience} of zero waits for each reply for ever. */
  public static OpenSearch of(Environment environment, Duration patience) {
    List<URI> nodes =
        Stream.of(environment.variable(URL).orElse("").strip().split("[,\\s]+", -1))
            .map(url -> HttpConnections.address(URL, url))
            .toList();
    RestClientBuilder builder =
        RestClient.builder(
            nodes.stream()
                .map(node -> new HttpHost(node.getScheme(), node.getHost(), node.getPort()))
                .toArray(HttpHost[]::new));
    String prefix = nodes.getFirst().getPath().replaceAll("/+$", "");
    if (!prefix.isEmpty()) {
      builder.setPathPrefix(prefix);
    }
    environment
        .variable("RECOLLECT_OPENSEARCH_USER")
        .map(user -> user + ":" + environment.variable("RECOLLECT_OPENSEARCH_PASSWORD").orElse(""))
        .or(() -> Optional.ofNullable(nodes.getFirst().getUserInfo()))
        .ifPresent(
            login ->
                builder.setDefaultHeaders(
                    new Header[] {
                      new BasicHeader(
                          "Authorization",
                          "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)))
                    }));
    // Unless it is given a verifier, this client takes a trusted certificate for any host.
    ClientTlsStrategyBuilder tls =
        ClientTlsStrategyBuilder.create()
            .setHostVerificationPolicy(HostnameVerificationPolicy.CLIENT)
            .setHostnameVerifier(new org.apache.hc.client5.http.ssl.DefaultHostnameVerifier());
    HttpConnections.trusting(environment, "RECOLLECT_OPENSEARCH_CA").ifPresent(tls::setSslContext);
    var connections =
        PoolingAsyncClientConnectionManagerBuilder.create()
            .setTlsStrategy(tls.buildAsync())
            .setDefaultTlsConfig(
                TlsConfig.custom()
                    .setVersionPolicy(HttpVersionPolicy.FORCE_HTTP_1)
                    .setHandshakeTimeout(Timeout.ofSeconds(5))
                    .build())
            .setDefaultConnectionConfig(
                ConnectionConfig.custom().setConnectTimeout(Timeout.ofSeconds(2)).build())
            .setMaxConnPerRoute(CONNECTIONS)
            .setMaxConnTotal(CONNECTIONS * nodes.size())
            .build();
    return new OpenSearch(
        builder
            .setHttpClientConfigCallback(
                http -> http.setConnectionManager(connections).disableAutomaticRetries())
            .setRequestConfigCallback(request -> request.setResponseTimeout(Timeout.of(patience)))
            .build());
  }

  /**
   * Pauses for twice as long at each attempt, as OpenSearch asks of a client that it turns away.
   */
  static void backOff(int attempt) {
    if (attempt >= ATTEMPTS) {
      throw new UnavailableException(
          "the search index is overloaded or out of disk space; try again in a moment");
    }
    long pause = FIRST_PAUSE.toNanos() << (attempt - 1);
    LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(pause / 2, pause));
  }

  /** A JSON object of these names and values. */
  static Map<String, Object> object(Object... pairs) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      object.put((String) pairs[i], pairs[i + 1]);
    }
    return object;
  }

  /** Fails unless a node answers, whatever the state of any index. Success ends an outage. */
  public void ping() {
    ping("recollect-none");
  }

  /** Fails unless every shard behind the alias, if it exists, answers. Success ends an outage. */
  void ping(String alias) {
    try {
      checked(
          exchange(
              "GET",
              "/"
                  + alias
                  + "/_search?size=0&track_total_hits=false&terminate_after=1&ignore_unavailable=true&allow_partial_search_results=false",
              null));
      outage = null;
    } catch (UnavailableException e) {
      outage = e;
      throw e;
    }
  }

  /** The body of a reply that must be a success. */
  JsonNode call(String method, String path, @Nullable Object body) {
    return checked(send(method, path, body));
  }

  /** The body is a value to write as JSON, or bytes that are lines of JSON. */
  Reply send(String method, String path, @Nullable Object body) {
    UnavailableException known = outage;
    if (known != null) {
      throw new UnavailableException(String.valueOf(known.getMessage()), known);
    }
    for (int attempt = 1; ; attempt++) {
      Reply reply = exchange(method, path, body);
      if (reply.status() != BUSY) {
        return reply;
      }
      backOff(attempt);
    }
  }

  static JsonNode checked(Reply reply) {
    if (reply.status() < 300) {
      return reply.body();
    }
    // The reason may quote a document, so the type has to do.
    JsonNode error = reply.body().path("error");
    String type =
        error
            .at("/root_cause/0/type")
            .asString(error.path("type").asString("HTTP " + reply.status()));
    throw unavailable(
        reply.status() == 401
            ? "OpenSearch refuses the user name or password"
            : "OpenSearch answers " + type,
        new IOException("HTTP " + reply.status()));
  }

  static UnavailableException unavailable(String reason, Throwable cause) {
    return new UnavailableException(
        "the search index is not available (%s); entries can still be written and read by id, so search again later"
            .formatted(reason),
        cause);
  }

  @Override
  public void close() {
    try {
      client.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Reply exchange(String method, String path, @Nullable Object body) {
    Request request = new Request(method, path);
    if (body != null) {
      request.setEntity(
          body instanceof byte[] lines
              ? new ByteArrayEntity(lines, ContentType.create("application/x-ndjson"))
              : new ByteArrayEntity(
                  Json.MAPPER.writeValueAsBytes(body), ContentType.APPLICATION_JSON));
    }
    try {
      try {
        return read(client.performRequest(request));
      } catch (ResponseException e) {
        return read(e.getResponse());
      } catch (org.apache.hc.core5.http.ConnectionClosedException | java.net.SocketException _) {
        // A pooled connection may have ended unnoticed, or a node died while the others were marked
        // dead.
        return read(client.performRequest(request));
      }
    } catch (IOException | RuntimeException e) {
      if (e instanceof ResponseException refusal) {
        return new Reply(
            refusal.getResponse().getStatusLine().getStatusCode(), Json.MAPPER.missingNode());
      }
      UnavailableException failure = unavailable(describe(e), e);
      outage = failure;
      throw failure;
    }
  }

  /** Every user reads this, so it names no host. */
  private static String describe(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
            .anyMatch(javax.net.ssl.SSLException.class::isInstance)
        ? "OpenSearch's certificate is not trusted for its name; see RECOLLECT_OPENSEARCH_CA"
        : "no OpenSearch node answers";
  }

  private static Reply read(Response response) throws IOException {
    int status = response.getStatusLine().getStatusCode();
    try {
      return new Reply(
          status,
          response.getEntity() == null
              ? Json.MAPPER.missingNode()
              : Json.MAPPER.readTree(BoundedReads.bytes(response.getEntity().getContent())));
    } catch (JacksonException _) {
      return new Reply(Math.max(status, 300), Json.MAPPER.missingNode());
    }
  }
}
