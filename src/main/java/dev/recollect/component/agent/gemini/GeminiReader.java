package dev.recollect.component.agent.gemini;

import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.LogReader;
import dev.recollect.component.transcript.RecordParser;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.Timestamps;
import dev.recollect.component.transcript.TurnBuilder;
import dev.recollect.component.transcript.TurnCollector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads Gemini CLI's chats. The journal logs a message again each time it grows, and now and then
 * the whole history, partly under new ids. Rewound turns are kept: they did happen.
 */
final class GeminiReader implements LogReader {
  private static final RecordParser PARSER =
      new RecordParser(
          """
          sessionId projectHash kind startTime summary $set $rewindTo $patch messages id timestamp type
          content displayContent text thought toolCalls name args command file_path old_string
          new_string status result functionResponse response output error resultDisplay fileDiff
          """);
  private static final List<String> NOT_TYPED =
      List.of("<session_context>", "<environment_context>", "System: Please continue.");
  private static final String SHELL_ESCAPE = "I ran the following shell command:";
  private static final String REFERENCED_FILES = "--- Content from referenced files ---";

  /** A command of the client, such as {@code /help}, as opposed to a prompt opening with a path. */
  private static final Pattern CLIENT_COMMAND = Pattern.compile("/[\\w:-]*(\\s|$)|\\?");

  private static final int COPYING_MILLIS = 1000;
  private static final int HEADER_SLOT = 0;
  private static final int WORKSPACE_SLOT = 1;

  private final GeminiProject project;
  private final TurnCollector turns;

  /** Hashes of the message ids and inputs met so far. */
  private final Set<Long> seen = new HashSet<>();

  private String openId = "";
  private long compactedAt = Timestamps.UNKNOWN;

  GeminiReader(GeminiProject project, TurnCollector turns) {
    this.project = project;
    this.turns = turns;
  }

  @Override
  public RecordParser parser() {
    return PARSER;
  }

  @Override
  public void recall(RecordValue record) {
    project.header(record);
    for (RecordValue message : record.get("$set").get("messages").or(record).items()) {
      project.sessionContext(message.get("content").joinedText());
    }
  }

  @Override
  public void accept(RecordValue record) {
    RecordValue fields = record.get("$set").or(record.get(DOCUMENT_FIELD));
    if (record.get("type").exists()) {
      if (!isCopyAfterCompaction(record)) {
        message(record);
      }
    } else if (record.get("sessionId").exists()) {
      project.header(record);
      turns.remember(HEADER_SLOT);
      metadata(record);
    } else if (fields.exists()) {
      if (record.get(DOCUMENT_FIELD).exists()) {
        project.header(fields);
      }
      metadata(fields);
    } else if (record.get("$patch").exists()) {
      compactedAt = Timestamps.UNKNOWN;
    } else if (!record.get("$rewindTo").exists()) {
      turns.skipUnknown("");
    }
  }

  private void metadata(RecordValue fields) {
    if (turns.time() == Timestamps.UNKNOWN) {
      turns.at(fields.get("startTime"));
    }
    history(fields.get("messages").items());
    if (fields.get("summary").exists() && !project.turnContext().isSubagent()) {
      turns.title(project.turnContext().session(), fields.text("summary"));
    }
  }

  /** Takes from a copy of the history only the turns that no earlier record held. */
  private void history(List<RecordValue> messages) {
    List<RecordValue> unseen = new ArrayList<>();
    boolean inUnseenTurn = false;
    for (RecordValue message : messages) {
      String input = message.text("type").equals("user") ? input(message.get("content")) : "";
      if (!input.isEmpty()) {
        if (!turns.requireBeginning()) {
          return;
        }
        inUnseenTurn = !wasSeen(message.get("id").id()) && !wasSeen(input);
      }
      if (inUnseenTurn) {
        unseen.add(message);
      }
    }
    unseen.forEach(this::message);
  }

  private void message(RecordValue message) {
    String id = message.get("id").id();
    if (isLateCopy(id, message)) {
      return;
    }
    turns.at(message.get("timestamp"));
    seen.add(Hashes.of(id));
    switch (message.text("type")) {
      case "user" -> user(id, message);
      case "gemini" -> reply(id, message);
      case "error" ->
          turns
              .current(id, project.turnContext())
              .tools()
              .fail(id, "api", message.get("content").joinedText());
      case "info", "warning" -> {}
      default -> turns.skipUnknown(message.text("type"));
    }
  }

  /**
   * A compaction appends, in one go, its summary, a canned reply and the turns that it keeps, under
   * new ids. A patch that removes the old ones ends it.
   */
  private boolean isCopyAfterCompaction(RecordValue message) {
    long time = Timestamps.of(message.get("timestamp"));
    if (message.text("type").equals("user")
        && isSummary(message.get("content").joinedText().strip())) {
      compactedAt = time;
      return false;
    }
    return compactedAt != Timestamps.UNKNOWN && Math.abs(time - compactedAt) < COPYING_MILLIS;
  }

  private static boolean isSummary(String text) {
    return text.startsWith("<") && text.contains("<state_snapshot>");
  }

  /** Whether this repeats a message of a turn that has closed. */
  private boolean isLateCopy(String id, RecordValue message) {
    TurnBuilder open = turns.peek();
    long time = Timestamps.of(message.get("timestamp"));
    return open != null
        && time != Timestamps.UNKNOWN
        && time < open.start()
        && (!turns.requireBeginning() || wasSeen(id));
  }

  private boolean wasSeen(String idOrInput) {
    return !idOrInput.isEmpty() && seen.contains(Hashes.of(idOrInput));
  }

  private void user(String id, RecordValue message) {
    String sent = input(message.get("content"));
    String shown = input(message.get("displayContent"));
    String text = shown.isEmpty() ? sent : shown;
    if (text.isEmpty() || (!id.isEmpty() && id.equals(openId))) {
      return;
    }
    seen.add(Hashes.of(sent));
    openId = id;
    TurnBuilder draft = turns.open(id, project.turnContext());
    if (text.startsWith(SHELL_ESCAPE)) {
      GeminiTools.ranByUser(draft.tools(), text);
    } else {
      draft.ask(text);
      if (CLIENT_COMMAND.matcher(text).lookingAt()) {
        draft.doubt();
      }
    }
  }

  /** What the user gave in a message, which is nothing if the client wrote it. */
  private String input(RecordValue content) {
    String text = content.joinedText().strip();
    if (Texts.startsWithAny(text, NOT_TYPED)) {
      if (project.sessionContext(text)) {
        turns.remember(WORKSPACE_SLOT);
      }
      return "";
    }
    if (isSummary(text)) {
      Optional.ofNullable(turns.peek()).ifPresent(TurnBuilder::markCompacted);
      return "";
    }
    if (content.items().stream().anyMatch(part -> part.get("functionResponse").exists())) {
      return "";
    }
    int files = text.indexOf(REFERENCED_FILES);
    String typed = files < 0 ? text : text.substring(0, files);
    return InjectedText.withoutRecalled(InjectedText.without(typed, "hook_context")).strip();
  }

  private void reply(String id, RecordValue message) {
    TurnBuilder draft = turns.current(id, project.turnContext());
    String text = String.join("", message.get("displayContent").or(message.get("content")).texts());
    if (id.isEmpty()) {
      draft.say(text);
    } else {
      draft.say(id, text);
    }
    for (RecordValue call : message.get("toolCalls").items()) {
      GeminiTools.record(draft.tools(), call);
      turns.at(call.get("timestamp"));
      draft.touch(turns.time());
    }
  }
}
