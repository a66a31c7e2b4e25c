package dev.recollect.component.agent.cline;

import dev.recollect.base.config.Environment;
import dev.recollect.component.transcript.LogFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A folder for each session, and the tasks of earlier builds. */
final class ClineLogs extends TaskLogs {

  ClineLogs() {
    super("saoudrizwan.claude-dev");
  }

  @Override
  public List<Path> defaultFolders(Environment environment) {
    Path data = ClineAgent.dataFolder(environment);
    return Stream.concat(
            Stream.of(
                environment.path("CLINE_SESSION_DATA_DIR").orElse(data.resolve("sessions")),
                data.resolve("tasks")),
            super.defaultFolders(environment).stream())
        .toList();
  }

  @Override
  public List<Path> foldersIn(Path named) {
    return Files.isDirectory(storageIn(named))
        ? super.foldersIn(named)
        : LogFormat.foldersIn(named, ".cline/data", "sessions", "tasks");
  }

  @Override
  public boolean isLog(Path root, Path file) {
    return ClineConversation.isSession(file) || super.isLog(root, file);
  }
}
