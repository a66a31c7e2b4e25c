package dev.recollect.component.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the agents' recent releases write. The shapes are those of their real programs or sources.
 */
final class NewerFormatsTest {
  @TempDir Path folder;

  @Test
  void claudesBookkeepingIsNotReported() throws IOException {
    ClaudeLog log = new ClaudeLog().user("Hi").says("Hello.");
    Stream.of(
            "api-request",
            "api-request-blob",
            "api-request-route",
            "tools-used",
            "call-started",
            "cost-state")
        .forEach(type -> log.raw(Logs.json(Map.of("type", type))));
    assertThat(log.read(folder.resolve("s1.jsonl")).result().skipped()).isEmpty();
  }

  @Test
  void aCommandsEditsCountUnlessGitMadeThem() throws IOException {
    Map<String, ?> diff =
        Map.of(
            "bashEditDiff",
            Map.of(
                "files",
                List.of(
                    Map.of(
                        "filePath",
                        "/shop/pool.conf",
                        "hunks",
                        List.of(
                            Map.of(
                                "lines",
                                List.of(" size = 10", "-retries = 1", "+retries = 3")))))));
    Turn turn =
        new ClaudeLog()
            .user("Retry more")
            .tool("Bash", Map.of("command", "git stash pop"), "", false, diff)
            .tool("Bash", Map.of("command", "sed -i s/1/3/ pool.conf"), "", false, diff)
            .read(folder.resolve("s1.jsonl"))
            .only();
    assertThat(turn.steps())
        .filteredOn(Step.Edit.class::isInstance)
        .containsExactly(Edits.ofReplacement("/shop/pool.conf", "retries = 1", "retries = 3"));
  }

  @Test
  void aSubagentsHandbackIsItsAnswer() throws IOException {
    Turn turn =
        new ClaudeLog()
            .user("Find the leak")
            .tool(
                "SubagentHandback", Map.of("message", "The pool is never closed."), "Sent.", false)
            .read(folder.resolve("agent-a1.jsonl"))
            .only();
    assertThat(turn.answer()).isEqualTo("The pool is never closed.");
  }

  @Test
  void pastedTextLosesItsTags() throws IOException {
    Turn turn =
        new ClaudeLog()
            .user(
                "Why this?\n<pasted_content id=\"0a1f\">\nerror: no widget\n</pasted_content id=\"0a1f\">")
            .says("A typo.")
            .read(folder.resolve("s1.jsonl"))
            .only();
    assertThat(turn.prompt()).isEqualTo("Why this?\nerror: no widget");
    assertThat(ProgramText.typedIn("Who writes <pasted_content> here?"))
        .isEqualTo("Who writes <pasted_content> here?");
  }

  @Test
  void codexsBookkeepingIsNotReportedAndATurnsErrorIsKept() throws IOException {
    Logs.Read read =
        read(
            Agent.CODEX,
            "rollout-1.jsonl",
            codex("event_msg", Map.of("type", "user_message", "message", "Hi")),
            codex("event_msg", Map.of("type", "dynamic_tool_call_request")),
            codex("event_msg", Map.of("type", "dynamic_tool_call_response")),
            codex("response_item", Map.of("type", "context_compaction")),
            codex("response_item", Map.of("type", "configuration_update")),
            codex("dynamic_tools_updated", Map.of()),
            codex("token_usage_record", Map.of()),
            codex("security_risk_score", Map.of()),
            codex("retained_context", Map.of()),
            codex("realtime_item", Map.of()),
            codex(
                "event_msg",
                Map.of("type", "task_complete", "error", Map.of("message", "Quota exceeded"))));
    assertThat(read.result().skipped()).isEmpty();
    assertThat(read.only().steps()).containsExactly(new Step.Failure("api", "Quota exceeded"));
  }

  @Test
  void copilotsFailureIsSeenBehindAHooksWords() throws IOException {
    String output =
        "no widget\n<shellId: 0 completed with exit code 3>\n\nTool \"bash\" succeeded. Additional guidance from postToolUse hooks:\nTry again";
    Logs.Read read =
        read(
            Agent.COPILOT,
            "events.jsonl",
            copilot("user.message", Map.of("content", "Build")),
            copilot("mcp.oauth_completed", Map.of()),
            copilot(
                "tool.execution_start",
                Map.of(
                    "toolCallId", "1", "toolName", "bash", "arguments", Map.of("command", "make"))),
            copilot(
                "tool.execution_complete",
                Map.of("toolCallId", "1", "success", true, "result", Map.of("content", output))));
    assertThat(read.result().skipped()).isEmpty();
    assertThat(read.only().steps())
        .containsExactly(new Step.Command("make", Step.Status.FAILED, 3, "no widget"));
  }

  @Test
  void geminisCompactionRepeatsNoTurn() throws IOException {
    Logs.Read read =
        read(
            Agent.GEMINI,
            "tmp/shop/chats/session-1.jsonl",
            gemini("a", 0, "user", "First"),
            gemini("b", 5, "gemini", "One."),
            gemini("c", 60, "user", "<state_snapshot>So far</state_snapshot>"),
            gemini("d", 60, "gemini", "Got it."),
            gemini("e", 60, "user", "First"),
            gemini("f", 60, "gemini", "One."),
            "{\"$patch\":{\"removeIds\":[\"a\",\"b\"]}}",
            gemini("g", 60, "user", "Second"),
            gemini("h", 65, "gemini", "Two."));
    assertThat(read.result().skipped()).isEmpty();
    assertThat(read.turns())
        .extracting(turn -> turn.prompt() + " " + turn.answer())
        .containsExactly("First One.", "Second Two.");
  }

  private Logs.Read read(Agent agent, String name, String... records) throws IOException {
    return Logs.read(agent, Logs.write(folder.resolve(name), Logs.lines(records)));
  }

  private static String codex(String type, Map<String, ?> payload) {
    return Logs.json(Map.of("type", type, "payload", payload));
  }

  private static String copilot(String type, Map<String, ?> data) {
    return Logs.json(Map.of("type", type, "data", data));
  }

  private static String gemini(String id, int second, String type, String content) {
    return Logs.json(
        Map.of(
            "id",
            Logs.uuid(id),
            "timestamp",
            ClaudeLog.START.plusSeconds(second).toString(),
            "type",
            type,
            "content",
            content));
  }
}
