package dev.recollect.component.agent.cursor;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn;
import dev.recollect.component.transcript.ConversationStore;
import dev.recollect.component.transcript.ForeignDatabase;
import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.LogFinder;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.RecordParser;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.ToolCalls;
import dev.recollect.component.transcript.TurnBuilder;
import dev.recollect.component.transcript.TurnCollector;
import dev.recollect.component.transcript.TurnContext;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the Cursor editor's {@code state.vscdb}: the global one, with a row for each conversation
 * and each message, and a workspace's, where the oldest chats are one JSON value.
 */
final class CursorDatabase implements ConversationStore {
  static final String NAME = "state.vscdb";

  private static final RecordParser PARSER =
      new RecordParser(
          """
          name createdAt fullConversationHeadersOnly conversation bubbleId type text rawText
          timingInfo clientStartTime toolFormerData params rawArgs result status error output
          exitCode exitCodeV2 rejected userDecision clientVisibleErrorMessage workspaceIdentifier uri
          fsPath folder allComposers composerId tabs tabId chatTitle lastSendTime bubbles
          """
              + CursorTools.ARGUMENTS);

  private static final String TABLE = "cursorDiskKV";
  private static final String COMPOSER = "composerData:";
  private static final String OLD_CHATS = "workbench.panel.aichat.view.aichat.chatdata";

  private final Path file;
  private final ForeignDatabase database;
  private final Map<String, RecordValue> oldChats = new HashMap<>();
  private @Nullable Map<String, String> folders;

  CursorDatabase(Path file, ForeignDatabase database) {
    this.file = file;
    this.database = database;
  }

  static boolean holds(Path userFolder, String id) {
    Path file = userFolder.resolve("globalStorage").resolve(NAME);
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (ForeignDatabase database = ForeignDatabase.open(file)) {
      String query = "SELECT key FROM cursorDiskKV WHERE key > ? AND key < ? LIMIT 1";
      return !database.rows(query, "bubbleId:" + id + ":", "bubbleId:" + id + ";").isEmpty();
    } catch (IOException _) {
      return false;
    }
  }

  @Override
  public Map<String, String> versions() throws IOException {
    Map<String, String> versions = new LinkedHashMap<>();
    if (database.has(TABLE)) {
      // Cursor replaces a row to change it, which gives the row a new number.
      String query =
          """
          SELECT substr(c.key, 14), c.rowid || ':' || octet_length(c.value) || ':' ||
            (SELECT count(*) || ':' || total(b.rowid) || ':' || total(octet_length(b.value))
             FROM cursorDiskKV b WHERE b.key > 'bubbleId:' || substr(c.key, 14) || ':'
               AND b.key < 'bubbleId:' || substr(c.key, 14) || ';')
          FROM cursorDiskKV c
          WHERE c.key > 'composerData:' AND c.key < 'composerData;' AND c.value IS NOT NULL
          """;
      database.rows(query).forEach(row -> versions.put(row.get(0), row.get(1)));
    }
    for (RecordValue tab : item(database, OLD_CHATS).get("tabs").items()) {
      oldChats.put(tab.text("tabId"), tab);
      versions.putIfAbsent(
          tab.text("tabId"),
          tab.get("lastSendTime").id() + ":" + tab.get("bubbles").items().size());
    }
    return versions;
  }

  @Override
  public void read(String id, TurnCollector turns) throws IOException {
    RecordValue chat = oldChats.containsKey(id) ? oldChats.get(id) : value(COMPOSER + id);
    if (!chat.isObject()) {
      turns.skip(LogReading.INVALID);
      return;
    }
    TurnContext turnContext =
        new TurnContext(id, null, new Turn.Place(folderOf(id, chat), null, null, null));
    turns.at(chat.get("createdAt").or(chat.get("lastSendTime")));
    turns.title(id, chat.get("name").or(chat.get("chatTitle")).text());
    List<RecordValue> headers = chat.get("fullConversationHeadersOnly").items();
    for (RecordValue header : headers) {
      message(value("bubbleId:" + id + ":" + header.text("bubbleId")), turnContext, turns);
    }
    if (headers.isEmpty()) {
      chat.get("conversation")
          .or(chat.get("bubbles"))
          .items()
          .forEach(message -> message(message, turnContext, turns));
    }
  }

  private static void message(RecordValue message, TurnContext turnContext, TurnCollector turns) {
    turns.nextRecord();
    turns.at(message.get("createdAt").or(message.get("timingInfo").get("clientStartTime")));
    String text =
        InjectedText.withoutRecalled(
            requireNonNullElse(message.textOrNull("text"), message.text("rawText")));
    switch (message.get("type").id()) {
      case "1", "user" -> {
        if (!text.isBlank()) {
          turns.open("", turnContext).ask(text.strip());
        }
      }
      case "2", "ai" -> {
        TurnBuilder draft = turns.current("", turnContext);
        draft.say(text);
        if (message.get("toolFormerData").get("name").exists()) {
          tool(draft.tools(), message.get("toolFormerData"));
        }
      }
      default -> turns.skip(message.exists() ? "message without a known type" : "missing message");
    }
  }

  private static void tool(ToolCalls tools, RecordValue call) {
    String id = tools.newId();
    RecordValue raw = embedded(call.get("rawArgs"));
    RecordValue arguments = raw.isObject() && raw.keys().isEmpty() ? RecordValue.MISSING : raw;
    CursorTools.start(tools, id, call.text("name"), arguments.or(embedded(call.get("params"))));
    RecordValue result = embedded(call.get("result"));
    if (result.get("rejected").isTrue() || call.text("userDecision").equals("rejected")) {
      return;
    }
    if (call.text("status").equals("error")) {
      RecordValue error = embedded(call.get("error"));
      RecordValue message = error.get("clientVisibleErrorMessage").or(error).or(result);
      tools.finish(id, Status.FAILED, null, message::text);
    } else if (call.text("status").equals("completed")) {
      Integer exitCode = result.get("exitCodeV2").or(result.get("exitCode")).integer();
      Status status = tools.isCommand(id) ? ToolCalls.statusOf(exitCode) : Status.PASSED;
      tools.finish(id, status, exitCode, result.get("output")::text);
    }
  }

  private static RecordValue embedded(RecordValue value) {
    return value.text().isEmpty() && !value.isObject()
        ? RecordValue.MISSING
        : PARSER.parse(value.text()).or(value);
  }

  private RecordValue value(String key) throws IOException {
    return PARSER.parse(database.text("SELECT value FROM cursorDiskKV WHERE key = ?", key));
  }

  private static RecordValue item(ForeignDatabase database, String key) throws IOException {
    return database.has("ItemTable")
        ? PARSER.parse(database.text("SELECT value FROM ItemTable WHERE key = ?", key))
        : RecordValue.MISSING;
  }

  private @Nullable String folderOf(String id, RecordValue chat) {
    if (oldChats.containsKey(id)) {
      return workspaceFolder(file);
    }
    String named = chat.get("workspaceIdentifier").get("uri").textOrNull("fsPath");
    if (named != null) {
      return named;
    }
    if (folders == null) {
      folders = foldersByConversation();
    }
    return folders.get(id);
  }

  /** Before conversations named their workspace, each workspace listed its conversations. */
  private Map<String, String> foldersByConversation() {
    Map<String, String> found = new HashMap<>();
    Path workspaces = file.resolveSibling("").resolveSibling("workspaceStorage");
    for (Path workspace : LogFinder.children(workspaces)) {
      String folder = workspaceFolder(workspace.resolve(NAME));
      if (folder != null) {
        conversationsIn(workspace.resolve(NAME))
            .forEach(chat -> found.put(chat.text("composerId"), folder));
      }
    }
    return found;
  }

  private static List<RecordValue> conversationsIn(Path file) {
    try (ForeignDatabase workspace = ForeignDatabase.open(file)) {
      return item(workspace, "composer.composerData").get("allComposers").items();
    } catch (IOException _) {
      return List.of();
    }
  }

  private static @Nullable String workspaceFolder(Path database) {
    String address = PARSER.parse(database.resolveSibling("workspace.json")).text("folder");
    try {
      return address.isEmpty() ? null : URI.create(address).getPath();
    } catch (IllegalArgumentException _) {
      return null;
    }
  }
}
