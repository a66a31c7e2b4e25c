package dev.recollect.component.agent.qwen;

import dev.recollect.base.config.Environment;
import dev.recollect.component.agent.spi.AgentDescriptor;
import dev.recollect.component.agent.spi.Installation;
import dev.recollect.component.agent.spi.SkillFolders;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.wiring.ConfigFragment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The descriptor of Qwen Code. */
public final class QwenAgent implements AgentDescriptor {

  @Override
  public LogFormat logs() {
    return new QwenLogs();
  }

  @Override
  public List<String> commands() {
    return List.of("qwen");
  }

  @Override
  public Optional<Path> settingsFolder(Environment environment) {
    return Optional.of(folder(environment));
  }

  @Override
  public List<ConfigFragment> wiring(Installation installation) {
    // Otherwise the model would have to search for the tools first.
    ObjectNode server = installation.serverEntry().put("alwaysLoadTools", true);
    return List.of(
        new ConfigFragment.JsonServer(
            folder(installation.environment()).resolve("settings.json"), "mcpServers", server));
  }

  @Override
  public Optional<SkillFolders> skills(Environment environment) {
    return SkillFolders.shared(environment.userHome());
  }

  @Override
  public Optional<String> resumeCommand(String session) {
    return Optional.of("qwen --resume " + session);
  }

  @Override
  public boolean resumesOnlyFromItsFolder() {
    return true;
  }

  static Path folder(Environment environment) {
    return environment.path("QWEN_HOME").orElse(environment.userHome().resolve(".qwen"));
  }
}
