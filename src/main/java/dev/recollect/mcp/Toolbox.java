package dev.recollect.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.daemon.ServicesOnDemand;
import dev.recollect.knowledge.Desk;
import dev.recollect.knowledge.format.Structured;
import dev.recollect.knowledge.store.Refusal;
import dev.recollect.model.RecollectException;
import dev.recollect.model.UsageException;
import dev.recollect.operation.Notices;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes tools that answer in phren's envelope. */
record Toolbox(ServicesOnDemand services) {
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
      Effect effect,
      BiFunction<Desk, Q, Reply> handler) {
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

  private ToolResult answer(ToolCall call, Function<Desk, Reply> work) {
    Notices notices = new Notices();
    Envelope envelope;
    try {

      Reply reply =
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
              e instanceof Refusal refusal ? refusal.code().name() : "VALIDATION_ERROR",
              null);
    }
    return new ToolResult(Structured.JSON.writeValueAsString(envelope), null, !envelope.ok());
  }
}
