package dev.recollect.frontend.mcp;

import dev.recollect.host.daemon.Logs;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Answers requests for a set of tools, whatever carried them. Thread-safe.
 *
 * <p>Both stacks are stateless, so each request is routed by itself. A client may therefore probe
 * with the modern revision and then fall back to a handshake on the same connection.
 */
final class ToolServer {
  private static final Logger LOG = Logger.getLogger(ToolServer.class.getName());

  private final String instructions;
  private final List<Tool<?>> tools;
  private @Nullable HandshakeProtocol legacy;
  private @Nullable StatelessProtocol modern;

  ToolServer(String instructions, List<Tool<?>> tools) {
    this.instructions = instructions;
    this.tools = List.copyOf(tools);
  }

  /** The response, as one line of JSON. Never throws. */
  String answer(RpcRequest request, ToolInvocation call) {
    try {
      return Sdk.JSON.writeValueAsString(
          StatelessProtocol.speaks(request)
              ? modern().answer(request, call)
              : legacy().answer(request, call));
    } catch (JacksonException _) {
      return RpcError.INVALID_PARAMS.reply(request.id(), "the params do not fit the method");
    } catch (RuntimeException | Error e) {
      LOG.log(Level.SEVERE, "an MCP request failed", e);
      return RpcError.INTERNAL.reply(request.id(), Logs.unexpected(e, call.environment()));
    }
  }

  // Each stack loads hundreds of classes, and most clients need one.
  private synchronized HandshakeProtocol legacy() {
    if (legacy == null) {
      legacy = new HandshakeProtocol(instructions, tools);
    }
    return legacy;
  }

  private synchronized StatelessProtocol modern() {
    if (modern == null) {
      modern = new StatelessProtocol(instructions, tools);
    }
    return modern;
  }
}
