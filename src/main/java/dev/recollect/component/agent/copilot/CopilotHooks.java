package dev.recollect.component.agent.copilot;

import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.component.agent.spi.HookPayload;
import dev.recollect.component.agent.spi.HookProtocol;
import tools.jackson.databind.node.ObjectNode;

/** Copilot CLI's hooks, whose input has its keys in camel case and names no event. */
final class CopilotHooks implements HookProtocol {
  @Override
  public boolean recognises(HookPayload payload, Agent registeredFor) {
    return payload.json().has("sessionId") && payload.event().isEmpty();
  }

  @Override
  public ObjectNode reply(HookEvent event, HookPayload payload, String context) {
    ObjectNode reply = Json.MAPPER.createObjectNode();
    return context.isEmpty() ? reply : reply.put("additionalContext", context);
  }

  /** A subagent has a session id of its own, but is logged with its parent. */
  @Override
  public String session(HookPayload payload) {
    return Texts.given(Texts.cut(payload.text("parentAgentId"), 300)).orElse(payload.session());
  }
}
