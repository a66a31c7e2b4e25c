package dev.recollect.component.agent.cline;

import dev.recollect.base.config.Environment;
import dev.recollect.component.agent.spi.EditorFolders;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.ReadResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** An editor extension's folder for each task, which holds the messages that its model was sent. */
public class TaskLogs implements LogFormat {
  private final String extension;

  /** Takes the id under which editors keep the extension's files. */
  public TaskLogs(String extension) {
    this.extension = extension;
  }

  /** The extension's own folder in each editor, whether or not it exists. */
  public final List<Path> storageFolders(Environment environment) {
    return EditorFolders.ofVsCodeAnd(environment, "Cursor", "Windsurf").stream()
        .map(this::storageIn)
        .toList();
  }

  public final Path storageIn(Path userFolder) {
    return userFolder.resolve("globalStorage").resolve(extension);
  }

  @Override
  public List<Path> defaultFolders(Environment environment) {
    return storageFolders(environment).stream().map(folder -> folder.resolve("tasks")).toList();
  }

  @Override
  public List<Path> foldersIn(Path named) {
    return LogFormat.foldersIn(named, "globalStorage/" + extension, "tasks");
  }

  /** A task's folder may hold a whole repository of checkpoints. */
  @Override
  public int depth(Path root) {
    return 1;
  }

  @Override
  public boolean mayHoldLogs(Path root, Path folder) {
    return root.relativize(folder).getNameCount() <= depth(root);
  }

  @Override
  public boolean isLog(Path root, Path file) {
    return LogNames.inLowerCase(file).equals("api_conversation_history.json");
  }

  @Override
  public ReadResult read(LogReading reading) throws IOException {
    return reading.records(turns -> new ClineReader(ClineConversation.of(reading.path()), turns));
  }
}
