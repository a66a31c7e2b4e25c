package dev.recollect.component.agent.goose;

import dev.recollect.base.config.Environment;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.ReadResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One SQLite database. Goose itself copies the files of its early builds into it. */
final class GooseLogs implements LogFormat {

  @Override
  public List<Path> defaultFolders(Environment environment) {
    return List.of(
        GooseAgent.folder(environment, "data", "XDG_DATA_HOME", ".local/share")
            .resolve("sessions"));
  }

  @Override
  public List<Path> foldersIn(Path named) {
    return LogFormat.foldersIn(named, ".local/share/goose", "sessions");
  }

  @Override
  public boolean isLog(Path root, Path file) {
    return LogNames.inLowerCase(file).equals("sessions.db");
  }

  @Override
  public ReadResult read(LogReading reading) throws IOException {
    return reading.database(GooseDatabase::new);
  }
}
