package dev.recollect.component.agent.goose;

import dev.recollect.base.config.Environment;
import dev.recollect.base.util.Json;
import dev.recollect.component.agent.spi.AgentDescriptor;
import dev.recollect.component.agent.spi.Installation;
import dev.recollect.component.agent.spi.SkillFolders;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.wiring.ConfigFragment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The descriptor of Goose. */
public final class GooseAgent implements AgentDescriptor {
  private static final int TIMEOUT_SECONDS = 300;

  @Override
  public LogFormat logs() {
    return new GooseLogs();
  }

  /** Its command is not looked for, because a tool for database migrations has the same name. */
  @Override
  public Optional<Path> settingsFolder(Environment environment) {
    return Optional.of(folder(environment, "config", "XDG_CONFIG_HOME", ".config"));
  }

  @Override
  public List<ConfigFragment> wiring(Installation installation) {
    ObjectNode defaults =
        Json.MAPPER
            .createObjectNode()
            .put("enabled", true)
            .put("name", ConfigFragment.SERVER)
            .put("description", "Memory of earlier conversations, code and findings")
            .put("timeout", TIMEOUT_SECONDS);
    ObjectNode launch =
        Json.MAPPER
            .createObjectNode()
            .put("type", "stdio")
            .put("cmd", installation.serverCommand());
    installation.serverArguments().forEach(launch.putArray("args")::add);
    installation.variables().forEach(launch.putObject("envs")::put);
    Path settings = settingsFolder(installation.environment()).orElseThrow().resolve("config.yaml");
    return List.of(new ConfigFragment.YamlServer(settings, defaults, launch));
  }

  @Override
  public Optional<SkillFolders> skills(Environment environment) {
    return SkillFolders.shared(environment.userHome());
  }

  @Override
  public Optional<String> resumeCommand(String session) {
    return Optional.of("goose session --resume --session-id " + session);
  }

  /** Goose follows the XDG folders on macOS too. */
  static Path folder(Environment environment, String kind, String variable, String inHome) {
    return environment
        .path("GOOSE_PATH_ROOT")
        .or(() -> environment.path("APPDATA").map(base -> base.resolve("Block/goose")))
        .map(root -> root.resolve(kind))
        .orElse(
            environment
                .path(variable)
                .orElse(environment.userHome().resolve(inHome))
                .resolve("goose"));
  }
}
