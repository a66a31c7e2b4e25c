package dev.recollect.component.transcript;

import static dev.recollect.component.transcript.RecordedLogs.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class GooseReaderTest {
  @TempDir Path home;

  @Test
  void aSessionIsReadAgainOnlyWhenItHasGrown() throws Exception {
    Path database = RecordedLogs.install(Agent.GOOSE, home);
    Logs.Read first = Logs.read(Agent.GOOSE, database);
    assertThat(Logs.read(Agent.GOOSE, database, first.result().checkpoint()).turns()).isEmpty();

    RecordedLogs.execute(
        database,
        """
        INSERT INTO messages (session_id, role, content_json, created_timestamp, metadata_json)
        SELECT id, 'assistant', '[{"type":"text","text":"Your context was compacted."}]', 0, '{"userVisible":false}' FROM sessions;
        INSERT INTO messages (session_id, role, content_json, created_timestamp)
        SELECT id, 'assistant', '[{"type":"novel"},{"type":"text","text":"Or cents."}]', 0 FROM sessions;
        """);
    Logs.Read second = Logs.read(Agent.GOOSE, database, first.result().checkpoint());

    assertThat(second.turns().getLast())
        .extracting(Turn::id, Turn::answer, Turn::compacted)
        .containsExactly(first.turns().getLast().id(), "It is in euros.\n\nOr cents.", true);
    assertThat(second.result().skipped()).isEqualTo(Map.of("unknown record type 'novel'", 1));
  }

  @Test
  void theFirstTablesAndToolsAreReadToo() throws Exception {
    Path database = home.resolve("sessions.db");
    RecordedLogs.execute(
        database,
        """
        CREATE TABLE sessions (id, description, working_dir, created_at, updated_at);
        CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id, role, content_json, created_timestamp);
        INSERT INTO sessions VALUES ('s', 'Shipping', '/w', 0, 0);
        INSERT INTO messages (session_id, role, content_json) VALUES
        ('s', 'user', '[{"type":"text","text":"Ship"}]'),
        ('s', 'assistant', '[{"type":"toolRequest","id":"a","toolCall":{"value":{"name":"developer__shell","arguments":{"command":"ship"}}}},
          {"type":"toolRequest","id":"b","toolCall":{"value":{"name":"developer__text_editor","arguments":{"command":"str_replace","path":"a.txt","old_str":"price = 10","new_str":"price = 11"}}}},
          {"type":"toolRequest","id":"c","toolCall":{"value":{"name":"developer__text_editor","arguments":{"command":"write","path":"b.txt","file_text":"price = 12"}}}}]'),
        ('s', 'user', '[{"type":"toolResponse","id":"a","toolResult":{"status":"success","value":[{"text":"sent","annotations":{"audience":["assistant"]}},{"text":"sent","annotations":{"audience":["user"]}}]}},
          {"type":"toolResponse","id":"b","toolResult":{"status":"success","value":[]}},
          {"type":"toolResponse","id":"c","toolResult":{"status":"success","value":[{"text":"The user has declined to run this tool."}]}}]');
        """);
    Logs.Read read = Logs.read(Agent.GOOSE, database);
    assertThat(steps(read.only())).containsExactly("UNKNOWN null: ship", "edit a.txt +1 -1");
    assertThat(read.only().stepsOf(Step.Command.class).getFirst().output()).isEqualTo("sent");
    assertThat(read.result().titles()).containsExactly(new SessionTitle("s", "Shipping"));
  }
}
