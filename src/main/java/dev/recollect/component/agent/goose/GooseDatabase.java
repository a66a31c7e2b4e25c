package dev.recollect.component.agent.goose;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.model.Turn;
import dev.recollect.component.transcript.ConversationStore;
import dev.recollect.component.transcript.ForeignDatabase;
import dev.recollect.component.transcript.TurnCollector;
import dev.recollect.component.transcript.TurnContext;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads Goose's tables of sessions and messages, which have gained columns over time. */
final class GooseDatabase implements ConversationStore {
  private static final Set<String> UNNAMED = Set.of("CLI Session", "New Chat", "New session");

  private record Session(String title, String folder, String kind, String parent) {}

  private final ForeignDatabase database;
  private final Map<String, Session> sessions = new HashMap<>();
  private String messagesQuery = "";

  GooseDatabase(ForeignDatabase database) {
    this.database = database;
  }

  @Override
  public Map<String, String> versions() throws IOException {
    Map<String, String> versions = new LinkedHashMap<>();
    if (!database.has("sessions") || !database.has("messages")) {
      return versions;
    }
    messagesQuery =
        "SELECT %s FROM messages WHERE session_id = ? ORDER BY id"
            .formatted(
                columns(
                    "messages",
                    "message_id",
                    "role",
                    "created_timestamp",
                    "content_json",
                    "metadata_json"));
    String query =
        "SELECT %s FROM sessions ORDER BY created_at"
            .formatted(
                columns(
                    "sessions",
                    "id",
                    "name",
                    "description",
                    "working_dir",
                    "session_type",
                    "parent_session_id",
                    "updated_at"));
    for (List<String> row : database.rows(query)) {
      String title = row.get(1).isEmpty() ? row.get(2) : row.get(1);
      sessions.put(row.getFirst(), new Session(title, row.get(3), row.get(4), row.get(5)));
      versions.put(row.getFirst(), String.join("\n", row));
    }
    for (List<String> row :
        database.rows("SELECT session_id, count(*), max(id) FROM messages GROUP BY session_id")) {
      versions.computeIfPresent(row.getFirst(), (_, version) -> version + row);
    }
    return versions;
  }

  /** For a query, with an empty text in place of each that this build does not have. */
  private String columns(String table, String... wanted) throws IOException {
    List<List<String>> present = database.rows("SELECT name FROM pragma_table_info(?)", table);
    return Stream.of(wanted)
        .map(name -> present.contains(List.of(name)) ? name : "''")
        .collect(Collectors.joining(", "));
  }

  @Override
  public void read(String id, TurnCollector turns) throws IOException {
    Session session = requireNonNull(sessions.get(id));
    Turn.Place place =
        new Turn.Place(session.folder().isBlank() ? null : session.folder(), null, null, null);
    TurnContext turnContext =
        session.kind().equals("sub_agent")
            ? new TurnContext(session.parent().isEmpty() ? id : session.parent(), id, place)
            : new TurnContext(id, null, place);
    if (!turnContext.isSubagent() && !UNNAMED.contains(session.title())) {
      turns.title(id, session.title());
    }
    GooseMessages messages = new GooseMessages(turns, turnContext);
    for (List<String> row : database.rows(messagesQuery, id)) {
      turns.nextRecord();
      turns.at(GooseMessages.PARSER.parse(row.get(2)));
      messages.accept(
          row.get(0),
          row.get(1),
          GooseMessages.PARSER.parse(row.get(3)),
          GooseMessages.PARSER.parse(row.get(4)));
    }
  }
}
