package dev.recollect.component.agent.codex;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
import dev.recollect.component.agent.spi.AgentDescriptor;
import dev.recollect.component.agent.spi.HookEvent;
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

/** The descriptor of Codex. */
public final class CodexAgent implements AgentDescriptor {
  private static final String INTERRUPT = "Interrupt";

  /** The most that Codex allows that hook. */
  private static final int INTERRUPT_SECONDS = 3;

  private static final List<HookRegistration> HOOKS =
      List.of(
          new HookRegistration("SessionStart", HookEvent.SESSION_START),
          new HookRegistration("UserPromptSubmit", HookEvent.PROMPT),
          new HookRegistration("PreToolUse", HookEvent.BEFORE_TOOL, "Bash|apply_patch"),
          new HookRegistration("PostToolUse", HookEvent.TOOL, "Bash|apply_patch"),
          new HookRegistration("Stop", HookEvent.STOP),
          new HookRegistration(INTERRUPT, HookEvent.STOP));

  @Override
  public LogFormat logs() {
    return new CodexLogs();
  }

  @Override
  public List<String> commands() {
    return List.of("codex");
  }

  @Override
  public Optional<Path> settingsFolder(Environment environment) {
    return Optional.of(folder(environment));
  }

  @Override
  public List<ConfigFragment> wiring(Installation installation) {
    Environment environment = installation.environment();
    return List.of(
        new ConfigFragment.TomlServer(
            folder(environment).resolve("config.toml"),
            installation.serverCommand(),
            installation.serverArguments(),
            installation.variables()),
        new ConfigFragment.JsonHooks(
            hooksPath(environment),
            HookRegistration.entries(HOOKS, hook -> entry(installation, hook)),
            false));
  }

  @Override
  public Optional<String> stepAfterWiring() {
    return Optional.of(
        "In Codex, run /hooks and trust Recollect's hooks: it skips them until you do.");
  }

  @Override
  public Optional<Path> hooksFile(Environment environment) {
    return Optional.of(hooksPath(environment));
  }

  @Override
  public Optional<SkillFolders> skills(Environment environment) {
    return SkillFolders.shared(environment.userHome());
  }

  @Override
  public Optional<String> resumeCommand(String session) {
    return Optional.of("codex resume " + session);
  }

  static Path folder(Environment environment) {
    return environment.path("CODEX_HOME").orElse(environment.userHome().resolve(".codex"));
  }

  private static Path hooksPath(Environment environment) {
    return folder(environment).resolve("hooks.json");
  }

  private static JsonNode entry(Installation installation, HookRegistration hook) {
    ObjectNode handler =
        HookRegistration.commandHandler(
            installation.hookCommandForAnyShell(Agent.CODEX, hook.ours()));
    return hook.group(
        hook.event().equals(INTERRUPT) ? handler.put("timeout", INTERRUPT_SECONDS) : handler);
  }
}
