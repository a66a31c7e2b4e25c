package dev.recollect.component.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Turn;
import dev.recollect.testing.Seeds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

final class RecordedLogsFuzzTest {
  private static final Map<Agent, String> LOGS =
      Map.of(
          Agent.PI, "pi.jsonl",
          Agent.QWEN, "qwen.jsonl",
          Agent.CLINE, "cline.messages.json",
          Agent.ROO, "api_conversation_history.json",
          Agent.VSCODE, "vscode.jsonl",
          Agent.AIDER, "aider.md");

  @TempDir static Path folder;

  static Stream<byte[]> logs() throws IOException {
    return Seeds.of(
        RecordedLogs.text("pi.jsonl"),
        RecordedLogs.text("qwen.jsonl"),
        RecordedLogs.text("cline.messages.json"),
        RecordedLogs.text("vscode.jsonl"),
        RecordedLogs.text("aider.md"),
        """
        [{"role":"user","content":"<task>Hi</task>"},{"role":"assistant","content":"<apply_diff><path>a</path><diff><<<<<<< SEARCH\\na\\n=======\\nb\\n>>>>>>> REPLACE</diff></apply_diff>"},{"role":"user","content":"[apply_diff for 'a'] Result:"}]
        """);
  }

  @MethodSource("logs")
  @FuzzTest
  void anyLogOfTheseAgentsIsRead(byte[] log) throws IOException {
    for (Map.Entry<Agent, String> one : LOGS.entrySet()) {
      Path file = Files.write(folder.resolve(one.getValue()), log);
      Logs.Read read = Logs.read(one.getKey(), file);
      assertThat(Logs.read(one.getKey(), file, read.result().checkpoint()).turns())
          .extracting(Turn::id)
          .isSubsetOf(read.turns().stream().map(Turn::id).toList());
    }
  }

  static Stream<byte[]> gooseMessages() {
    return Seeds.of(
        """
        [{"type":"text","text":"Hi"},{"type":"toolRequest","id":"a","toolCall":{"value":{"name":"shell","arguments":{"command":"ls"}}}},{"type":"toolResponse","id":"a","toolResult":{"value":{"content":[{"text":"a\\nCommand exited with code 2"}],"isError":true}}}]
        """);
  }

  @MethodSource("gooseMessages")
  @FuzzTest
  void anyGooseMessageIsRead(byte[] message) throws IOException, SQLException {
    Path database = folder.resolve("sessions.db");
    Files.deleteIfExists(database);
    RecordedLogs.execute(
        database,
        """
        CREATE TABLE sessions AS SELECT 's' AS id, 0 AS created_at;
        CREATE TABLE messages AS SELECT column1 AS id, 's' AS session_id, column2 AS role, x'%s' AS content_json
        FROM (VALUES (1, 'user'), (2, 'assistant'));
        """
            .formatted(HexFormat.of().formatHex(message)));
    assertThat(Logs.read(Agent.GOOSE, database).turns()).hasSizeLessThanOrEqualTo(1);
  }
}
