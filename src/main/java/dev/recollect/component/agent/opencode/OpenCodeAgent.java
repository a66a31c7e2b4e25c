package dev.recollect.component.agent.opencode;

import dev.recollect.base.config.Environment;
import dev.recollect.base.util.Json;
import dev.recollect.component.agent.spi.AgentDescriptor;
import dev.recollect.component.agent.spi.HookProtocol;
import dev.recollect.component.agent.spi.Installation;
import dev.recollect.component.agent.spi.SkillFolders;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.wiring.ConfigFragment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The descriptor of OpenCode. */
public final class OpenCodeAgent implements AgentDescriptor {

  @Override
  public LogFormat logs() {
    return new OpenCodeLogs();
  }

  @Override
  public List<String> commands() {
    return List.of("opencode");
  }

  @Override
  public Optional<Path> settingsFolder(Environment environment) {
    return Optional.of(folder(environment));
  }

  @Override
  public List<ConfigFragment> wiring(Installation installation) {
    Path folder = folder(installation.environment());
    ObjectNode server = Json.MAPPER.createObjectNode().put("type", "local");
    installation
        .serverArguments()
        .forEach(server.putArray("command").add(installation.serverCommand())::add);
    installation
        .variables()
        .forEach((name, value) -> server.withObjectProperty("environment").put(name, value));
    Path commented = folder.resolve("opencode.jsonc");
    return List.of(
        new ConfigFragment.JsonServer(
            Files.exists(commented) ? commented : folder.resolve("opencode.json"), "mcp", server),
        new ConfigFragment.OwnFile(
            plugin(installation.environment()),
            "the plugin",
            ConfigFragment.template(OpenCodeAgent.class, "plugin.js")
                .replace("@VARIABLES@", Json.MAPPER.writeValueAsString(installation.variables()))
                .replace("@PROGRAM@", Json.MAPPER.writeValueAsString(installation.program()))));
  }

  @Override
  public Optional<Path> hooksFile(Environment environment) {
    return Optional.of(plugin(environment));
  }

  @Override
  public HookProtocol hooks() {
    return new OpenCodeHooks();
  }

  @Override
  public Optional<SkillFolders> skills(Environment environment) {
    return SkillFolders.shared(environment.userHome());
  }

  @Override
  public Optional<String> resumeCommand(String session) {
    return Optional.of("opencode --session " + session);
  }

  static Path folder(Environment environment) {
    return environment
        .path("XDG_CONFIG_HOME")
        .orElse(environment.userHome().resolve(".config"))
        .resolve("opencode");
  }

  private static Path plugin(Environment environment) {
    return folder(environment).resolve("plugins/recollect.js");
  }
}
