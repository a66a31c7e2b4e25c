package dev.recollect.frontend.mcp;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.wire.Version;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The revisions that open with {@code initialize}, served by the SDK's stateless server. */
final class HandshakeProtocol {
  static final List<String> VERSIONS =
      List.of(
          ProtocolVersions.MCP_2024_11_05,
          ProtocolVersions.MCP_2025_03_26,
          ProtocolVersions.MCP_2025_06_18,
          ProtocolVersions.MCP_2025_11_25);

  private final McpStatelessServerHandler handler;

  HandshakeProtocol(String instructions, List<Tool<?>> tools) {
    var transport = new HandlerCatcher();
    var server =
        McpServer.sync(transport)
            .serverInfo(Sdk.SERVER_NAME, Version.number())
            .instructions(instructions)
            .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
            .jsonMapper(Sdk.MAPPER)
            .jsonSchemaValidator(Sdk.NO_VALIDATION)
            .validateToolInputs(false)
            .immediateExecution(true);
    for (Tool<?> tool : tools) {
      server.toolCall(
          definition(tool),
          (context, request) -> result(tool.invoke(Sdk.call(context), request.arguments())));
    }
    server.build();
    handler = requireNonNull(transport.handler);
  }

  Object answer(RpcRequest request, ToolInvocation call) {
    var message = new McpSchema.JSONRPCRequest(request.method(), request.id(), request.params());
    return requireNonNull(handler.handleRequest(Sdk.context(call), message).block());
  }

  private static McpSchema.Tool definition(Tool<?> tool) {
    return McpSchema.Tool.builder(tool.name(), tool.inputSchema())
        .description(tool.description())
        .meta(tool.meta())
        .annotations(
            McpSchema.ToolAnnotations.builder()
                .readOnlyHint(tool.effect() == ToolEffect.READ)
                .destructiveHint(tool.effect() == ToolEffect.DESTRUCTIVE)
                .openWorldHint(false)
                .build())
        .build();
  }

  private static McpSchema.CallToolResult result(ToolResult result) {
    var builder =
        McpSchema.CallToolResult.builder().addTextContent(result.text()).isError(result.isError());
    if (result.structured() != null) {
      builder.structuredContent(result.structured());
    }
    return builder.build();
  }

  /** The SDK gives its request handler only to a transport. */
  private static final class HandlerCatcher implements McpStatelessServerTransport {
    private @Nullable McpStatelessServerHandler handler;

    @Override
    public void setMcpHandler(McpStatelessServerHandler handler) {
      this.handler = handler;
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }

    @Override
    public List<String> protocolVersions() {
      return VERSIONS;
    }
  }
}
