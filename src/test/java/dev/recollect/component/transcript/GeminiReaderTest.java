package dev.recollect.component.transcript;

import static dev.recollect.component.transcript.Logs.json;
import static dev.recollect.component.transcript.Logs.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.LineHashes;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Hashes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class GeminiReaderTest {
  private static final String HASH =
      HexFormat.of().formatHex(Hashes.sha256().digest("/shop".getBytes(UTF_8)));
  private static final String HEADER = json(Map.of("sessionId", "g1", "projectHash", HASH));

  @TempDir Path folder;

  private static String message(int number, String type, String content, Object... toolCalls) {
    return json(
        Map.of(
            "id",
            Logs.uuid("m" + number),
            "timestamp",
            ClaudeLog.START.plusSeconds(number).toString(),
            "type",
            type,
            "content",
            content,
            "toolCalls",
            toolCalls));
  }

  private static String history(String... messages) {
    return "{\"$set\":{\"messages\":[" + String.join(",", messages) + "]}}";
  }

  private static Object tool(String name, Map<String, ?> arguments, String status, String output) {
    return Map.of(
        "id",
        name + status,
        "name",
        name,
        "args",
        arguments,
        "status",
        status,
        "result",
        List.of(Map.of("functionResponse", Map.of("response", Map.of("output", output)))));
  }

  static String journal() {
    Object failed =
        tool(
            "run_shell_command",
            Map.of("command", "make"),
            "success",
            "Output: no rule\nExit Code: 2\nProcess Group PGID: 9");
    return lines(
        HEADER,
        history(
            message(
                0,
                "user",
                "<session_context>\n- **Workspace Directories:**\n  - /shop\n- **Directory Structure:**"),
            message(1, "user", "restored"),
            message(2, "gemini", "from history")),
        message(
            3,
            "user",
            "build<hook_context>hint</hook_context>\n--- Content from referenced files ---\nMakefile"),
        message(4, "gemini", "Trying."),
        message(4, "gemini", "Trying.", failed),
        message(5, "user", "System: Please continue."),
        message(6, "user", "/help"),
        "{\"$rewindTo\":\"x\"}",
        message(7, "user", "/etc/hosts is wrong"),
        message(4, "gemini", "Trying.", failed),
        history(
            message(8, "user", "<state_snapshot>all</state_snapshot>"),
            message(9, "gemini", "Got it."),
            message(10, "user", "/etc/hosts is wrong")),
        "[]",
        "{\"$set\":{\"summary\":\"Building\"}}",
        message(11, "user", "last"),
        message(12, "gemini", "Bye."));
  }

  private Logs.Read read(String name, String log) throws IOException {
    return Logs.read(Agent.GEMINI, Logs.write(folder.resolve("tmp/shop/chats/" + name), log));
  }

  @Test
  void journalGivesEachTurnOnce() throws IOException {
    Logs.Read read = read("session-1.jsonl", journal());

    assertThat(read.turns())
        .extracting(Turn::prompt, Turn::answer, Turn::steps, Turn::compacted)
        .containsExactly(
            tuple("restored", "from history", List.of(), false),
            tuple(
                "build",
                "Trying.",
                List.of(new Step.Command("make", Status.FAILED, 2, "no rule")),
                false),
            tuple("/etc/hosts is wrong", "", List.of(), true),
            tuple("last", "Bye.", List.of(), false));
    assertThat(read.turns()).extracting(turn -> turn.place().cwd()).containsOnly("/shop");
    assertThat(read.result().titles()).containsExactly(new SessionTitle("g1", "Building"));
  }

  @Test
  void documentReadsLikeItsJournalEvenWhenCutShort() throws IOException {
    String prompt = message(1, "user", "edit");
    String reply =
        message(
            2,
            "gemini",
            "Done.",
            tool(
                "replace",
                Map.of("file_path", "a", "old_string", "old", "new_string", "new"),
                "success",
                "ok"),
            tool("write_file", Map.of("file_path", "b", "content", "x"), "cancelled", ""),
            tool("read_file", Map.of("file_path", "c"), "error", "No such file"));
    String start = "\uFEFF{\"sessionId\":\"g1\",\n\"messages\":[" + prompt + ",\n" + reply;

    assertThat(read("session-1.json", start + "]}").only())
        .isEqualTo(read("session-1.jsonl", lines(HEADER, prompt, reply)).only())
        .isEqualTo(read("session-1.json", start + ",{\"id\":\"hal").only())
        .extracting(Turn::steps)
        .isEqualTo(
            List.of(
                new Step.Edit(
                    "a", LineHashes.of("new"), LineHashes.of("old"), new Step.Hunk("old", "new")),
                new Step.Failure("read_file", "No such file")));
  }

  @Test
  void subagentBelongsToTheSessionThatItsFolderNames() throws IOException {
    assertThat(read("parent/g1.jsonl", lines(HEADER, message(1, "user", "Look"))).only())
        .extracting(Turn::session, Turn::subagent, Turn::brief)
        .containsExactly("parent", "g1", "Look");
  }

  @Test
  void folderComesFromAKnownHashTheRegistryOrTheMarker() throws IOException {
    Path log =
        Logs.write(
            folder.resolve("tmp/shop/chats/s.jsonl"), lines(HEADER, message(1, "user", "Hi")));
    ReadContext known = new ReadContext(() -> List.of(Path.of("/blog"), Path.of("/shop")), _ -> {});

    assertThat(Logs.read(Agent.GEMINI, log).only().place().cwd()).isNull();
    assertThat(Logs.read(Agent.GEMINI, log, "", known).only().place().cwd()).isEqualTo("/shop");
    Logs.write(
        folder.resolve("projects.json"),
        "{\"projects\":{\"/blog\":\"blog\",\"/listed\":\"shop\"}}");
    assertThat(Logs.read(Agent.GEMINI, log).only().place().cwd()).isEqualTo("/listed");
    Logs.write(folder.resolve("tmp/shop/.project_root"), "/marked\r\n");
    assertThat(Logs.read(Agent.GEMINI, log).only().place().cwd()).isEqualTo("/marked");
  }
}
