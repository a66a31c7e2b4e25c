package dev.recollect.frontend.mcp;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;

/** A JSON-RPC request, in the form that both of the SDK's stacks are built from. */
record RpcRequest(Object id, String method, Map<String, Object> params) {
  static final String RULE =
      "a request is one object with an id, a method, and params that are an object";
  private static final TypeReference<Map<String, Object>> PARAMS = new TypeReference<>() {};

  /** Empty unless the message has an id, a method, and parameters that are an object or absent. */
  static Optional<RpcRequest> from(JsonNode message) {
    JsonNode method = message.path("method");
    JsonNode params = message.path("params");
    Object id = idOf(message);
    if (id == null || !method.isString() || method.asString().isBlank()) {
      return Optional.empty();
    }
    if (params.isObject()) {
      return Optional.of(
          new RpcRequest(id, method.asString(), Sdk.JSON.treeToValue(params, PARAMS)));
    }
    return message.hasNonNull("params")
        ? Optional.empty()
        : Optional.of(new RpcRequest(id, method.asString(), Map.of()));
  }

  /** The protocol allows strings and integers. */
  static @Nullable Object idOf(JsonNode message) {
    JsonNode id = message.path("id");
    if (id.isString()) {
      return id.asString();
    }
    return id.isInt() || id.isLong() ? id.longValue() : null;
  }
}
