package dev.recollect.feature.injection;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Turn;
import org.jspecify.annotations.Nullable;

/**
 * A running conversation: the program that holds it, and that program's own id for it.
 *
 * @param subagent set when one of its subagents, which has a context of its own, is at work
 */
public record AgentSession(Agent app, String session, @Nullable String subagent) {
  public AgentSession(Agent app, String session) {
    this(app, session, null);
  }

  long group() {
    return Turn.groupOf(app, session);
  }
}
