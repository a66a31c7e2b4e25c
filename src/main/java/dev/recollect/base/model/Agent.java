package dev.recollect.base.model;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.util.Choices;

/**
 * A coding agent. What Recollect knows about each is in its folder under {@code component.agent}.
 */
public enum Agent {
  CLAUDE("Claude Code"),
  CODEX("Codex"),
  GEMINI("Gemini CLI"),
  COPILOT("Copilot CLI"),
  CURSOR("Cursor"),
  OPENCODE("OpenCode"),
  VSCODE("VS Code"),
  PI("pi"),
  QWEN("Qwen Code"),
  GOOSE("Goose"),
  CLINE("Cline"),
  ROO("Roo Code"),
  KILO("Kilo Code"),
  AIDER("Aider");

  private final String title;

  Agent(String title) {
    this.title = title;
  }

  @JsonValue
  public String label() {
    return Choices.label(this);
  }

  public String title() {
    return title;
  }

  public static Agent parse(String text) {
    return Choices.parse("agent", text, Agent.class);
  }
}
