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

/** The descriptor of Codex. */
public final class CodexAgent implements AgentDescriptor {
  private static final List<HookRegistration> HOOKS =
      List.of(
          new HookRegistration("SessionStart", HookEvent.SESSION_START),
          new HookRegistration("UserPromptSubmit", HookEvent.PROMPT),
          new HookRegistration("PreToolUse", HookEvent.BEFORE_TOOL, "Bash|apply_patch"),
          new HookRegistration("PostToolUse", HookEvent.TOOL, "Bash|apply_patch"),
          new HookRegistration("Stop", HookEvent.STOP));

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
            installation.launcher().toString(),
            installation.serverArguments(),
            installation.variables()),
        new ConfigFragment.JsonHooks(
            hooksPath(environment),
            HookRegistration.entries(
                HOOKS,
                hook ->
                    hook.group(
                        HookRegistration.commandHandler(
                            installation.hookCommand(Agent.CODEX, hook.ours())))),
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
}
