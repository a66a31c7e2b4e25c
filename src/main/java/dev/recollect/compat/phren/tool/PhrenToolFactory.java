package dev.recollect.compat.phren.tool;

import dev.recollect.base.error.RecollectException;
import dev.recollect.compat.phren.PhrenReply;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.operation.Notices;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.Operations;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
import dev.recollect.frontend.mcp.ToolInvocation;
import dev.recollect.frontend.mcp.ToolResult;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes tools that answer in phren's envelope. */
final class PhrenToolFactory {
  private record Envelope(
      boolean ok,
      @Nullable String message,
      @Nullable Object data,
      @Nullable String error,
      @Nullable String errorCode,
      @Nullable List<String> notices) {}

  private PhrenToolFactory() {}

  /** A tool whose request is an operation, and whose data is that operation's result. */
  static <Q extends Record & Operation<R>, R> Tool<Q> direct(
      String name,
      String description,
      Class<Q> operation,
      ToolEffect effect,
      Function<R, String> message) {
    return tool(
        name,
        description,
        operation,
        effect,
        (operations, request) -> {
          R result = operations.run(request);
          return new PhrenReply(message.apply(result), result);
        });
  }

  static <Q extends Record> Tool<Q> tool(
      String name,
      String description,
      Class<Q> request,
      ToolEffect effect,
      BiFunction<Operations, Q, PhrenReply> handler) {
    return new Tool<>(
        name,
        description,
        request,
        effect,
        (call, arguments) -> answer(call, operations -> handler.apply(operations, arguments)));
  }

  private static ToolResult answer(ToolInvocation call, Function<Operations, PhrenReply> work) {
    Notices notices = new Notices();
    Envelope envelope;
    try {

      PhrenReply reply = work.apply(call.operations(notices));
      envelope =
          new Envelope(
              true,
              reply.message(),
              reply.data(),
              null,
              null,
              notices.messages().isEmpty() ? null : notices.messages());
    } catch (RecollectException e) {
      envelope =
          new Envelope(
              false,
              null,
              null,
              e.getMessage(),
              e instanceof KnowledgeException refusal ? refusal.code().name() : "VALIDATION_ERROR",
              null);
    }
    return new ToolResult(JsonAndYaml.JSON.writeValueAsString(envelope), null, !envelope.ok());
  }
}
