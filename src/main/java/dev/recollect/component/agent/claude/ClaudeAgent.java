package dev.recollect.component.agent.claude;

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

/** The descriptor of Claude Code. */
public final class ClaudeAgent implements AgentDescriptor {
  private static final List<HookRegistration> HOOKS =
      List.of(
          new HookRegistration("SessionStart", HookEvent.SESSION_START),
          new HookRegistration("UserPromptSubmit", HookEvent.PROMPT),
          new HookRegistration(
              "PreToolUse",
              HookEvent.BEFORE_TOOL,
              "Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell"),
          new HookRegistration(
              "PostToolUse", HookEvent.TOOL, "Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell"),
          new HookRegistration("PostToolUseFailure", HookEvent.TOOL, "Bash|PowerShell"),
          new HookRegistration("Stop", HookEvent.STOP));

  @Override
  public LogFormat logs() {
    return new ClaudeLogs();
  }

  @Override
  public List<String> commands() {
    return List.of("claude");
  }

  @Override
  public Optional<Path> settingsFolder(Environment environment) {
    return Optional.of(folder(environment));
  }

  @Override
  public List<ConfigFragment> wiring(Installation installation) {
    Environment environment = installation.environment();
    Path state = environment.path("CLAUDE_CONFIG_DIR").orElse(environment.userHome());
    return List.of(
        new ConfigFragment.JsonServer(
            state.resolve(".claude.json"), "mcpServers", installation.serverEntry("stdio")),
        new ConfigFragment.JsonHooks(
            hooksPath(environment),
            HookRegistration.entries(
                HOOKS,
                hook ->
                    hook.group(
                        HookRegistration.commandHandler(
                            installation.hookCommand(Agent.CLAUDE, hook.ours())))),
            false));
  }

  @Override
  public Optional<Path> hooksFile(Environment environment) {
    return Optional.of(hooksPath(environment));
  }

  @Override
  public Optional<SkillFolders> skills(Environment environment) {
    return Optional.of(new SkillFolders(folder(environment).resolve("skills"), ".claude/skills"));
  }

  @Override
  public Optional<String> resumeCommand(String session) {
    return Optional.of("claude --resume " + session);
  }

  @Override
  public boolean resumesOnlyFromItsFolder() {
    return true;
  }

  static Path folder(Environment environment) {
    return environment.path("CLAUDE_CONFIG_DIR").orElse(environment.userHome().resolve(".claude"));
  }

  private static Path hooksPath(Environment environment) {
    return folder(environment).resolve("settings.json");
  }
}
