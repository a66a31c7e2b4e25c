package dev.recollect.component.agent.pi;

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

/** The descriptor of pi. */
public final class PiAgent implements AgentDescriptor {

  @Override
  public LogFormat logs() {
    return new PiLogs();
  }

  @Override
  public List<String> commands() {
    return List.of("pi");
  }

  @Override
  public Optional<Path> settingsFolder(Environment environment) {
    return Optional.of(folder(environment));
  }

  @Override
  public List<ConfigFragment> wiring(Installation installation) {
    // Otherwise pi does not show the tools to its model, which would have to look for them.
    ObjectNode server = installation.serverEntry().put("exposure", "direct");
    return List.of(
        new ConfigFragment.JsonServer(
            folder(installation.environment()).resolve("mcp.json"), "mcpServers", server));
  }

  @Override
  public Optional<SkillFolders> skills(Environment environment) {
    return SkillFolders.shared(environment.userHome());
  }

  @Override
  public Optional<String> resumeCommand(String session) {
    return Optional.of("pi --session " + session);
  }

  @Override
  public boolean resumesOnlyFromItsFolder() {
    return true;
  }

  static Path folder(Environment environment) {
    return environment
        .path("PI_CODING_AGENT_DIR")
        .orElse(environment.userHome().resolve(".pi/agent"));
  }
}
