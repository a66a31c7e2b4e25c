package dev.recollect.frontend.mcp;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.wire.Version;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The 2026-07-28 revision, which has no handshake: every request states its version. */
final class StatelessProtocol {
  private final McpServer server;

  StatelessProtocol(String instructions, List<Tool<?>> tools) {
    var catalog = new Catalog(tools.stream().map(StatelessProtocol::adapt).toList());
    server =
        McpServer.builder()
            .serverInfo(McpSchema.Implementation.builder(Sdk.SERVER_NAME, Version.number()).build())
            .instructions(instructions)
            .jsonMapper(Sdk.MAPPER)
            .feature(
                ToolsFeature.ofSync(
                    catalog, Sdk.MAPPER, Sdk.NO_VALIDATION, 0, McpSchema.CacheScope.PRIVATE))
            .build();
  }

  static boolean speaks(RpcRequest request) {
    return request.method().equals("server/discover")
        || (request.params().get("_meta") instanceof Map<?, ?> meta
            && meta.containsKey(McpSchema.MetaKeys.PROTOCOL_VERSION));
  }

  Object answer(RpcRequest request, ToolInvocation call) {
    var message = new JsonRpc.JSONRPCRequest(request.method(), request.id(), request.params());
    return switch (requireNonNull(server.handleBlocking(Sdk.context(call), message).block())) {
      case McpTransportResponse.Result result -> result.response();
      case McpTransportResponse.Error error -> error.response();
      default -> throw new IllegalStateException("no tool streams its answer");
    };
  }

  private static McpSyncTool adapt(Tool<?> tool) {
    McpSchema.Tool definition =
        McpSchema.Tool.builder(tool.name(), tool.inputSchema())
            .description(tool.description())
            .meta(tool.meta())
            .annotations(
                McpSchema.ToolAnnotations.builder()
                    .readOnlyHint(tool.effect() == ToolEffect.READ)
                    .destructiveHint(tool.effect() == ToolEffect.DESTRUCTIVE)
                    .openWorldHint(false)
                    .build())
            .build();
    return McpSyncTool.of(
        definition,
        (context, request) ->
            McpSyncResponse.result(
                result(tool.invoke(Sdk.call(context.transportContext()), request.arguments()))));
  }

  private static McpSchema.CallToolResult result(ToolResult result) {
    var builder =
        McpSchema.CallToolResult.builder()
            .addContent(McpSchema.TextContent.builder(result.text()).build())
            .isError(result.isError());
    if (result.structured() != null) {
      builder.structuredContent(result.structured());
    }
    return builder.build();
  }

  private record Catalog(List<McpSyncTool> tools) implements McpSyncToolRepository {
    @Override
    public ToolsPage list(McpRequestContext context, String cursor) {
      return ToolsPage.of(tools.stream().map(McpSyncTool::definition).toList());
    }

    @Override
    public @Nullable McpSyncTool find(McpRequestContext context, String name) {
      return tools.stream()
          .filter(tool -> tool.definition().name().equals(name))
          .findFirst()
          .orElse(null);
    }
  }
}
