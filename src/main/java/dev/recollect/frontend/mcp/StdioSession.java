package dev.recollect.frontend.mcp;

import dev.recollect.base.concurrent.Background;
import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.concurrent.WorkerPool;
import dev.recollect.base.config.Environment;
import dev.recollect.base.wire.InputMessage;
import dev.recollect.base.wire.InputMessage.Delivery;
import dev.recollect.feature.operation.OperationRunner;
import dev.recollect.host.daemon.ClientCall;
import dev.recollect.host.daemon.MessageChannel;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One client's MCP session on its standard streams. */
public final class StdioSession {
  /** A client's further requests wait their turn. */
  private static final int CONCURRENT_REQUESTS = 8;

  private final String clientId;
  private final Environment environment;
  private final MessageChannel channel;
  private final OperationRunner runner;
  private final ToolServer server;
  private final ClientRoots roots;
  private final WorkerPool workers;

  private StdioSession(
      ClientCall call, OperationRunner runner, ToolServer server, WorkerPool workers) {
    this.clientId = call.clientId();
    this.channel = call.messages();
    this.environment = call.environment();
    this.runner = runner;
    this.server = server;
    this.roots = new ClientRoots(call.environment());
    this.workers = workers;
  }

  /** Returns when the input has ended or the daemon is stopping, and every request is answered. */
  public static void serve(
      ClientCall call, OperationRunner runner, String instructions, List<Tool<?>> tools) {
    try (WorkerPool workers = new WorkerPool("mcp", CONCURRENT_REQUESTS)) {
      var session = new StdioSession(call, runner, new ToolServer(instructions, tools), workers);
      for (var next = session.channel.receive();
          next.isPresent();
          next = session.channel.receive()) {
        session.read(next.get());
      }
    }
  }

  private void read(InputMessage message) {
    if (message.delivery() == Delivery.TOO_LONG) {
      String limit = "a message may hold at most %s MB".formatted(InputMessage.MAX_BYTES >> 20);
      channel.answer(message, RpcError.INVALID_REQUEST.reply(null, limit));
      return;
    }
    JsonNode json;
    try {
      json = Sdk.JSON.readTree(message.line().replaceFirst("^\uFEFF", ""));
    } catch (JacksonException _) {
      channel.answer(message, RpcError.PARSE.reply(null, "each line must be one JSON message"));
      return;
    }
    if (json.path("method").isString() && !json.has("id")) {
      onNotification(message, json.path("method").asString());
    } else if (!json.has("method") && (json.has("result") || json.has("error"))) {
      roots.readResponse(json);
      channel.answer(message, "");
    } else {
      onRequest(message, json);
    }
  }

  private void onNotification(InputMessage message, String method) {
    boolean initialized = method.equals("notifications/initialized");
    if (initialized || method.equals("notifications/roots/list_changed")) {
      roots.question().ifPresent(channel::send);
    }
    if (initialized) {
      channel.answerAndKeep(message, "");
    } else {
      channel.answer(message, "");
    }
  }

  private void onRequest(InputMessage message, JsonNode json) {
    RpcRequest request = RpcRequest.from(json).orElse(null);
    if (request == null) {

      channel.answer(
          message, RpcError.INVALID_REQUEST.reply(RpcRequest.idOf(json), RpcRequest.RULE));
    } else if (message.delivery() == Delivery.ABANDONED) {
      String cause = "the daemon died repeatedly on this request; see the log in the data home";
      channel.answer(message, RpcError.INTERNAL.reply(request.id(), cause));
    } else if (request.method().equals("initialize")) {
      roots.readCapabilities(json);
      channel.answerAndKeep(message, answer(message, request));
    } else {
      workers.execute(
          Background.PROCESS,
          BackgroundJob.SERVING,
          () -> channel.answer(message, answer(message, request)));
    }
  }

  private String answer(InputMessage message, RpcRequest request) {
    if (HookTool.isCalledBy(request)) {
      return HookTool.answer(request, environment, runner);
    }
    return server.answer(
        request,
        new ToolInvocation(roots.environment(), runner, clientId + "/" + message.number()));
  }
}
