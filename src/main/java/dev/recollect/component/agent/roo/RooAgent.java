package dev.recollect.component.agent.roo;

import dev.recollect.base.config.Environment;
import dev.recollect.component.agent.cline.TaskLogs;
import dev.recollect.component.agent.spi.AgentDescriptor;
import dev.recollect.component.agent.spi.EditorFolders;
import dev.recollect.component.agent.spi.Installation;
import dev.recollect.component.wiring.ConfigFragment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The descriptor of Roo Code, an editor extension. */
public final class RooAgent implements AgentDescriptor {

  @Override
  public TaskLogs logs() {
    return new TaskLogs("rooveterinaryinc.roo-cline");
  }

  /** Each editor that has the extension keeps settings of its own for it. */
  @Override
  public List<ConfigFragment> wiring(Installation installation) {
    Environment environment = installation.environment();
    List<Path> present =
        logs().storageFolders(environment).stream().filter(Files::isDirectory).toList();
    return (present.isEmpty()
            ? List.of(logs().storageIn(EditorFolders.current(environment, "Code")))
            : present)
        .stream()
            .<ConfigFragment>map(
                folder ->
                    new ConfigFragment.JsonServer(
                        folder.resolve("settings/mcp_settings.json"),
                        "mcpServers",
                        installation.serverEntry()))
            .toList();
  }
}
