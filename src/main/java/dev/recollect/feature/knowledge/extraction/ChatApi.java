package dev.recollect.feature.knowledge.extraction;

import dev.recollect.base.util.Json;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The chat APIs: where each takes a request, what that looks like, and where the answer is. */
enum ChatApi {
  OPENAI("/v1/chat/completions"),
  OLLAMA("/api/chat"),
  ANTHROPIC("/v1/messages");

  private static final int LONGEST_ANSWER = 2048;

  private final String path;

  ChatApi(String path) {
    this.path = path;
  }

  /** By the whole path if the address has one, else by the host or port. */
  static ChatApi guess(URI address) {
    return Stream.of(values())
        .filter(chatApi -> address.getPath().endsWith(chatApi.path))
        .findFirst()
        .orElse(
            address.getHost().equals("api.anthropic.com")
                ? ANTHROPIC
                : address.getPort() == 11434 && !address.getPath().contains("/v1")
                    ? OLLAMA
                    : OPENAI);
  }

  /** People give the host, the base that a vendor documents, or the whole address. */
  URI addressAt(URI base) {
    String given = base.getRawPath().replaceFirst("/+$", "");
    int second = path.indexOf('/', 1);
    String rest = path.substring(second);
    String whole =
        given.endsWith(rest)
            ? given
            : given.endsWith(path.substring(0, second)) || (this == OPENAI && !given.isEmpty())
                ? given + rest
                : given + path;
    return base.resolve(whole + (base.getRawQuery() == null ? "" : "?" + base.getRawQuery()));
  }

  Map<String, String> headers(Optional<String> key) {
    Map<String, String> headers =
        new HashMap<>(Map.of("Content-Type", "application/json", "Accept", "application/json"));
    if (this == ANTHROPIC) {
      headers.put("anthropic-version", "2023-06-01");
    }
    key.ifPresent(
        value ->
            headers.put(
                this == ANTHROPIC ? "x-api-key" : "Authorization",
                this == ANTHROPIC ? value : "Bearer " + value));
    return headers;
  }

  JsonNode request(String model, String instructions, String text) {
    ObjectNode body = Json.MAPPER.createObjectNode().put("model", model).put("stream", false);
    if (this == ANTHROPIC) {
      body.put("system", instructions).put("max_tokens", LONGEST_ANSWER);
    } else {
      body.withArrayProperty("messages")
          .addObject()
          .put("role", "system")
          .put("content", instructions);
    }
    body.withArrayProperty("messages").addObject().put("role", "user").put("content", text);
    return body;
  }

  String answerIn(JsonNode reply) {
    return switch (this) {
      case OPENAI -> reply.at("/choices/0/message/content").stringValue("");
      case OLLAMA -> reply.at("/message/content").stringValue("");
      case ANTHROPIC ->
          reply
              .path("content")
              .valueStream()
              .filter(block -> block.has("text"))
              .map(block -> block.path("text").asString(""))
              .collect(Collectors.joining());
    };
  }
}
