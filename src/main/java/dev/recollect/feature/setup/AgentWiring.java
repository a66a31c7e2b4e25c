package dev.recollect.feature.setup;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
import dev.recollect.component.agent.Agents;
import dev.recollect.component.agent.spi.AgentDescriptor;
import dev.recollect.component.agent.spi.Installation;
import dev.recollect.component.wiring.ConfigFragment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One agent on this machine: whether it is installed, and all that {@code init} gives it. */
record AgentWiring(Agent agent, Environment environment) {
  AgentDescriptor descriptor() {
    return Agents.of(agent);
  }

  /** Empty for an agent whose logs are only read. */
  List<ConfigFragment> fragments(Installation installation, boolean wrapped) {
    List<ConfigFragment> fragments = new ArrayList<>(descriptor().wiring(installation));
    if (fragments.isEmpty()) {
      return fragments;
    }
    if (wrapped && canBeWrapped() && !installation.isOnWindows()) {
      String script =
          ConfigFragment.template(AgentWiring.class, "wrapper.sh")
              .replace("@AGENT@", agent.label())
              .replace("@COMMAND@", command())
              .replace("@RECOLLECT@", installation.launch());
      fragments.add(new ConfigFragment.OwnFile(wrapper(), "the wrapper", script));
    } else if (Files.isRegularFile(wrapper())) {
      fragments.add(new ConfigFragment.Obsolete(wrapper(), "the wrapper"));
    }
    descriptor()
        .skills(environment)
        .ifPresent(
            skills ->
                fragments.add(
                    new ConfigFragment.OwnFile(
                        skills.user().resolve("recollect/SKILL.md"),
                        "the skill",
                        ConfigFragment.template(AgentWiring.class, "SKILL.md"))));
    return descriptor().hasOurPlugin(environment)
        ? fragments.stream().map(this::besidePlugin).toList()
        : fragments;
  }

  private ConfigFragment besidePlugin(ConfigFragment fragment) {
    return fragment instanceof ConfigFragment.AllowedTools || fragment.file().equals(wrapper())
        ? fragment
        : new ConfigFragment.Obsolete(
            fragment.file(), fragment.label() + ", as the plugin has its own");
  }

  /** An editor outlives its conversations, so its start and end mean nothing. */
  private boolean canBeWrapped() {
    return agent != Agent.VSCODE && !descriptor().commands().isEmpty();
  }

  String command() {
    return descriptor().commands().stream().findFirst().orElse(agent.label());
  }

  Path wrapper() {
    return environment.dataHome().resolve("bin").resolve(command());
  }

  /** It counts if its command or its logs exist, or a folder of its own that we did not make. */
  boolean isInstalled(InstallRecord installRecord) {
    return descriptor().commands().stream()
            .flatMap(environment::programs)
            .anyMatch(found -> !found.equals(wrapper()))
        || descriptor().logs().defaultFolders(environment).stream().anyMatch(Files::isDirectory)
        || installRecord.apps().contains(agent)
        || descriptor()
            .settingsFolder(environment)
            .filter(Files::isDirectory)
            .filter(folder -> !installRecord.folders().contains(folder.toString()))
            .isPresent();
  }
}
