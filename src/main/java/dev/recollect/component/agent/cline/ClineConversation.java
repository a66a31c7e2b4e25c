package dev.recollect.component.agent.cline;

import dev.recollect.base.model.Turn;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.RecordParser;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.TurnContext;
import java.nio.file.Path;

/**
 * What a log's place, and the small files beside it, say of its conversation.
 *
 * @param isSession whether the log is a session's, and not a task's of an earlier build
 * @param start for messages that have no time
 */
record ClineConversation(
    TurnContext turnContext, boolean isSession, String title, RecordValue start) {
  private static final String SESSION_ENDING = ".messages.json";
  private static final RecordParser PARSER =
      new RecordParser(
          "id cwd metadata git branch title started_at workspace rootTaskId cwdOnTaskInitialization");

  static boolean isSession(Path log) {
    return LogNames.inLowerCase(log).endsWith(SESSION_ENDING);
  }

  static ClineConversation of(Path log) {
    String id = LogNames.of(log.resolveSibling(""));
    return isSession(log) ? ofSession(log, id) : ofTask(log, id);
  }

  /** A subagent's messages lie in its conversation's folder, under another name. */
  private static ClineConversation ofSession(Path log, String id) {
    String name = LogNames.of(log);
    String owner = name.substring(0, name.length() - SESSION_ENDING.length());
    RecordValue manifest = PARSER.parse(log.resolveSibling(id + ".json"));
    RecordValue details = manifest.get("metadata");
    Turn.Place place =
        new Turn.Place(
            manifest.textOrNull("cwd"), details.get("git").textOrNull("branch"), null, null);
    return new ClineConversation(
        new TurnContext(id, owner.equals(id) ? null : owner, place),
        true,
        details.text("title"),
        manifest.get("started_at"));
  }

  /** Roo Code describes a task in its folder. Cline lists them all, and names each by its start. */
  private static ClineConversation ofTask(Path log, String id) {
    RecordValue task = PARSER.parse(log.resolveSibling("history_item.json"));
    if (!task.exists()) {
      task =
          PARSER.parse(log.resolveSibling("../../state/taskHistory.json")).items().stream()
              .filter(one -> one.text("id").equals(id))
              .findFirst()
              .orElse(RecordValue.MISSING);
    }
    String folder = task.get("workspace").or(task.get("cwdOnTaskInitialization")).text();
    Turn.Place place = new Turn.Place(folder.isBlank() ? null : folder, null, null, null);
    String root = task.text("rootTaskId");
    return new ClineConversation(
        root.isEmpty() || root.equals(id)
            ? new TurnContext(id, null, place)
            : new TurnContext(root, id, place),
        false,
        "",
        PARSER.parse(id));
  }
}
