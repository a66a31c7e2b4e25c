package dev.recollect.component.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Json;
import dev.recollect.component.agent.codex.CodexScript;
import dev.recollect.component.agent.opencode.OpenCodeMessages;
import dev.recollect.testing.Seeds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

final class LogsFuzzTest {
  @TempDir static Path folder;

  static Stream<byte[]> logs() {
    return Seeds.of(
        new ClaudeLog()
            .user("Hi")
            .bash(
                "cd x && git commit -m 'a b' <<EOF\nc\nEOF",
                "[main abc1234] a b\n\u001b[31merror: no\u001b[0m",
                true)
            .says("Done")
            .toString(),
        """
        {"timestamp":"2026-01-05T10:00:00Z","type":"session_meta","payload":{"id":"s","cwd":"/a","git":{"branch":"main"}}}
        {"type":"event_msg","payload":{"type":"user_message","message":"Hi"}}
        {"type":"response_item","payload":{"type":"function_call","name":"shell","call_id":"c","arguments":"{\\"command\\":[\\"bash\\",\\"-lc\\",\\"ls\\"]}"}}
        {"type":"response_item","payload":{"type":"function_call_output","call_id":"c","output":"Exit code: 1\\nOutput:\\nno"}}
        {"type":"response_item","payload":{"type":"custom_tool_call","name":"apply_patch","call_id":"d","input":"*** Begin Patch\\n*** Add File: a\\n+b\\n*** End Patch"}}
        """,
        """
        {"sessionId":"s","projectHash":"p","messages":[{"id":"1","type":"user","timestamp":"2026-01-05T10:00:00Z","content":"Hi"},{"id":"2","type":"gemini","content":"Yes","toolCalls":[{"id":"t","name":"run_shell_command","args":{"command":"ls"},"status":"success"}]}]}
        """,
        """
        {"type":"session.start","data":{"sessionId":"s","context":{"cwd":"/a"}}}
        {"type":"user.message","id":"1","data":{"content":"Hi"}}
        {"type":"assistant.message","data":{"content":"Yes"}}
        {"role":"user","message":{"content":[{"type":"text","text":"<user_query>Hi</user_query>"}]}}
        """);
  }

  static Stream<byte[]> commands() {
    return Seeds.of(
        "A=1 git -C 'a b' commit -m \"$(cat <<'EOF'\nx\nEOF\n)\" 2>&1 | tail && echo \\\" `b`",
        "const r = await tools.exec_command({cmd: \"ls\\n\", workdir: '/a'}); text(r)",
        "\u001b[1ma\rb\u001b]0;t\u0007");
  }

  @MethodSource("logs")
  @FuzzTest
  void anyLogIsReadAndResumed(byte[] log) throws IOException {
    for (Agent agent :
        List.of(Agent.CLAUDE, Agent.CODEX, Agent.GEMINI, Agent.COPILOT, Agent.CURSOR)) {
      Path file =
          Files.write(
              folder.resolve(
                  agent == Agent.GEMINI && log.length % 2 == 0
                      ? "session-1.json"
                      : "session-1.jsonl"),
              log);
      Logs.Read read = Logs.read(agent, file);
      for (Turn turn : read.turns()) {
        assertThat(Json.MAPPER.readValue(Json.MAPPER.writeValueAsBytes(turn), Turn.class).id())
            .isEqualTo(turn.id());
      }
      assertThat(Logs.read(agent, file, read.result().checkpoint()).turns())
          .extracting(Turn::id)
          .isSubsetOf(read.turns().stream().map(Turn::id).toList());
    }
  }

  static Stream<byte[]> wholeFiles() {
    return Seeds.of(
        "user:\n<user_query>Hi</user_query>\nassistant:\n[Tool call] Shell\n  ls\nYes\n",
        "{\"role\":\"assistant\",\"time\":{\"created\":1767607200000},\"content\":[{\"type\":\"tool\",\"tool\":\"bash\",\"state\":{\"status\":\"completed\",\"input\":{\"command\":\"ls\"},\"output\":\"a\"}}]}",
        "2:a:b:0:0:0:0:-1");
  }

  @MethodSource("wholeFiles")
  @FuzzTest
  void anyTextTranscriptMessageOrCheckpointIsRead(byte[] input) throws IOException {
    Path file = Files.write(folder.resolve("chat.txt"), input);
    List<Turn> read = new ArrayList<>(Logs.read(Agent.CURSOR, file).turns());
    TurnCollector turns =
        new TurnCollector(
            new LogFile(Agent.OPENCODE, file, 0, 0), read::add, ReadPosition.Restart.BEGINNING, 0);
    RecordValue message = OpenCodeMessages.PARSER.parse(file);
    new OpenCodeMessages(turns, "s", "", "", "")
        .accept("m", message.text("role"), message, message.get("content").items());
    turns.finish("", false);
    assertThat(read).extracting(Turn::id).doesNotHaveDuplicates();
    ReadPosition.parse(new String(input, UTF_8))
        .ifPresent(point -> assertThat(ReadPosition.parse(point.encode())).contains(point));
  }

  @MethodSource("commands")
  @FuzzTest
  void anyCommandIsSplit(byte[] input) {
    String text = new String(input, UTF_8);
    assertThat(ShellWords.parse(text)).hasSizeLessThanOrEqualTo(text.length());
    assertThat(CodexScript.parse(text)).isNotNull();
    assertThat(TerminalOutput.plain(text)).hasSizeLessThanOrEqualTo(text.length());
  }
}
