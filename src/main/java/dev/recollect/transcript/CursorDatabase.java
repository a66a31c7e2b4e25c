package dev.recollect.transcript;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.model.Step.Status;
import dev.recollect.model.Turn;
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
  private final Database database;
  private final Map<String, Value> oldChats = new HashMap<>();
  private @Nullable Map<String, String> folders;

  CursorDatabase(Path file, Database database) {
    this.file = file;
    this.database = database;
  }

  static boolean holds(Path userFolder, String id) {
    Path file = userFolder.resolve("globalStorage").resolve(NAME);
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (Database database = Database.open(file)) {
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
    for (Value tab : item(database, OLD_CHATS).get("tabs").items()) {
      oldChats.put(tab.text("tabId"), tab);
      versions.putIfAbsent(
          tab.text("tabId"),
          tab.get("lastSendTime").id() + ":" + tab.get("bubbles").items().size());
    }
    return versions;
  }

  @Override
  public void read(String id, Turns turns) throws IOException {
    Value chat = oldChats.containsKey(id) ? oldChats.get(id) : value(COMPOSER + id);
    if (!chat.isObject()) {
      turns.skip(LogReading.INVALID);
      return;
    }
    Speaker speaker = new Speaker(id, null, new Turn.Place(folderOf(id, chat), null, null, null));
    turns.at(chat.get("createdAt").or(chat.get("lastSendTime")));
    turns.title(id, chat.get("name").or(chat.get("chatTitle")).text());
    List<Value> headers = chat.get("fullConversationHeadersOnly").items();
    for (Value header : headers) {
      message(value("bubbleId:" + id + ":" + header.text("bubbleId")), speaker, turns);
    }
    if (headers.isEmpty()) {
      chat.get("conversation")
          .or(chat.get("bubbles"))
          .items()
          .forEach(message -> message(message, speaker, turns));
    }
  }

  private static void message(Value message, Speaker speaker, Turns turns) {
    turns.nextRecord();
    turns.at(message.get("createdAt").or(message.get("timingInfo").get("clientStartTime")));
    String text =
        Injected.withoutRecalled(
            requireNonNullElse(message.textOrNull("text"), message.text("rawText")));
    switch (message.get("type").id()) {
      case "1", "user" -> {
        if (!text.isBlank()) {
          turns.open("", speaker).ask(text.strip());
        }
      }
      case "2", "ai" -> {
        Draft draft = turns.current("", speaker);
        draft.say(text);
        if (message.get("toolFormerData").get("name").exists()) {
          tool(draft.tools(), message.get("toolFormerData"));
        }
      }
      default -> turns.skip(message.exists() ? "message without a known type" : "missing message");
    }
  }

  private static void tool(ToolCalls tools, Value call) {
    String id = tools.newId();
    Value raw = embedded(call.get("rawArgs"));
    Value arguments = raw.isObject() && raw.keys().isEmpty() ? Value.MISSING : raw;
    CursorTools.start(tools, id, call.text("name"), arguments.or(embedded(call.get("params"))));
    Value result = embedded(call.get("result"));
    if (result.get("rejected").isTrue() || call.text("userDecision").equals("rejected")) {
      return;
    }
    if (call.text("status").equals("error")) {
      Value error = embedded(call.get("error"));
      Value message = error.get("clientVisibleErrorMessage").or(error).or(result);
      tools.finish(id, Status.FAILED, null, message::text);
    } else if (call.text("status").equals("completed")) {
      Integer exitCode = result.get("exitCodeV2").or(result.get("exitCode")).integer();
      Status status = tools.isCommand(id) ? ToolCalls.statusOf(exitCode) : Status.PASSED;
      tools.finish(id, status, exitCode, result.get("output")::text);
    }
  }

  private static Value embedded(Value value) {
    return value.text().isEmpty() && !value.isObject()
        ? Value.MISSING
        : PARSER.parse(value.text()).or(value);
  }

  private Value value(String key) throws IOException {
    return PARSER.parse(database.text("SELECT value FROM cursorDiskKV WHERE key = ?", key));
  }

  private static Value item(Database database, String key) throws IOException {
    return database.has("ItemTable")
        ? PARSER.parse(database.text("SELECT value FROM ItemTable WHERE key = ?", key))
        : Value.MISSING;
  }

  private @Nullable String folderOf(String id, Value chat) {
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

  private static List<Value> conversationsIn(Path file) {
    try (Database workspace = Database.open(file)) {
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
