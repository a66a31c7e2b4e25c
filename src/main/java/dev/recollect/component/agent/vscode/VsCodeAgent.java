package dev.recollect.component.agent.vscode;

import dev.recollect.base.config.Environment;
import dev.recollect.component.agent.copilot.CopilotAgent;
import dev.recollect.component.agent.spi.AgentDescriptor;
import dev.recollect.component.agent.spi.EditorFolders;
import dev.recollect.component.agent.spi.HookProtocol;
import dev.recollect.component.agent.spi.Installation;
import dev.recollect.component.agent.spi.SkillFolders;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.wiring.ConfigFragment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The descriptor of VS Code's agent mode. */
public final class VsCodeAgent implements AgentDescriptor {

  @Override
  public LogFormat logs() {
    return new VsCodeLogs();
  }

  @Override
  public List<String> commands() {
    return List.of("code");
  }

  @Override
  public Optional<Path> settingsFolder(Environment environment) {
    return Optional.of(folder(environment));
  }

  @Override
  public List<ConfigFragment> wiring(Installation installation) {
    return List.of(
        new ConfigFragment.JsonServer(
            folder(installation.environment()).resolve("mcp.json"),
            "servers",
            installation.serverEntry("stdio")),
        CopilotAgent.hookEntries(installation));
  }

  @Override
  public Optional<Path> hooksFile(Environment environment) {
    return new CopilotAgent().hooksFile(environment);
  }

  @Override
  public HookProtocol hooks() {
    return new VsCodeHooks();
  }

  @Override
  public Optional<SkillFolders> skills(Environment environment) {
    return SkillFolders.shared(environment.userHome());
  }

  static Path folder(Environment environment) {
    return EditorFolders.current(environment, "Code");
  }
}
