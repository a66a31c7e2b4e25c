package dev.recollect.component.agent.claude;

import dev.recollect.base.config.Environment;
import dev.recollect.component.agent.spi.AgentDescriptor;
import dev.recollect.component.agent.spi.HookProtocol;
import dev.recollect.component.agent.spi.Installation;
import dev.recollect.component.agent.spi.SkillFolders;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.wiring.ConfigFragment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The descriptor of Claude Code. */
public final class ClaudeAgent implements AgentDescriptor {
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
    return new ClaudeWiring(installation).fragments();
  }

  @Override
  public boolean hasOurPlugin(Environment environment) {
    return ClaudeWiring.hasPlugin(environment);
  }

  @Override
  public HookProtocol hooks() {
    return new ClaudeHooks();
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

  static Path hooksPath(Environment environment) {
    return folder(environment).resolve("settings.json");
  }
}
