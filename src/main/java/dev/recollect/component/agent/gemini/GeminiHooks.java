package dev.recollect.component.agent.gemini;

import dev.recollect.base.model.Agent;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.component.agent.spi.HookPayload;
import dev.recollect.component.agent.spi.HookProtocol;
import dev.recollect.component.agent.spi.ToolCall;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Gemini CLI's hooks, which differ from Claude Code's in their names and in a command's result. */
final class GeminiHooks implements HookProtocol {
  @Override
  public ToolCall toolCall(HookPayload payload) {
    JsonNode result = payload.toolResult();
    if (payload.command().isEmpty()
        || !result.path("llmContent").isString()
        || result.hasNonNull("error")) {
      return payload.toolCall();
    }
    GeminiReport report = GeminiReport.of(result.path("llmContent").asString());
    return new ToolCall(
        List.of(), payload.command(), report.status(), HookPayload.ends(report.output()));
  }

  @Override
  public boolean recognises(HookPayload payload, Agent registeredFor) {
    return payload.toolResult().has("llmContent");
  }

  @Override
  public boolean delivers(HookEvent event) {
    return event != HookEvent.BEFORE_TOOL && event != HookEvent.STOP;
  }
}
