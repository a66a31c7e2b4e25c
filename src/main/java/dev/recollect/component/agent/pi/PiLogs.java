package dev.recollect.component.agent.pi;

import dev.recollect.base.config.Environment;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.ReadResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A folder for each working folder, with a file of JSON Lines for each conversation. */
final class PiLogs implements LogFormat {

  @Override
  public List<Path> defaultFolders(Environment environment) {
    return List.of(
        environment
            .path("PI_CODING_AGENT_SESSION_DIR")
            .orElse(PiAgent.folder(environment).resolve("sessions")));
  }

  @Override
  public List<Path> foldersIn(Path named) {
    return LogFormat.foldersIn(named, ".pi/agent", "sessions");
  }

  @Override
  public boolean isLog(Path root, Path file) {
    return LogNames.isJsonLines(file);
  }

  @Override
  public ReadResult read(LogReading reading) throws IOException {
    return reading.records(turns -> new PiReader(reading.path(), turns));
  }
}
