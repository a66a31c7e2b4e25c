package dev.recollect.component.agent.cline;

import dev.recollect.base.config.Environment;
import dev.recollect.component.agent.spi.AgentDescriptor;
import dev.recollect.component.agent.spi.Installation;
import dev.recollect.component.agent.spi.SkillFolders;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.wiring.ConfigFragment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The descriptor of Cline, whose terminal program and editor extension share their settings. */
public final class ClineAgent implements AgentDescriptor {

  @Override
  public LogFormat logs() {
    return new ClineLogs();
  }

  @Override
  public List<String> commands() {
    return List.of("cline");
  }

  @Override
  public Optional<Path> settingsFolder(Environment environment) {
    return Optional.of(dataFolder(environment));
  }

  @Override
  public List<ConfigFragment> wiring(Installation installation) {
    Environment environment = installation.environment();
    Path settings =
        environment
            .path("CLINE_MCP_SETTINGS_PATH")
            .orElse(dataFolder(environment).resolve("settings/cline_mcp_settings.json"));
    return List.of(
        new ConfigFragment.JsonServer(settings, "mcpServers", installation.serverEntry()));
  }

  @Override
  public Optional<SkillFolders> skills(Environment environment) {
    return SkillFolders.shared(environment.userHome());
  }

  @Override
  public Optional<String> resumeCommand(String session) {
    return Optional.of("cline --id " + session);
  }

  static Path dataFolder(Environment environment) {
    return environment
        .path("CLINE_DATA_DIR")
        .orElse(
            environment
                .path("CLINE_DIR")
                .orElse(environment.userHome().resolve(".cline"))
                .resolve("data"));
  }
}
