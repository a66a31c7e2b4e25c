package dev.recollect.component.agent.spi;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Choices;
import java.util.stream.Stream;

/** The moments of a conversation at which an agent runs a hook. */
public enum HookEvent {
  SESSION_START("SessionStart"),
  PROMPT("UserPromptSubmit"),
  BEFORE_TOOL("PreToolUse"),
  TOOL("PostToolUse"),
  STOP("Stop");

  private final String event;

  HookEvent(String event) {
    this.event = event;
  }

  /** As on the command line. */
  @JsonValue
  public String label() {
    return Choices.label(this).replace('_', '-');
  }

  /** As Claude Code, Codex and phren name it. */
  public String event() {
    return event;
  }

  public static HookEvent parse(String name) {
    String wanted = name.strip().equalsIgnoreCase("start") ? SESSION_START.event : name.strip();
    return Stream.of(values())
        .filter(
            hookEvent ->
                hookEvent.label().equalsIgnoreCase(wanted)
                    || hookEvent.event.equalsIgnoreCase(wanted))
        .findFirst()
        .orElseThrow(
            () ->
                new UsageException(
                    "there is no such hook; use session-start, prompt, before-tool, tool or stop"));
  }
}
