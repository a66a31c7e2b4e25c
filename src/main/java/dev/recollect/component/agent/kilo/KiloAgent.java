package dev.recollect.component.agent.kilo;

import dev.recollect.base.config.Environment;
import dev.recollect.base.util.Json;
import dev.recollect.component.agent.spi.AgentDescriptor;
import dev.recollect.component.agent.spi.Installation;
import dev.recollect.component.agent.spi.SkillFolders;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.wiring.ConfigFragment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * The descriptor of Kilo Code, whose terminal program and editor extension share their settings.
 */
public final class KiloAgent implements AgentDescriptor {

  @Override
  public LogFormat logs() {
    return new KiloLogs();
  }

  @Override
  public List<String> commands() {
    return List.of("kilo", "kilocode");
  }

  @Override
  public Optional<Path> settingsFolder(Environment environment) {
    return Optional.of(
        environment
            .path("XDG_CONFIG_HOME")
            .orElse(environment.userHome().resolve(".config"))
            .resolve("kilo"));
  }

  @Override
  public List<ConfigFragment> wiring(Installation installation) {
    Path folder = settingsFolder(installation.environment()).orElseThrow();
    ObjectNode server = Json.MAPPER.createObjectNode().put("type", "local");
    installation
        .serverArguments()
        .forEach(server.putArray("command").add(installation.serverCommand())::add);
    installation
        .variables()
        .forEach((name, value) -> server.withObjectProperty("environment").put(name, value));
    Path commented = folder.resolve("kilo.jsonc");
    return List.of(
        new ConfigFragment.JsonServer(
            Files.exists(commented) ? commented : folder.resolve("kilo.json"), "mcp", server));
  }

  @Override
  public Optional<SkillFolders> skills(Environment environment) {
    return SkillFolders.shared(environment.userHome());
  }

  @Override
  public Optional<String> resumeCommand(String session) {
    return Optional.of("kilo --session " + session);
  }
}
