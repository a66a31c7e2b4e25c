package dev.recollect.component.transcript;

import static dev.recollect.component.transcript.RecordedLogs.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Turn;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class QwenReaderTest {
  @TempDir Path home;

  @Test
  void onlyWhatAPersonTypedIsAPrompt() throws IOException {
    String log =
        """
        {"type":"user","message":{"parts":[{"text":"Ship @a.txt"},{"text":"\\n--- Content from referenced files ---"},{"text":"the file"}]}}
        {"type":"assistant","message":{"parts":[{"text":"hm","thought":true},{"functionCall":{"id":"a","name":"run_shell_command","args":{"command":"ship"}}}]}}
        {"type":"tool_result","message":{"parts":[{"functionResponse":{"id":"a","response":{"error":"[Operation Cancelled]"}}}]},"toolCallResult":{"status":"cancelled"}}
        {"type":"system","subtype":"chat_compression"}
        {"type":"system","subtype":"custom_title","systemPayload":{"customTitle":"Shipping"}}
        {"type":"user","subtype":"mid_turn_user_message","message":{"parts":[{"text":"[User message]: wait"}]},"systemPayload":{"displayText":"wait"}}
        {"type":"user","message":{"parts":[{"text":"go on"},{"text":"<qwen:user-prompt-submit-context>a hint</qwen:user-prompt-submit-context>"}]}}
        {"type":"user","subtype":"notification","message":{"parts":[{"text":"a task ended"}]}}
        {"type":"assistant","message":{"parts":[{"text":"Noted."}]}}
        """;
    Logs.Read read = Logs.read(Agent.QWEN, Logs.write(home.resolve("s.jsonl"), log));
    assertThat(read.turns())
        .extracting(Turn::prompt)
        .containsExactly("Ship @a.txt", "wait", "go on", null);
    Turn first = read.turns().getFirst();
    assertThat(steps(first)).containsExactly("UNKNOWN null: ship");
    assertThat(first.answer()).isEmpty();
    assertThat(first.compacted()).isTrue();
    assertThat(read.result().titles()).containsExactly(new SessionTitle("s", "Shipping"));
  }

  @Test
  void subagentsAndArchivedChatsAreFoundAndOtherFilesAreNot() throws IOException {
    Path project = home.resolve(".qwen/projects/-w");
    Path archived = Logs.write(project.resolve("chats/archive/s.jsonl"), "");
    Logs.write(project.resolve("chats/s.ledger.jsonl"), "");
    Logs.write(project.resolve("workflows/run/journal.jsonl"), "");
    Path subagent =
        Logs.write(
            project.resolve("subagents/s/agent-x.jsonl"),
            """
            {"type":"user","sessionId":"s","agentId":"x","message":{"parts":[{"text":"Look around"}]}}
            """);
    assertThat(RecordedLogs.found(Agent.QWEN, home)).containsExactly(archived, subagent);
    assertThat(Logs.read(Agent.QWEN, subagent).only())
        .extracting(Turn::session, Turn::subagent, Turn::prompt, Turn::brief)
        .containsExactly("s", "x", null, "Look around");
  }
}
