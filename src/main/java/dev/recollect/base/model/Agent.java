package dev.recollect.base.model;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.util.Choices;

/** A coding agent whose conversations can be indexed. */
public enum Agent {
  CLAUDE,
  CODEX,
  GEMINI,
  COPILOT,
  CURSOR,
  OPENCODE;

  @JsonValue
  public String label() {
    return Choices.label(this);
  }

  public static Agent parse(String text) {
    return Choices.parse("agent", text, Agent.class);
  }
}
