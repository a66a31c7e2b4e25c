package dev.recollect.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A caller of a team server on loopback. A null token sends none. */
public record McpHttp(int port, String token) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  /** The same caller at another server. */
  public McpHttp at(int other) {
    return new McpHttp(other, token);
  }

  /** The JSON that a tool returns. Arguments are pairs of a name and a value. */
  public JsonNode call(String tool, Object... arguments) {
    JsonNode result = result(tool, arguments);
    assertThat(result.path("isError").asBoolean(false)).as(result::toString).isFalse();
    return Json.MAPPER.readTree(result.at("/content/0/text").asString());
  }

  /** The message of a call that must fail. */
  public String refusal(String tool, Object... arguments) {
    JsonNode result = result(tool, arguments);
    assertThat(result.path("isError").asBoolean(false)).as(result::toString).isTrue();
    return result.at("/content/0/text").asString();
  }

  public JsonNode result(String tool, Object... arguments) {
    HttpResponse<String> response = post("/mcp", request(tool, arguments));
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return Json.MAPPER.readTree(response.body()).required("result");
  }

  /** Returns the new entry's id. */
  public String remember(String symptoms, String tier) {
    return call(
            "remember", "symptoms", symptoms, "root_cause", "a cause", "fix", "a fix", "tier", tier)
        .path("si_id")
        .asString();
  }

  /** The ids that a search finds. */
  public List<String> recall(String query) {
    return ids(call("recall", "query", query, "limit", 20));
  }

  public static List<String> ids(JsonNode entries) {
    return entries.valueStream().map(entry -> entry.path("si_id").asString()).toList();
  }

  public static String request(String tool, Object... arguments) {
    Map<Object, Object> named = new LinkedHashMap<>();
    for (int i = 0; i < arguments.length; i += 2) {
      named.put(arguments[i], arguments[i + 1]);
    }
    return Json.MAPPER.writeValueAsString(
        Map.of(
            "jsonrpc",
            "2.0",
            "id",
            1,
            "method",
            "tools/call",
            "params",
            Map.of("name", tool, "arguments", named)));
  }

  public HttpResponse<String> get(String path, String... headers) {
    return send(to(path), headers);
  }

  public HttpResponse<String> post(String path, String body, String... headers) {
    return send(
        to(path)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(body)),
        headers);
  }

  /** Whether the path answers 200; false too if nothing listens. */
  public boolean answers(String path) {
    try {
      return get(path).statusCode() == 200;
    } catch (IllegalStateException _) {
      return false;
    }
  }

  private HttpRequest.Builder to(String path) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url() + path)).timeout(Product.PATIENCE);
    return token == null ? request : request.header("Authorization", "Bearer " + token);
  }

  private static HttpResponse<String> send(HttpRequest.Builder request, String... headers) {
    for (int i = 0; i < headers.length; i += 2) {
      request.setHeader(headers[i], headers[i + 1]);
    }
    return Product.unchecked(
        () -> HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString()));
  }
}
