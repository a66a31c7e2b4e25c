package dev.recollect.component.agent.qwen;

import dev.recollect.base.config.Environment;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.ReadResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A folder for each project, with conversations in {@code chats} and {@code subagents}. */
final class QwenLogs implements LogFormat {

  /** Conversations have other files of JSON Lines beside them, whose names hold a second dot. */
  private static final Pattern NAME = Pattern.compile("[^.]+\\.jsonl");

  private static final Set<String> FOLDERS = Set.of("chats", "archive");

  @Override
  public List<Path> defaultFolders(Environment environment) {
    return List.of(
        environment
            .path("QWEN_RUNTIME_DIR")
            .orElse(QwenAgent.folder(environment))
            .resolve("projects"));
  }

  @Override
  public List<Path> foldersIn(Path named) {
    return LogFormat.foldersIn(named, ".qwen", "projects");
  }

  @Override
  public boolean isLog(Path root, Path file) {
    Path folder = file.resolveSibling("");
    return NAME.matcher(LogNames.inLowerCase(file)).matches()
        && (FOLDERS.contains(LogNames.of(folder))
            || (folder.resolveSibling("").endsWith("subagents")
                && LogNames.of(file).startsWith("agent-")));
  }

  @Override
  public ReadResult read(LogReading reading) throws IOException {
    return reading.records(turns -> new QwenReader(reading.path(), turns));
  }
}
