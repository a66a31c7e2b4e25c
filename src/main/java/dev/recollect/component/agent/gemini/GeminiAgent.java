package dev.recollect.component.agent.gemini;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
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

/** The descriptor of Gemini CLI. */
public final class GeminiAgent implements AgentDescriptor {
  private static final List<HookRegistration> HOOKS =
      List.of(
          new HookRegistration("SessionStart", HookEvent.SESSION_START),
          new HookRegistration("BeforeAgent", HookEvent.PROMPT),
          new HookRegistration("AfterTool", HookEvent.TOOL, "run_shell_command|write_file|replace"),
          new HookRegistration("AfterAgent", HookEvent.STOP));

  @Override
  public LogFormat logs() {
    return new GeminiLogs();
  }

  @Override
  public List<String> commands() {
    return List.of("gemini");
  }

  @Override
  public Optional<Path> settingsFolder(Environment environment) {
    return Optional.of(folder(environment));
  }

  @Override
  public List<ConfigFragment> wiring(Installation installation) {
    Path settings = hooksPath(installation.environment());
    return List.of(
        new ConfigFragment.JsonServer(settings, "mcpServers", installation.serverEntry()),
        new ConfigFragment.JsonHooks(
            settings, HookRegistration.entries(HOOKS, hook -> entry(installation, hook)), false));
  }

  @Override
  public Optional<Path> hooksFile(Environment environment) {
    return Optional.of(hooksPath(environment));
  }

  @Override
  public HookProtocol hooks() {
    return new GeminiHooks();
  }

  @Override
  public Optional<SkillFolders> skills(Environment environment) {
    return SkillFolders.shared(home(environment));
  }

  @Override
  public Optional<String> resumeCommand(String session) {
    return Optional.of("gemini --resume " + session);
  }

  @Override
  public boolean resumesOnlyFromItsFolder() {
    return true;
  }

  static Path folder(Environment environment) {
    return home(environment).resolve(".gemini");
  }

  private static Path hooksPath(Environment environment) {
    return folder(environment).resolve("settings.json");
  }

  private static Path home(Environment environment) {
    return environment.path("GEMINI_CLI_HOME").orElse(environment.userHome());
  }

  private static JsonNode entry(Installation installation, HookRegistration hook) {
    String command = installation.unfailingHookCommand(Agent.GEMINI, hook.ours());
    return hook.group(
        HookRegistration.commandHandler(command)
            .put("name", "recollect-" + hook.ours().label())
            .put("timeout", HookRegistration.TIMEOUT_SECONDS * 1000));
  }
}
