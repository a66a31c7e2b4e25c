package dev.recollect.component.agent.cursor;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Json;
import dev.recollect.component.agent.spi.AgentDescriptor;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.component.agent.spi.HookProtocol;
import dev.recollect.component.agent.spi.HookRegistration;
import dev.recollect.component.agent.spi.Installation;
import dev.recollect.component.agent.spi.SkillFolders;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.wiring.ConfigFragment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The descriptor of Cursor. */
public final class CursorAgent implements AgentDescriptor {
  private static final List<HookRegistration> HOOKS =
      List.of(
          new HookRegistration("sessionStart", HookEvent.SESSION_START),
          new HookRegistration("beforeSubmitPrompt", HookEvent.PROMPT),
          new HookRegistration("postToolUse", HookEvent.TOOL),
          new HookRegistration("postToolUseFailure", HookEvent.TOOL),
          new HookRegistration("stop", HookEvent.STOP));

  @Override
  public LogFormat logs() {
    return new CursorLogs();
  }

  @Override
  public List<String> commands() {
    return List.of("cursor-agent", "cursor");
  }

  @Override
  public Optional<Path> settingsFolder(Environment environment) {
    return Optional.of(folder(environment));
  }

  @Override
  public List<ConfigFragment> wiring(Installation installation) {
    Environment environment = installation.environment();
    return List.of(
        new ConfigFragment.JsonServer(
            folder(environment).resolve("mcp.json"), "mcpServers", installation.serverEntry()),
        new ConfigFragment.JsonHooks(
            hooksPath(environment),
            HookRegistration.entries(HOOKS, hook -> entry(installation, hook)),
            true));
  }

  @Override
  public Optional<Path> hooksFile(Environment environment) {
    return Optional.of(hooksPath(environment));
  }

  @Override
  public HookProtocol hooks() {
    return new CursorHooks();
  }

  @Override
  public Optional<SkillFolders> skills(Environment environment) {
    return SkillFolders.shared(environment.userHome());
  }

  @Override
  public Optional<String> resumeCommand(String session) {
    return Optional.of("cursor-agent --resume " + session);
  }

  @Override
  public boolean resumesOnlyFromItsFolder() {
    return true;
  }

  static Path folder(Environment environment) {
    return environment.path("CURSOR_CONFIG_DIR").orElse(environment.userHome().resolve(".cursor"));
  }

  private static Path hooksPath(Environment environment) {
    return folder(environment).resolve("hooks.json");
  }

  private static JsonNode entry(Installation installation, HookRegistration hook) {
    return Json.MAPPER
        .createObjectNode()
        .put("command", installation.hookCommand(Agent.CURSOR, hook.ours()))
        .put("timeout", HookRegistration.TIMEOUT_SECONDS);
  }
}
