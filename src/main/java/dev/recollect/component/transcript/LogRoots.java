package dev.recollect.component.transcript;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where the agents keep their logs. */
public final class LogRoots {
  /** Claude's desktop app keeps a Claude Code home for each of its sessions below this folder. */
  static final String DESKTOP_SESSIONS = "local-agent-mode-sessions";

  private LogRoots() {}

  /** The documented places, whether or not they exist. A variable replaces its agent's places. */
  public static List<LogRoot> defaults(Environment environment) {
    Path home = environment.userHome();
    List<Path> claude =
        environment
            .path("CLAUDE_CONFIG_DIR")
            .map(folder -> foldersIn(Agent.CLAUDE, folder))
            .orElseGet(
                () ->
                    List.of(
                        home.resolve(".claude/projects"),
                        home.resolve(".config/claude/projects"),
                        home.resolve("Library/Application Support/Claude/" + DESKTOP_SESSIONS)));
    List<Path> codex =
        foldersIn(Agent.CODEX, environment.path("CODEX_HOME").orElse(home.resolve(".codex")));
    List<Path> gemini =
        foldersIn(
            Agent.GEMINI, environment.path("GEMINI_CLI_HOME").orElse(home).resolve(".gemini"));
    return Stream.of(
            roots(Agent.CLAUDE, environment.path("FRIDAI_CLAUDE_PROJECTS"), claude),
            roots(Agent.CODEX, environment.path("FRIDAI_CODEX_SESSIONS"), codex),
            roots(Agent.GEMINI, environment.path("FRIDAI_GEMINI_SESSIONS"), gemini),
            roots(
                Agent.COPILOT,
                foldersIn(
                    Agent.COPILOT,
                    environment.path("COPILOT_HOME").orElse(home.resolve(".copilot")))),
            roots(
                Agent.CURSOR,
                foldersIn(
                    Agent.CURSOR,
                    environment.path("CURSOR_CONFIG_DIR").orElse(home.resolve(".cursor")))),
            editorRoots(
                Stream.concat(
                    cursorUserFolders(home).stream(),
                    environment
                        .path("XDG_CONFIG_HOME")
                        .map(folder -> folder.resolve("Cursor/User"))
                        .stream())),
            List.of(
                new LogRoot(
                    Agent.OPENCODE,
                    environment
                        .path("XDG_DATA_HOME")
                        .orElse(home.resolve(".local/share"))
                        .resolve("opencode"))))
        .flatMap(List::stream)
        .toList();
  }

  /** The roots in a folder that a user named: a user's home, the agent's, or the log folder. */
  public static List<LogRoot> of(Agent agent, Path folder) {
    if (agent == Agent.CURSOR && Files.isDirectory(folder.resolve("globalStorage"))) {
      return editorRoots(Stream.of(folder));
    }
    String homeName = agent == Agent.OPENCODE ? ".local/share/opencode" : "." + agent.label();
    List<Path> inside = foldersIn(agent, folder);
    if (Files.isDirectory(folder.resolve(homeName))) {
      return roots(agent, foldersIn(agent, folder.resolve(homeName)));
    }
    boolean isHome = folder.endsWith(homeName) || inside.stream().anyMatch(Files::isDirectory);
    return roots(agent, isHome ? inside : List.of(folder));
  }

  /** Where the Cursor editor keeps its state on Linux, macOS and Windows. */
  static List<Path> cursorUserFolders(Path home) {
    return Stream.of(".config", "Library/Application Support", "AppData/Roaming")
        .map(base -> home.resolve(base).resolve("Cursor/User"))
        .toList();
  }

  private static List<LogRoot> editorRoots(Stream<Path> userFolders) {
    return roots(
        Agent.CURSOR,
        userFolders
            .distinct()
            .flatMap(
                user -> Stream.of(user.resolve("globalStorage"), user.resolve("workspaceStorage")))
            .toList());
  }

  private static List<Path> foldersIn(Agent agent, Path home) {
    return switch (agent) {
      case CLAUDE -> List.of(home.resolve("projects"));
      case CODEX -> List.of(home.resolve("sessions"), home.resolve("archived_sessions"));
      case GEMINI -> List.of(home.resolve("tmp"));
      case COPILOT -> List.of(home.resolve("session-state"));
      case CURSOR -> List.of(home.resolve("projects"));
      case OPENCODE -> List.of(home);
    };
  }

  private static List<LogRoot> roots(Agent agent, Optional<Path> chosen, List<Path> usual) {
    return roots(agent, chosen.map(List::of).orElse(usual));
  }

  private static List<LogRoot> roots(Agent agent, List<Path> folders) {
    return folders.stream().map(folder -> new LogRoot(agent, folder)).toList();
  }
}
