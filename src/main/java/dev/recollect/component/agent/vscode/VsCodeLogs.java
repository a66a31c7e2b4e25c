package dev.recollect.component.agent.vscode;

import dev.recollect.base.config.Environment;
import dev.recollect.base.util.Texts;
import dev.recollect.component.agent.spi.EditorFolders;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.ReadResult;
import dev.recollect.component.transcript.RecordParser;
import dev.recollect.component.transcript.RecordValue;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file for each chat, among what the editor keeps for the chat's workspace. */
final class VsCodeLogs implements LogFormat {
  private static final String WORKSPACES = "workspaceStorage";
  private static final String CHATS = "chatSessions";
  private static final String WITHOUT_WORKSPACE = "globalStorage/emptyWindowChatSessions";
  private static final RecordParser PARSER = new RecordParser("folder workspace");

  @Override
  public List<Path> defaultFolders(Environment environment) {
    return EditorFolders.ofVsCodeAnd(environment).stream()
        .flatMap(user -> Stream.of(user.resolve(WORKSPACES), user.resolve(WITHOUT_WORKSPACE)))
        .toList();
  }

  @Override
  public List<Path> foldersIn(Path named) {
    return LogFormat.foldersIn(named, "User", WORKSPACES, WITHOUT_WORKSPACE);
  }

  @Override
  public int depth(Path root) {
    return 2;
  }

  /** Extensions keep much else beside the chats. */
  @Override
  public boolean mayHoldLogs(Path root, Path folder) {
    return root.equals(folder.getParent()) || folder.endsWith(CHATS);
  }

  @Override
  public boolean isLog(Path root, Path file) {
    Path folder = file.resolveSibling("");
    return LogNames.isJson(file) && (folder.endsWith(CHATS) || folder.endsWith(WITHOUT_WORKSPACE));
  }

  @Override
  public ReadResult read(LogReading reading) throws IOException {
    Path log = reading.path();
    return reading.journal(
        VsCodeJournal::new,
        journal ->
            VsCodeChat.read(journal.chat(), LogNames.stem(log), folderOf(log), journal.turns()));
  }

  /** A workspace of several folders is known by the folder of its file. */
  private static @Nullable String folderOf(Path log) {
    RecordValue workspace = PARSER.parse(log.resolveSibling("").resolveSibling("workspace.json"));
    String file = workspace.text("workspace");
    String address =
        file.endsWith(".code-workspace")
            ? file.replaceFirst("/[^/]*$", "")
            : workspace.text("folder");
    try {
      String path = new URI(address).getPath();
      return Texts.isGiven(path) ? VsCodeChat.localPath(path) : null;
    } catch (URISyntaxException _) {
      return null;
    }
  }
}
