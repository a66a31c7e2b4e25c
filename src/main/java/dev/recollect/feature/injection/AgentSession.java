package dev.recollect.feature.injection;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Turn;
import dev.recollect.feature.setup.AgentApp;

/** A running conversation: the program that holds it, and that program's own id for it. */
public record AgentSession(AgentApp app, String session) {
  /** VS Code's own logs are not read; the Copilot CLI sessions that it hosts are. */
  Agent agent() {
    return app == AgentApp.VSCODE ? Agent.COPILOT : Agent.parse(app.label());
  }

  long group() {
    return Turn.groupOf(agent(), session);
  }
}
