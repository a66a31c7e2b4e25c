package dev.recollect.component.agent.kilo;

import dev.recollect.base.config.Environment;
import dev.recollect.component.agent.cline.TaskLogs;
import dev.recollect.component.agent.opencode.OpenCodeDatabase;
import dev.recollect.component.transcript.ForeignDatabase;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.ReadResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A database like OpenCode's, and the tasks of earlier builds, which are like Cline's. */
final class KiloLogs extends TaskLogs {

  KiloLogs() {
    super("kilocode.kilo-code");
  }

  @Override
  public List<Path> defaultFolders(Environment environment) {
    Path data =
        environment.path("XDG_DATA_HOME").orElse(environment.userHome().resolve(".local/share"));
    return Stream.concat(
            Stream.of(data.resolve("kilo")), super.defaultFolders(environment).stream())
        .toList();
  }

  @Override
  public List<Path> foldersIn(Path named) {
    return Files.isDirectory(named.resolve(".local/share/kilo"))
        ? List.of(named.resolve(".local/share/kilo"))
        : super.foldersIn(named);
  }

  @Override
  public int depth(Path root) {
    return root.endsWith("kilo") ? 0 : super.depth(root);
  }

  @Override
  public boolean isLog(Path root, Path file) {
    String name = LogNames.inLowerCase(file);
    return (name.startsWith("kilo") && name.endsWith(".db")) || super.isLog(root, file);
  }

  @Override
  public ReadResult read(LogReading reading) throws IOException {
    return ForeignDatabase.isNamedLikeOne(reading.path())
        ? reading.database(OpenCodeDatabase::new)
        : super.read(reading);
  }
}
