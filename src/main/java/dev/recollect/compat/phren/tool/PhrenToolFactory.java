package dev.recollect.compat.phren.tool;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.operation.Notices;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolCall;
import dev.recollect.frontend.mcp.ToolEffect;
import dev.recollect.frontend.mcp.ToolResult;
import dev.recollect.host.daemon.LazyServices;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes tools that answer in phren's envelope. */
record PhrenToolFactory(LazyServices services) {
  private record Envelope(
      boolean ok,
      @Nullable String message,
      @Nullable Object data,
      @Nullable String error,
      @Nullable String errorCode,
      @Nullable List<String> notices) {}

  <Q extends Record> Tool<Q> tool(
      String name,
      String description,
      Class<Q> request,
      ToolEffect effect,
      BiFunction<KnowledgeServices, Q, PhrenReply> handler) {
    return new Tool<>(
        name,
        description,
        request,
        effect,
        (call, arguments) -> answer(call, desk -> handler.apply(desk, arguments)));
  }

  static int atLeast(int least, String name, @Nullable Integer given, int fallback) {
    if (given != null && given < least) {
      throw new UsageException("%s must be %d or more, not %d".formatted(name, least, given));
    }
    return requireNonNullElse(given, fallback);
  }

  private ToolResult answer(ToolCall call, Function<KnowledgeServices, PhrenReply> work) {
    Notices notices = new Notices();
    Envelope envelope;
    try {

      PhrenReply reply =
          work.apply(services.get(call.environment()).knowledge.desk(call.caller(notices)));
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
