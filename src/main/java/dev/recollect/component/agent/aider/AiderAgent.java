package dev.recollect.component.agent.aider;

import dev.recollect.component.agent.spi.AgentDescriptor;
import dev.recollect.component.transcript.LogFormat;

/** The descriptor of Aider. It has neither MCP nor hooks, so it is only read. */
public final class AiderAgent implements AgentDescriptor {

  @Override
  public LogFormat logs() {
    return new AiderLogs();
  }
}
