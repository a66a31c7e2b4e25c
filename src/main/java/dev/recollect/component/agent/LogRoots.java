package dev.recollect.component.agent;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
import dev.recollect.component.transcript.LogRoot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where the agents keep their logs. */
public final class LogRoots {
  private LogRoots() {}

  /** The documented places, whether or not they exist. */
  public static List<LogRoot> defaults(Environment environment) {
    return Stream.of(Agent.values())
        .flatMap(agent -> roots(agent, Agents.of(agent).logs().defaultFolders(environment)))
        .toList();
  }

  /** The roots in a folder that a user named: a user's home, the agent's, or the log folder. */
  public static List<LogRoot> of(Agent agent, Path folder) {
    return roots(agent, Agents.of(agent).logs().foldersIn(folder)).toList();
  }

  /** The logs that lie inside these projects' folders, each as a root of its own. */
  public static List<LogRoot> inProjects(List<Path> folders) {
    return Stream.of(Agent.values())
        .flatMap(
            agent ->
                roots(
                    agent,
                    folders.stream()
                        .flatMap(folder -> Agents.of(agent).logs().logIn(folder).stream())
                        .filter(Files::isRegularFile)
                        .toList()))
        .toList();
  }

  /** How many levels of folders below a root are worth watching. */
  public static int depth(LogRoot root) {
    return Agents.of(root.agent()).logs().depth(root.folder());
  }

  private static Stream<LogRoot> roots(Agent agent, List<Path> folders) {
    return folders.stream().map(folder -> new LogRoot(agent, folder));
  }
}
