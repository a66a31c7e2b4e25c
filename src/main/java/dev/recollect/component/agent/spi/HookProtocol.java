package dev.recollect.component.agent.spi;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Json;
import dev.recollect.component.project.FolderNames;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** How an agent talks to a hook. The defaults are Claude Code's way, which most others follow. */
public interface HookProtocol {
  /** Whether the input is plainly this agent's, whichever agent the hook was registered for. */
  default boolean recognises(HookPayload payload, Agent registeredFor) {
    return false;
  }

  /** The folder that the agent works in. */
  default Optional<Path> directory(HookPayload payload, Environment environment) {
    return FolderNames.existing(payload.text("cwd"));
  }

  /** The id that its log gives the conversation. */
  default String session(HookPayload payload) {
    return payload.session();
  }

  /** What a person typed; empty if a program wrote the prompt, as it does a subagent's. */
  default Optional<String> prompt(HookPayload payload) {
    return payload.subagent() == null ? Optional.of(payload.prompt()) : Optional.empty();
  }

  /** The turn's last words; empty if the hook does not carry them. */
  default String answer(HookPayload payload) {
    return payload.answer();
  }

  default ToolCall toolCall(HookPayload payload) {
    return payload.toolCall();
  }

  /** Whether the context in a reply to this event reaches the model. */
  default boolean delivers(HookEvent event) {
    return event != HookEvent.STOP;
  }

  /** Whether its makers leave open that it does, so that the context must not count as given. */
  default boolean mayDrop(HookEvent event) {
    return false;
  }

  /**
   * Never holds a decision, so a hook cannot block or approve anything. Codex refuses unknown keys.
   */
  default ObjectNode reply(HookEvent event, HookPayload payload, String context) {
    ObjectNode reply = Json.MAPPER.createObjectNode();
    if (!context.isEmpty()) {
      reply
          .putObject("hookSpecificOutput")
          .put("hookEventName", payload.event().isEmpty() ? event.event() : payload.event())
          .put("additionalContext", context);
    }
    return reply;
  }
}
