package dev.recollect.component.agent.opencode;

import dev.recollect.base.config.Environment;
import dev.recollect.component.transcript.ForeignDatabase;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.ReadResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A SQLite database, or in early builds a tree of JSON files. */
final class OpenCodeLogs implements LogFormat {

  @Override
  public List<Path> defaultFolders(Environment environment) {
    return List.of(
        environment
            .path("XDG_DATA_HOME")
            .orElse(environment.userHome().resolve(".local/share"))
            .resolve("opencode"));
  }

  @Override
  public List<Path> foldersIn(Path named) {
    return LogFormat.foldersIn(named, ".local/share/opencode", "");
  }

  @Override
  public int depth(Path root) {
    return 0;
  }

  @Override
  public boolean mayHoldLogs(Path root, Path folder) {
    return folder.startsWith(root.resolve("storage/session")) || folder.endsWith("storage");
  }

  @Override
  public boolean isLog(Path root, Path file) {
    String name = LogNames.inLowerCase(file);
    return (name.startsWith("opencode") && name.endsWith(".db")) || OpenCodeTree.isSession(file);
  }

  @Override
  public Optional<Path> companionOf(Path log) {
    return OpenCodeTree.lastMessage(log);
  }

  @Override
  public ReadResult read(LogReading reading) throws IOException {
    return ForeignDatabase.isNamedLikeOne(reading.path())
        ? reading.database(OpenCodeDatabase::new)
        : reading.whole(turns -> OpenCodeTree.read(reading.path(), turns));
  }
}
