package dev.recollect.component.agent;

import dev.recollect.base.model.Agent;
import dev.recollect.component.agent.aider.AiderAgent;
import dev.recollect.component.agent.claude.ClaudeAgent;
import dev.recollect.component.agent.cline.ClineAgent;
import dev.recollect.component.agent.codex.CodexAgent;
import dev.recollect.component.agent.copilot.CopilotAgent;
import dev.recollect.component.agent.cursor.CursorAgent;
import dev.recollect.component.agent.gemini.GeminiAgent;
import dev.recollect.component.agent.goose.GooseAgent;
import dev.recollect.component.agent.kilo.KiloAgent;
import dev.recollect.component.agent.opencode.OpenCodeAgent;
import dev.recollect.component.agent.pi.PiAgent;
import dev.recollect.component.agent.qwen.QwenAgent;
import dev.recollect.component.agent.roo.RooAgent;
import dev.recollect.component.agent.spi.AgentDescriptor;
import dev.recollect.component.agent.spi.HookPayload;
import dev.recollect.component.agent.vscode.VsCodeAgent;
import java.util.stream.Stream;

/** The descriptor of each agent. */
public final class Agents {
  private Agents() {}

  public static AgentDescriptor of(Agent agent) {
    return switch (agent) {
      case CLAUDE -> new ClaudeAgent();
      case CODEX -> new CodexAgent();
      case GEMINI -> new GeminiAgent();
      case COPILOT -> new CopilotAgent();
      case CURSOR -> new CursorAgent();
      case OPENCODE -> new OpenCodeAgent();
      case VSCODE -> new VsCodeAgent();
      case PI -> new PiAgent();
      case QWEN -> new QwenAgent();
      case GOOSE -> new GooseAgent();
      case CLINE -> new ClineAgent();
      case ROO -> new RooAgent();
      case KILO -> new KiloAgent();
      case AIDER -> new AiderAgent();
    };
  }

  /** Who sent a hook's input. Some agents also run the hooks that were registered for others. */
  public static Agent senderOf(HookPayload payload, Agent registeredFor) {
    return Stream.of(Agent.values())
        .filter(agent -> of(agent).hooks().recognises(payload, registeredFor))
        .findFirst()
        .orElse(registeredFor);
  }
}
