package dev.recollect.component.agent.spi;

import dev.recollect.base.config.Environment;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.wiring.ConfigFragment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * All that Recollect knows about one agent. Only {@link #logs} is required: an agent that leaves
 * out {@link #wiring} is read and never wired.
 */
public interface AgentDescriptor {
  LogFormat logs();

  /** The programs that start it, the usual one first. */
  default List<String> commands() {
    return List.of();
  }

  /** The folder of its settings, whose presence shows that it is installed. */
  default Optional<Path> settingsFolder(Environment environment) {
    return Optional.empty();
  }

  /**
   * What {@code init} puts into its files, apart from the skill: an MCP server, and perhaps hooks.
   */
  default List<ConfigFragment> wiring(Installation installation) {
    return List.of();
  }

  /**
   * Whether the user has installed Recollect as its plugin, which brings the server, hooks and
   * skill.
   */
  default boolean hasOurPlugin(Environment environment) {
    return false;
  }

  /** The file in which {@link #wiring} registers hooks; empty if it has none. */
  default Optional<Path> hooksFile(Environment environment) {
    return Optional.empty();
  }

  /** What the user must do once {@link #hooksFile} has changed. */
  default Optional<String> stepAfterWiring() {
    return Optional.empty();
  }

  default HookProtocol hooks() {
    return new HookProtocol() {};
  }

  /** Where it looks for skills; empty if it has none. */
  default Optional<SkillFolders> skills(Environment environment) {
    return Optional.empty();
  }

  /** The command that reopens a conversation, whose id is already quoted for the shell. */
  default Optional<String> resumeCommand(String session) {
    return Optional.empty();
  }

  default boolean resumesOnlyFromItsFolder() {
    return false;
  }
}
