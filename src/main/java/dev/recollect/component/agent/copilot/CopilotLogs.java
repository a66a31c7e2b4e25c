package dev.recollect.component.agent.copilot;

import dev.recollect.base.config.Environment;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.ReadResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A folder for each conversation with its events, or in early builds a single file. */
final class CopilotLogs implements LogFormat {

  private static final Set<String> EXTRAS = Set.of("files", "checkpoints", "rewind-snapshots");

  @Override
  public List<Path> defaultFolders(Environment environment) {
    return List.of(CopilotAgent.folder(environment).resolve("session-state"));
  }

  @Override
  public List<Path> foldersIn(Path named) {
    return LogFormat.foldersIn(named, ".copilot", "session-state");
  }

  @Override
  public boolean mayHoldLogs(Path root, Path folder) {
    return !EXTRAS.contains(LogNames.of(folder));
  }

  @Override
  public boolean isLog(Path root, Path file) {
    return LogNames.inLowerCase(file).equals("events.jsonl")
        || (LogNames.isJsonLines(file) && root.equals(file.getParent()));
  }

  @Override
  public ReadResult read(LogReading reading) throws IOException {
    return reading.records(turns -> new CopilotReader(reading.path(), turns));
  }
}
