package dev.recollect.component.agent.claude;

import dev.recollect.base.config.Environment;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.ReadResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A folder for each project, with a JSON Lines file for each conversation and subagent. */
final class ClaudeLogs implements LogFormat {

  /** Claude's desktop app keeps a Claude Code home for each of its sessions below this folder. */
  private static final String DESKTOP_SESSIONS = "local-agent-mode-sessions";

  @Override
  public List<Path> defaultFolders(Environment environment) {
    Path home = environment.userHome();
    return environment
        .path("FRIDAI_CLAUDE_PROJECTS")
        .or(() -> environment.path("CLAUDE_CONFIG_DIR").map(folder -> folder.resolve("projects")))
        .map(List::of)
        .orElseGet(
            () ->
                List.of(
                    home.resolve(".claude/projects"),
                    home.resolve(".config/claude/projects"),
                    home.resolve("Library/Application Support/Claude/" + DESKTOP_SESSIONS)));
  }

  @Override
  public List<Path> foldersIn(Path named) {
    return LogFormat.foldersIn(named, ".claude", "projects");
  }

  @Override
  public boolean mayHoldLogs(Path root, Path folder) {
    return !folder.endsWith("tool-results");
  }

  @Override
  public boolean isLog(Path root, Path file) {
    String inside = "/" + root.relativize(file).toString().replace('\\', '/');
    return LogNames.isJsonLines(file)
        && (!root.endsWith(DESKTOP_SESSIONS) || inside.contains("/.claude/projects/"))
        && (LogNames.inLowerCase(file).startsWith("agent-") || !inside.contains("/subagents/"));
  }

  @Override
  public ReadResult read(LogReading reading) throws IOException {
    return reading.records(turns -> new ClaudeReader(reading.path(), turns));
  }
}
