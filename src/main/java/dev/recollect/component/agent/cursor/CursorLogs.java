package dev.recollect.component.agent.cursor;

import dev.recollect.base.config.Environment;
import dev.recollect.base.util.TextFiles;
import dev.recollect.component.agent.spi.EditorFolders;
import dev.recollect.component.transcript.ForeignDatabase;
import dev.recollect.component.transcript.LineSplitter;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.ReadResult;
import dev.recollect.component.transcript.TurnCollector;
import dev.recollect.component.transcript.TurnContext;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Transcripts below Cursor's own folder, and the editor's databases. */
final class CursorLogs implements LogFormat {

  static final String EDITOR = "Cursor";

  private static final Set<String> EXTRAS = Set.of("agent-tools", "terminals", "mcps");

  @Override
  public List<Path> defaultFolders(Environment environment) {
    return Stream.concat(
            Stream.of(CursorAgent.folder(environment).resolve("projects")),
            EditorFolders.all(environment, EDITOR).stream().flatMap(CursorLogs::storageIn))
        .toList();
  }

  @Override
  public List<Path> foldersIn(Path named) {
    return Files.isDirectory(named.resolve("globalStorage"))
        ? storageIn(named).toList()
        : LogFormat.foldersIn(named, ".cursor", "projects");
  }

  /** The editor keeps much else in its storage. */
  @Override
  public int depth(Path root) {
    if (root.endsWith("globalStorage")) {
      return 0;
    }
    return root.endsWith("workspaceStorage") ? 1 : Integer.MAX_VALUE;
  }

  @Override
  public boolean mayHoldLogs(Path root, Path folder) {
    return !EXTRAS.contains(LogNames.of(folder))
        && root.relativize(folder).getNameCount() <= depth(root);
  }

  @Override
  public boolean isLog(Path root, Path file) {
    return LogNames.inLowerCase(file).equals(CursorDatabase.NAME)
        || ((LogNames.isJsonLines(file) || isText(file))
            && CursorProject.folderOf(file).isPresent());
  }

  @Override
  public ReadResult read(LogReading reading) throws IOException {
    Path log = reading.path();
    if (ForeignDatabase.isNamedLikeOne(log)) {
      return reading.database(database -> new CursorDatabase(log, database));
    }
    if (CursorProject.isInDatabase(log)) {
      return reading.nothing();
    }
    TurnContext context = CursorProject.turnContext(log, reading.context());
    return isText(log)
        ? reading.whole(turns -> readText(log, context, turns))
        : reading.records(turns -> new CursorReader(context, turns));
  }

  private static void readText(Path log, TurnContext context, TurnCollector turns)
      throws IOException {
    if (Files.size(log) > LineSplitter.MAX_BYTES) {
      turns.skip("text transcript over " + (LineSplitter.MAX_BYTES >> 20) + " MB");
      return;
    }
    try (BufferedReader lines = TextFiles.open(log)) {
      new CursorReader(context, turns).acceptText(lines);
    }
  }

  private static boolean isText(Path file) {
    return LogNames.inLowerCase(file).endsWith(".txt");
  }

  private static Stream<Path> storageIn(Path user) {
    return Stream.of(user.resolve("globalStorage"), user.resolve("workspaceStorage"));
  }
}
