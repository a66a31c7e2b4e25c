package dev.recollect.component.agent.opencode;

import static java.util.Objects.requireNonNull;

import dev.recollect.component.transcript.ConversationStore;
import dev.recollect.component.transcript.ForeignDatabase;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.TurnCollector;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads OpenCode's SQLite store. After the move to 2.x the older tables may remain, with their rows
 * copied under the same ids, so the two are merged. The file holds credentials too: only the tables
 * named here are ever queried.
 */
public final class OpenCodeDatabase implements ConversationStore {
  private static final String OLD_MESSAGES = "message";
  private static final String PARTS = "part";
  private static final String NEW_MESSAGES = "session_message";

  private record Session(String parent, String directory, String title) {}

  private final ForeignDatabase database;
  private final Map<String, Session> sessions = new LinkedHashMap<>();
  private final Set<String> tables = new HashSet<>();

  public OpenCodeDatabase(ForeignDatabase database) {
    this.database = database;
  }

  @Override
  public Map<String, String> versions() throws IOException {
    Map<String, String> versions = new LinkedHashMap<>();
    for (String table : List.of("session", "session_v2")) {
      if (database.has(table)) {
        String query =
            "SELECT id, parent_id, directory, title FROM " + table + " ORDER BY time_created";
        for (List<String> row : database.rows(query)) {
          sessions.put(row.get(0), new Session(row.get(1), row.get(2), row.get(3)));
          versions.put(row.get(0), String.join("\n", row));
        }
      }
    }
    for (String table : List.of(OLD_MESSAGES, PARTS, NEW_MESSAGES)) {
      if (database.has(table)) {
        tables.add(table);
        String query =
            "SELECT session_id, count(*), max(time_updated) FROM " + table + " GROUP BY session_id";
        for (List<String> row : database.rows(query)) {
          versions.computeIfPresent(row.getFirst(), (_, version) -> version + row);
        }
      }
    }
    return versions;
  }

  @Override
  public void read(String id, TurnCollector turns) throws IOException {
    Session session = requireNonNull(sessions.get(id));
    OpenCodeMessages messages =
        new OpenCodeMessages(turns, id, session.parent(), session.directory(), session.title());
    List<List<String>> newer =
        tables.contains(NEW_MESSAGES)
            ? database.rows(
                "SELECT id, type FROM session_message WHERE session_id = ? ORDER BY seq", id)
            : List.of();

    Set<String> read = new HashSet<>();
    if (tables.contains(OLD_MESSAGES) && tables.contains(PARTS)) {
      String query = "SELECT id FROM message WHERE session_id = ? ORDER BY time_created, id";
      Map<String, String> roles = new HashMap<>();
      newer.forEach(row -> roles.put(row.get(0), row.get(1)));
      for (List<String> row : database.rows(query, id)) {
        String message = row.getFirst();
        read.add(message);
        if (roles.containsKey(message)) {
          readNewer(message, requireNonNull(roles.get(message)), messages);
        } else {
          readOlder(message, messages);
        }
      }
    }
    for (List<String> row : newer) {
      if (!read.contains(row.get(0))) {
        readNewer(row.get(0), row.get(1), messages);
      }
    }
  }

  private void readOlder(String id, OpenCodeMessages messages) throws IOException {
    RecordValue message = parse(database.text("SELECT data FROM message WHERE id = ?", id));
    List<RecordValue> parts =
        database.rows("SELECT data FROM part WHERE message_id = ? ORDER BY id", id).stream()
            .map(row -> parse(row.getFirst()))
            .toList();
    messages.accept(id, message.text("role"), message, parts);
  }

  private void readNewer(String id, String role, OpenCodeMessages messages) throws IOException {
    RecordValue message = parse(database.text("SELECT data FROM session_message WHERE id = ?", id));
    messages.accept(id, role, message, message.get("content").items());
  }

  private static RecordValue parse(String json) {
    return OpenCodeMessages.PARSER.parse(json);
  }
}
