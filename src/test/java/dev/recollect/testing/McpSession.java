package dev.recollect.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/** A bare MCP client, for tests that must see or bend the messages themselves. */
public final class McpSession implements AutoCloseable {
  private final Process process;
  private final PrintWriter input;
  private final BlockingQueue<Optional<String>> lines = new LinkedBlockingQueue<>();
  private int lastId;

  public McpSession(Process process) {
    this.process = process;
    this.input = new PrintWriter(process.getOutputStream(), true, UTF_8);
    Thread.ofPlatform().daemon().start(this::listen);
  }

  public JsonNode initialize(Map<String, ?> capabilities) {
    JsonNode result =
        request(
            "initialize",
            Map.of(
                "protocolVersion",
                "2025-06-18",
                "capabilities",
                capabilities,
                "clientInfo",
                Map.of("name", "tests", "version", "1")));
    send(Map.of("method", "notifications/initialized"));
    return result;
  }

  /** The text of a tool call that must succeed. */
  public String text(String tool, Map<String, ?> arguments) {
    JsonNode result = call(tool, arguments);
    assertThat(result.path("isError").asBoolean(false)).as(result.toString()).isFalse();
    return result.at("/content/0/text").asString();
  }

  public JsonNode call(String tool, Map<String, ?> arguments) {
    return request("tools/call", Map.of("name", tool, "arguments", arguments));
  }

  /** The result of a request, whose response must be the very next message. */
  public JsonNode request(String method, Map<String, ?> params) {
    int id = ask(method, params);
    JsonNode response = next();
    assertThat(response.path("id").toString()).as(response.toString()).isEqualTo("" + id);
    assertThat(response.has("result")).as(response.toString()).isTrue();
    return response.path("result");
  }

  /** Sends a request without waiting, and returns its id. */
  public int ask(String method, Map<String, ?> params) {
    send(Map.of("id", ++lastId, "method", method, "params", params));
    return lastId;
  }

  public void send(Map<String, ?> message) {
    Map<String, Object> complete = new HashMap<>(message);
    complete.put("jsonrpc", "2.0");
    sendLine(Json.MAPPER.writeValueAsString(complete));
  }

  public void sendLine(String line) {
    input.println(line);
  }

  public JsonNode next() {
    Optional<String> line =
        Product.unchecked(() -> lines.poll(Product.PATIENCE.toSeconds(), TimeUnit.SECONDS));
    assertThat(line).as("a message from the server").isPresent();
    return Json.MAPPER.readTree(line.orElseThrow());
  }

  public void endInput() {
    input.close();
  }

  /** Ends the input, after which the server must exit cleanly. */
  @Override
  public void close() {
    endInput();
    assertThat(Product.exitCode(process)).isZero();
  }

  private void listen() {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      output.lines().forEach(line -> lines.add(Optional.of(line)));
    } catch (IOException | UncheckedIOException _) {
      // The process was killed, which ends its output like any other exit.
    }
    lines.add(Optional.empty());
  }
}
