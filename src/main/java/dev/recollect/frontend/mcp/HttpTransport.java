package dev.recollect.frontend.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.host.server.HttpCall;
import dev.recollect.host.server.HttpRoute;
import dev.recollect.host.server.TeamServer;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** MCP's Streamable HTTP transport, without sessions or streams: one POST, one JSON reply. */
public final class HttpTransport {
  private static final String VERSION_HEADER = "MCP-Protocol-Version";

  private final TeamServer server;
  private final ToolServer tools;

  private HttpTransport(TeamServer server, String instructions, List<Tool<?>> tools) {
    this.server = server;
    this.tools = new ToolServer(instructions, tools);
  }

  /** Serves the tools at {@code /mcp}. */
  public static HttpRoute route(TeamServer server, String instructions, List<Tool<?>> tools) {
    return new HttpRoute(
        "/mcp", HttpRoute.Guard.BEARER, new HttpTransport(server, instructions, tools)::answer);
  }

  private void answer(HttpCall exchange) {
    if (!exchange.requireJsonPost()) {
      return;
    }
    JsonNode json;
    try {
      json = Sdk.JSON.readTree(exchange.body());
    } catch (JacksonException _) {
      reply(exchange, 400, RpcError.PARSE.reply(null, "the body must be one JSON message"));
      return;
    }
    boolean notification = json.path("method").isString() && !json.has("id");
    if (notification || (!json.has("method") && (json.has("result") || json.has("error")))) {
      reply(exchange, 202, "");
      return;
    }
    RpcRequest.from(json)
        .ifPresentOrElse(
            request -> answer(exchange, request, json.path("params")),
            () ->
                reply(
                    exchange,
                    400,
                    RpcError.INVALID_REQUEST.reply(RpcRequest.idOf(json), RpcRequest.RULE)));
  }

  private void answer(HttpCall exchange, RpcRequest request, JsonNode params) {
    boolean modern = StatelessProtocol.speaks(request);
    Optional<String> refusal =
        modern
            ? mismatch(exchange, request, params)
            : exchange
                .header(VERSION_HEADER)
                .filter(
                    version ->
                        !request.method().equals("initialize")
                            && !HandshakeProtocol.VERSIONS.contains(version))
                .map(
                    _ ->
                        RpcError.INVALID_REQUEST.reply(
                            request.id(),
                            "after a handshake, %s must be one of %s"
                                .formatted(VERSION_HEADER, HandshakeProtocol.VERSIONS)));
    if (refusal.isPresent()) {
      reply(exchange, 400, refusal.get());
      return;
    }
    String answer =
        tools.answer(
            request,
            new ToolInvocation(
                server.config().settings().environment(),
                server.runner(exchange.viewer()),
                _ -> server.caller(exchange)));
    reply(exchange, modern ? statusOf(answer) : 200, answer);
  }

  /**
   * The 2026-07-28 revision repeats parts of the body in headers, which a proxy may have acted on.
   */
  private static Optional<String> mismatch(HttpCall exchange, RpcRequest request, JsonNode params) {
    Map<String, String> expected =
        new TreeMap<>(
            Map.of(
                VERSION_HEADER,
                params.path("_meta").path(MetaKeys.PROTOCOL_VERSION).asString(""),
                "Mcp-Method",
                request.method()));
    if (request.method().equals("tools/call")) {
      expected.put("Mcp-Name", params.path("name").asString(""));
    }
    return expected.entrySet().stream()
        .filter(
            header ->
                !header.getValue().isEmpty()
                    && !exchange.header(header.getKey()).equals(Optional.of(header.getValue())))
        .findFirst()
        .map(
            header ->
                RpcError.HEADER_MISMATCH.reply(
                    request.id(),
                    "the header %s must repeat the body's value".formatted(header.getKey())));
  }

  private static int statusOf(String answer) {
    return switch (Sdk.JSON.readTree(answer).path("error").path("code").asInt(0)) {
      case 0 -> 200;
      case ErrorCodes.METHOD_NOT_FOUND -> 404;
      case ErrorCodes.INTERNAL_ERROR -> 500;
      default -> 400;
    };
  }

  private static void reply(HttpCall exchange, int status, String json) {
    exchange.reply(status, HttpCall.JSON, json.getBytes(UTF_8));
  }
}
