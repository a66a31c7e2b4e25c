package dev.recollect.component.agent.cursor;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Json;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.component.agent.spi.HookPayload;
import dev.recollect.component.agent.spi.HookProtocol;
import dev.recollect.component.project.FolderNames;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Cursor's hooks. It also runs those in Claude Code's settings, with its own input. */
final class CursorHooks implements HookProtocol {
  @Override
  public boolean recognises(HookPayload payload, Agent registeredFor) {
    return payload.json().has("cursor_version");
  }

  /** Cursor runs a user's hooks in its own settings folder. */
  @Override
  public Optional<Path> directory(HookPayload payload, Environment environment) {
    return Stream.of(
            payload.text("cwd"),
            payload.json().path("workspace_roots").path(0).asString(""),
            environment.variable("CURSOR_PROJECT_DIR").orElse(""))
        .flatMap(folder -> FolderNames.existing(folder).stream())
        .findFirst();
  }

  @Override
  public boolean delivers(HookEvent event) {
    return event != HookEvent.BEFORE_TOOL && event != HookEvent.STOP;
  }

  @Override
  public ObjectNode reply(HookEvent event, HookPayload payload, String context) {
    ObjectNode reply = Json.MAPPER.createObjectNode();
    if (event == HookEvent.PROMPT) {
      reply.put("continue", true);
    }
    return context.isEmpty() ? reply : reply.put("additional_context", context);
  }

  @Override
  public boolean mayDrop(HookEvent event) {
    return event == HookEvent.PROMPT;
  }
}
