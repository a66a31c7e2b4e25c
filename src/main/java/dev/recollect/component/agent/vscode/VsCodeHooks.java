package dev.recollect.component.agent.vscode;

import dev.recollect.base.model.Agent;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.component.agent.spi.HookPayload;
import dev.recollect.component.agent.spi.HookProtocol;

/** VS Code runs the hooks of Copilot CLI and of Claude Code, and takes Claude Code's replies. */
final class VsCodeHooks implements HookProtocol {
  @Override
  public boolean recognises(HookPayload payload, Agent registeredFor) {
    return !payload.event().isEmpty()
        && (payload.json().has("sessionId") || registeredFor == Agent.COPILOT);
  }

  @Override
  public boolean mayDrop(HookEvent event) {
    return event == HookEvent.PROMPT;
  }
}
