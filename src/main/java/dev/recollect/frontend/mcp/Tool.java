package dev.recollect.frontend.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.config.Options;
import dev.recollect.base.config.Settings;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Json;
import dev.recollect.component.privacy.Masker;
import dev.recollect.feature.operation.Telemetry;
import dev.recollect.host.daemon.Logs;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One tool. Its input schema is derived from the request record: a component is optional if it is
 * {@code @Nullable}, and described by its {@code Help}. The handler may be called concurrently.
 */
public record Tool<Q extends Record>(
    String name,
    String description,
    Class<Q> request,
    ToolEffect effect,
    BiFunction<ToolInvocation, Q, ToolResult> handler) {

  private static final Logger LOG = Logger.getLogger(Tool.class.getName());

  /** Claude Code would otherwise show {@code recall} only to a model that searches for tools. */
  @Nullable Map<String, Object> meta() {
    return name.equals("recall") ? Map.of("anthropic/alwaysLoad", true) : null;
  }

  public Map<String, Object> inputSchema() {
    return JsonShape.of(request).schema();
  }

  /**
   * Never throws: a failure is a result, so that the agent can read it and try again. An agent gets
   * no secret even from a result that a person would see as it is, so all is masked once more.
   */
  ToolResult invoke(ToolInvocation call, @Nullable Map<String, Object> arguments) {
    ToolResult result = attempt(call, arguments).masked(maskerFor(call));
    Telemetry.of(call.environment()).count("tool " + name, !result.isError());
    return result;
  }

  private ToolResult attempt(ToolInvocation call, @Nullable Map<String, Object> arguments) {
    try {
      JsonNode json = Json.MAPPER.valueToTree(requireNonNullElse(arguments, Map.of()));
      return handler.apply(call, request.cast(JsonShape.of(request).read("", json)));
    } catch (RecollectException e) {
      return ToolResult.error(String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error e) {
      LOG.log(Level.SEVERE, "the tool " + name + " failed", e);
      return ToolResult.error(Logs.unexpected(e, call.environment()));
    }
  }

  private static Masker maskerFor(ToolInvocation call) {
    try {
      return new Masker(Settings.of(call.environment()).get(Options.REDACT_ENTROPY));
    } catch (RecollectException _) {
      // The result then says what is wrong with the settings.
      return new Masker(false);
    }
  }
}
