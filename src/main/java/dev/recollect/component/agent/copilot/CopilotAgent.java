package dev.recollect.component.agent.copilot;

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
import tools.jackson.databind.node.ObjectNode;

/** The descriptor of Copilot CLI. */
public final class CopilotAgent implements AgentDescriptor {
  private static final List<HookRegistration> HOOKS =
      List.of(
          new HookRegistration("sessionStart", HookEvent.SESSION_START),
          new HookRegistration("userPromptSubmitted", HookEvent.PROMPT),
          new HookRegistration(
              "preToolUse", HookEvent.BEFORE_TOOL, "bash|powershell|edit|create|apply_patch"),
          new HookRegistration("postToolUse", HookEvent.TOOL),
          new HookRegistration("postToolUseFailure", HookEvent.TOOL),
          new HookRegistration("agentStop", HookEvent.STOP));

  @Override
  public LogFormat logs() {
    return new CopilotLogs();
  }

  @Override
  public List<String> commands() {
    return List.of("copilot");
  }

  @Override
  public Optional<Path> settingsFolder(Environment environment) {
    return Optional.of(folder(environment));
  }

  @Override
  public List<ConfigFragment> wiring(Installation installation) {
    Environment environment = installation.environment();
    ObjectNode server = installation.serverEntry("local");
    server.putArray("tools").add("*");
    server.withObjectProperty("env").put("HOME", environment.userHome().toString());
    return List.of(
        new ConfigFragment.JsonServer(
            folder(environment).resolve("mcp-config.json"), "mcpServers", server),
        hookEntries(installation));
  }

  @Override
  public Optional<Path> hooksFile(Environment environment) {
    return Optional.of(hooksPath(environment));
  }

  @Override
  public HookProtocol hooks() {
    return new CopilotHooks();
  }

  @Override
  public Optional<SkillFolders> skills(Environment environment) {
    return SkillFolders.shared(environment.userHome());
  }

  @Override
  public Optional<String> resumeCommand(String session) {
    return Optional.of("copilot --resume " + session);
  }

  static Path folder(Environment environment) {
    return environment.path("COPILOT_HOME").orElse(environment.userHome().resolve(".copilot"));
  }

  private static Path hooksPath(Environment environment) {
    return folder(environment).resolve("hooks/recollect.json");
  }

  /** VS Code runs these too. */
  public static ConfigFragment hookEntries(Installation installation) {
    return new ConfigFragment.JsonHooks(
        hooksPath(installation.environment()),
        HookRegistration.entries(HOOKS, hook -> entry(installation, hook)),
        true);
  }

  private static JsonNode entry(Installation installation, HookRegistration hook) {
    String command =
        hook.ours() == HookEvent.BEFORE_TOOL
            ? installation.unfailingHookCommand(Agent.COPILOT, hook.ours())
            : installation.hookCommand(Agent.COPILOT, hook.ours());
    ObjectNode entry = Json.MAPPER.createObjectNode().put("type", "command");
    if (!hook.matcher().isEmpty()) {
      entry.put("matcher", hook.matcher());
    }
    return entry
        .put(installation.isOnWindows() ? "powershell" : "bash", command)
        .put("timeoutSec", HookRegistration.TIMEOUT_SECONDS);
  }
}
