package dev.recollect.component.transcript;

import static dev.recollect.component.transcript.Logs.json;
import static dev.recollect.component.transcript.Logs.lines;
import static dev.recollect.component.transcript.Logs.uuid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn;
import dev.recollect.component.agent.LogRoots;
import dev.recollect.component.agent.Transcripts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Copilot CLI, Cursor and OpenCode. */
final class MoreAgentsTest {
  @TempDir Path home;

  private static String event(String id, String type, Map<String, ?> data) {
    return json(
        Map.of("type", type, "id", uuid(id), "timestamp", "2026-02-01T10:00:00Z", "data", data));
  }

  private List<LogFile> find(Agent agent) {
    return LogRoots.defaults(new Environment(Map.of("HOME", home.toString()), home)).stream()
        .filter(root -> root.agent() == agent)
        .flatMap(root -> Transcripts.find(root).logs().stream())
        .toList();
  }

  private List<Turn> readAll(Agent agent) throws IOException {
    List<Turn> turns = new ArrayList<>();
    for (LogFile file : find(agent)) {
      Transcripts.read(file, "", ReadContext.NONE, turns::add);
    }
    return turns;
  }

  private static Connection database(Path file, String... tables) throws Exception {
    Files.createDirectories(file.getParent());
    Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
    run(connection, "PRAGMA journal_mode = WAL");
    for (String table : tables) {
      run(connection, "CREATE TABLE " + table);
    }
    return connection;
  }

  private static void run(Connection connection, String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i] instanceof Map ? json(values[i]) : values[i]);
      }
      statement.execute();
    }
  }

  @Test
  void copilotKeepsFailuresSubagentsAndItsPlaceAcrossAResume() throws IOException {
    Path log =
        Logs.write(
            home.resolve(".copilot/session-state/s1/events.jsonl"),
            lines(
                event(
                    "0",
                    "session.start",
                    Map.of(
                        "sessionId",
                        "s1",
                        "context",
                        Map.of("cwd", "/w/shop", "branch", "main", "repository", "acme/shop"))),
                event(
                    "1",
                    "user.message",
                    Map.of("content", "Build it", "transformedContent", "injected")),
                event(
                    "2",
                    "tool.execution_start",
                    Map.of(
                        "toolCallId",
                        "a",
                        "toolName",
                        "bash",
                        "arguments",
                        Map.of("command", "make"))),
                event(
                    "3",
                    "tool.execution_complete",
                    Map.of(
                        "toolCallId",
                        "a",
                        "success",
                        true,
                        "result",
                        Map.of("content", "no rule\n<shellId: 0 completed with exit code 2>"))),
                "{\"agentId\":\"sub\","
                    + event("4", "user.message", Map.of("content", "Look around")).substring(1),
                event("5", "user.message", Map.of("content", "skill text", "source", "skill-x")),
                event("6", "assistant.message", Map.of("content", "It has no Makefile.")),
                event("7", "novel.kind", Map.of()),
                event("8", "user.message", Map.of("content", "Add one"))));
    Logs.Read first = Logs.read(Agent.COPILOT, log);
    assertThat(first.turns()).extracting(Turn::prompt).containsExactly("Build it", null, "Add one");
    assertThat(first.turns().get(0).steps())
        .containsExactly(new Step.Command("make", Status.FAILED, 2, "no rule"));
    assertThat(first.turns().get(0).answer()).isEqualTo("It has no Makefile.");
    assertThat(first.turns().get(1).brief()).isEqualTo("Look around");
    assertThat(first.result().skipped())
        .containsExactly(Map.entry("unknown record type 'novel.kind'", 1));

    Files.writeString(
        log,
        lines(event("9", "assistant.message", Map.of("content", "Added."))),
        StandardOpenOption.APPEND);
    Turn last = Logs.read(Agent.COPILOT, log, first.result().checkpoint()).only();
    assertThat(last).isEqualTo(readAll(Agent.COPILOT).getLast());
    assertThat(last.place())
        .isEqualTo(new Turn.Place("/w/shop", "main", "https://github.com/acme/shop", null));
  }

  private void cursorTranscript(String project, String id) throws IOException {
    Logs.write(
        home.resolve(
            ".cursor/projects/%s/agent-transcripts/%s/%s.jsonl".formatted(project, id, id)),
        lines(
            json(
                Map.of(
                    "role",
                    "user",
                    "message",
                    Map.of(
                        "content",
                        List.of(
                            Map.of(
                                "type",
                                "text",
                                "text",
                                "<user_info>x</user_info><user_query>\nAdd a port\n</user_query>"))))),
            json(
                Map.of(
                    "role",
                    "assistant",
                    "message",
                    Map.of(
                        "content",
                        List.of(
                            Map.of("type", "text", "text", "Added.\n\n[REDACTED]"),
                            Map.of(
                                "type",
                                "tool_use",
                                "name",
                                "Write",
                                "input",
                                Map.of("path", "/w/my.shop/a/b.txt", "contents", "")))))),
            "{\"type\":\"turn_ended\"}"));
  }

  @Test
  void cursorTranscriptIsUnwrappedAndPlacedByThePathsInIt() throws IOException {
    cursorTranscript("w-my-shop", "c1");
    assertThat(readAll(Agent.CURSOR))
        .singleElement()
        .satisfies(
            turn -> {
              assertThat(turn.prompt()).isEqualTo("Add a port");
              assertThat(turn.answer()).isEqualTo("Added.");
              assertThat(turn.place().cwd()).isEqualTo("/w/my.shop");
              assertThat(turn.steps())
                  .containsExactly(new Step.Edit("/w/my.shop/a/b.txt", List.of(), List.of()));
            });
  }

  @Test
  void cursorTextTranscriptIsPlacedByAFolderThatExists() throws IOException {
    Path work = Files.createDirectories(home.resolve("my_shop"));
    String name = work.toString().substring(1).replaceAll("[^A-Za-z0-9]+", "-");
    Logs.write(
        home.resolve(".cursor/projects/" + name + "/agent-transcripts/c2.txt"),
        "user:\r\n<user_query>\r\nWhy?\r\n</user_query>\r\nassistant:\r\n[Tool call] Read\r\n  path: a\r\nBecause.\r\n");
    assertThat(readAll(Agent.CURSOR))
        .extracting(
            turn -> List.of(turn.session(), turn.prompt(), turn.answer(), turn.place().cwd()))
        .containsExactly(List.of("c2", "Why?", "Because.", work.toString()));
  }

  @Test
  void cursorDatabaseWinsOverItsTranscriptAndIsLeftUntouched() throws Exception {
    cursorTranscript("w-my-shop", "c1");
    Path user = home.resolve(".config/Cursor/User");
    try (Connection db =
        database(
            user.resolve("globalStorage/state.vscdb"),
            "cursorDiskKV (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB)")) {
      String put = "INSERT INTO cursorDiskKV VALUES (?, ?)";
      run(db, put, "composerData:empty", null);
      run(
          db,
          put,
          "composerData:c1",
          Map.of(
              "createdAt",
              1_770_000_000_000L,
              "fullConversationHeadersOnly",
              List.of(Map.of("bubbleId", "z"), Map.of("bubbleId", "a"))));
      run(db, put, "bubbleId:c1:z", Map.of("type", 1, "text", "Add a port"));
      run(
          db,
          put,
          "bubbleId:c1:a",
          Map.of(
              "type",
              2,
              "text",
              "Tried.",
              "toolFormerData",
              Map.of(
                  "name",
                  "run_terminal_cmd",
                  "status",
                  "completed",
                  "rawArgs",
                  json(Map.of("command", "make")),
                  "result",
                  json(Map.of("output", "boom", "exitCodeV2", 1)))));
    }
    Logs.write(
        user.resolve("workspaceStorage/1/workspace.json"),
        json(Map.of("folder", "file:///w/my%20shop")));
    try (Connection db =
        database(user.resolve("workspaceStorage/1/state.vscdb"), "ItemTable (key, value)")) {
      String put = "INSERT INTO ItemTable VALUES (?, ?)";
      run(
          db,
          put,
          "composer.composerData",
          Map.of("allComposers", List.of(Map.of("composerId", "c1"))));
      run(
          db,
          put,
          "workbench.panel.aichat.view.aichat.chatdata",
          Map.of(
              "tabs",
              List.of(
                  Map.of(
                      "tabId",
                      "t",
                      "bubbles",
                      List.of(
                          Map.of("type", "user", "text", "Old"),
                          Map.of("type", "ai", "rawText", "Indeed"))))));
    }
    List<Turn> turns = readAll(Agent.CURSOR);
    assertThat(turns).extracting(Turn::answer).containsExactly("Tried.", "Indeed");
    assertThat(turns).extracting(turn -> turn.place().cwd()).containsOnly("/w/my shop");
    assertThat(turns.getFirst().steps())
        .containsExactly(new Step.Command("make", Status.FAILED, 1, "boom"));
    assertThat(turns.getFirst().time()).isEqualTo(Instant.ofEpochMilli(1_770_000_000_000L));
    assertThat(LogFinder.children(user.resolve("globalStorage"))).hasSize(1);
  }

  @Test
  void openCodeDatabaseIsFollowedThroughItsWriteAheadLogAndAcrossGenerations() throws Exception {
    String session = "(id, parent_id, directory, title, time_created)";
    try (Connection db =
        database(
            home.resolve(".local/share/opencode/opencode.db"),
            "session" + session,
            "session_v2" + session,
            "message (id, session_id, time_created, time_updated, data)",
            "part (id, message_id, session_id, time_updated, data)",
            "session_message (id, session_id, type, seq, time_updated, data)")) {
      for (String id : List.of("one", "two")) {
        run(db, "INSERT INTO session VALUES (?, NULL, '/w', 'Title', 1)", id);
        run(db, "INSERT INTO message VALUES (?, ?, 1, 1, ?)", uuid(id), id, Map.of("role", "user"));
        run(
            db,
            "INSERT INTO part VALUES ('p', ?, ?, 1, ?)",
            uuid(id),
            id,
            Map.of("type", "text", "text", "Ask " + id));
        run(
            db,
            "INSERT INTO part VALUES ('q', ?, ?, 1, ?)",
            uuid(id),
            id,
            Map.of("type", "text", "text", "a file", "synthetic", true));
      }
      LogFile before = find(Agent.OPENCODE).getFirst();
      Logs.Read first = Logs.read(Agent.OPENCODE, before.path());
      assertThat(first.turns()).extracting(Turn::prompt).containsExactly("Ask one", "Ask two");
      assertThat(find(Agent.OPENCODE)).containsExactly(before);

      String put = "INSERT INTO session_message VALUES (?, 'two', ?, ?, 2, ?)";
      run(db, put, uuid("two"), "user", 1, Map.of("text", "Ask two"));
      run(
          db,
          put,
          "m2",
          "assistant",
          2,
          Map.of(
              "content",
              List.of(
                  Map.of("type", "reasoning", "text", "hm"),
                  Map.of("type", "text", "text", "Ran it."),
                  Map.of(
                      "type",
                      "tool",
                      "name",
                      "shell",
                      "state",
                      Map.of(
                          "status",
                          "completed",
                          "input",
                          Map.of("command", "make"),
                          "content",
                          List.of(Map.of("text", "boom")),
                          "metadata",
                          Map.of("exit", 1))))));
      assertThat(find(Agent.OPENCODE)).hasSize(1).doesNotContain(before);
      Turn grown = Logs.read(Agent.OPENCODE, before.path(), first.result().checkpoint()).only();
      assertThat(grown.id()).isEqualTo(first.turns().getLast().id());
      assertThat(grown.answer()).isEqualTo("Ran it.");
      assertThat(grown.steps()).containsExactly(new Step.Command("make", Status.FAILED, 1, "boom"));
    }
  }

  @Test
  void openCodeTreeIsReadInTimeOrder() throws IOException {
    Path storage = home.resolve(".local/share/opencode/storage");
    Logs.write(
        storage.resolve("session/p/ses_1.json"),
        json(Map.of("id", "ses_1", "parentID", "ses_0", "directory", "/w")));
    Logs.write(
        storage.resolve("message/ses_1/b.json"),
        json(Map.of("id", "b", "role", "user", "time", Map.of("created", 1_770_000_000_000L))));
    Logs.write(
        storage.resolve("message/ses_1/a.json"),
        json(
            Map.of("id", "a", "role", "assistant", "time", Map.of("created", 1_770_000_001_000L))));
    Logs.write(storage.resolve("part/b/1.json"), json(Map.of("type", "text", "text", "Fix it")));
    Logs.write(
        storage.resolve("part/a/1.json"),
        json(
            Map.of(
                "type",
                "tool",
                "tool",
                "edit",
                "state",
                Map.of("status", "error", "error", "oldString not found"))));
    assertThat(readAll(Agent.OPENCODE))
        .singleElement()
        .satisfies(
            turn -> {
              assertThat(List.of(turn.session(), turn.subagent(), turn.brief()))
                  .containsExactly("ses_0", "ses_1", "Fix it");
              assertThat(turn.steps())
                  .containsExactly(new Step.Failure("edit", "oldString not found"));
            });
  }
}
