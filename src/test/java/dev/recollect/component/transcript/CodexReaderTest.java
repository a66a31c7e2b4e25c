package dev.recollect.component.transcript;

import static dev.recollect.component.transcript.Logs.json;
import static dev.recollect.component.transcript.Logs.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.github.luben.zstd.Zstd;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.LineHashes;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class CodexReaderTest {
  private static final String PARENT = idAt(1);
  private static final String CHILD = idAt(5);
  private static final String PATCH =
      "*** Begin Patch\n*** Update File: a.txt\n@@\n kept\n-old\n+new\n*** End Patch";
  private static final Step EDIT =
      new Step.Edit(
          "a.txt", LineHashes.of("new"), LineHashes.of("old"), new Step.Hunk("old", "new"));

  @TempDir Path folder;

  private static String idAt(int moment) {
    return "019e0000-000" + moment + "-7000-8000-000000000000";
  }

  private static String record(String type, Map<String, ?> payload) {
    return json(Map.of("timestamp", "2026-05-01T10:00:00.000Z", "type", type, "payload", payload));
  }

  private static String typed(String envelope, String type, Map<String, ?> fields) {
    Map<String, Object> payload = new TreeMap<>(fields);
    payload.put("type", type);
    return record(envelope, payload);
  }

  private static String event(String type, Map<String, ?> fields) {
    return typed("event_msg", type, fields);
  }

  private static String meta(String id) {
    return record(
        "session_meta",
        Map.of(
            "id",
            id,
            "cwd",
            "/shop",
            "git",
            Map.of("branch", "main", "repository_url", "git@host:shop")));
  }

  private static String task(int moment) {
    return event("task_started", Map.of("turn_id", idAt(moment)));
  }

  private static String message(String role, String text) {
    return typed(
        "response_item", "message", Map.of("role", role, "content", List.of(Map.of("text", text))));
  }

  private static String exchange(String prompt, String answer) {
    return lines(
        message("user", prompt),
        event("user_message", Map.of("message", prompt)),
        event("agent_message", Map.of("message", answer)),
        message("assistant", answer));
  }

  private static String call(String id, String name, Map<String, ?> arguments) {
    return typed(
        "response_item",
        "function_call",
        Map.of("call_id", id, "name", name, "arguments", json(arguments)));
  }

  private static String custom(String id, String name, String input) {
    return typed(
        "response_item", "custom_tool_call", Map.of("call_id", id, "name", name, "input", input));
  }

  private static String output(String id, String... parts) {
    return typed(
        "response_item",
        "function_call_output",
        Map.of(
            "call_id",
            id,
            "output",
            parts.length == 1
                ? parts[0]
                : Stream.of(parts).map(part -> Map.of("text", part)).toList()));
  }

  static String fork() {
    return lines(
            meta(CHILD),
            meta(PARENT),
            task(2),
            message("user", "<future_wrapper>x</future_wrapper>"))
        + exchange("one", "1")
        + exchange("steer", "2")
        + lines(task(6), record("turn_context", Map.of("cwd", "/shop/web")))
        + exchange("# Files mentioned by the user:\n## a.png\n## My request for Codex:\nthree", "3")
        + lines(
            message("user", "Warning: injected"),
            "oops",
            task(7),
            message(
                "user",
                "<user_shell_command><command>ls</command><result>Exit code: 0\nOutput:\na</result></user_shell_command>"))
        + lines(task(8), event("entered_review_mode", Map.of("user_facing_hint", "changes")))
        + exchange("Canned", "Looks right")
        + lines(event("exited_review_mode", Map.of()), task(9))
        + exchange("four", "4");
  }

  private Logs.Read read(String log) throws IOException {
    return Logs.read(Agent.CODEX, Logs.write(folder.resolve("rollout-a.jsonl"), log));
  }

  private List<Step> steps(String... records) throws IOException {
    return read(lines(meta(PARENT), task(2)) + exchange("go", "ok") + lines(records))
        .only()
        .steps();
  }

  @Test
  void copiedTurnsAreTheParentsAndKeepTheirIds() throws IOException {
    List<Turn> parent =
        read(lines(meta(PARENT), task(2)) + exchange("one", "1") + exchange("steer", "2")).turns();
    List<Turn> fork = read(fork()).turns();

    assertThat(fork).startsWith(parent.toArray(Turn[]::new));
    assertThat(fork).extracting(Turn::id).doesNotHaveDuplicates();
    assertThat(fork)
        .extracting(Turn::session, Turn::prompt, Turn::answer)
        .containsExactly(
            tuple(PARENT, "one", "1"),
            tuple(PARENT, "steer", "2"),
            tuple(CHILD, "three", "3"),
            tuple(CHILD, null, ""),
            tuple(CHILD, null, "Looks right"),
            tuple(CHILD, "four", "4"));
    assertThat(fork.getLast().place())
        .isEqualTo(new Turn.Place("/shop/web", "main", "git@host:shop", null));
  }

  @Test
  void migrationAndCompressionChangeNothing() throws IOException {
    String legacy = lines(meta(PARENT), task(2)) + exchange("one", "1");
    String paginated =
        lines(
            meta(PARENT),
            task(2),
            message("user", "one"),
            event(
                "item_completed",
                Map.of(
                    "item",
                    Map.of("type", "UserMessage", "content", List.of(Map.of("text", "one"))))),
            event(
                "item_completed",
                Map.of(
                    "item",
                    Map.of("type", "AgentMessage", "content", List.of(Map.of("text", "1"))))),
            message("assistant", "1"));
    Path compressed =
        Files.write(folder.resolve("rollout-a.jsonl.zst"), Zstd.compress(legacy.getBytes(UTF_8)));

    assertThat(read(paginated).only())
        .isEqualTo(read(legacy).only())
        .isEqualTo(Logs.read(Agent.CODEX, compressed).only());
  }

  @Test
  void damagedCompressionIsCounted() throws IOException {
    Path file = Logs.write(folder.resolve("rollout-a.jsonl.zst"), "not compressed at all");

    assertThat(Logs.read(Agent.CODEX, file).result().skipped())
        .isEqualTo(Map.of("damaged compressed data", 1));
  }

  @Test
  void subagentBelongsToItsParentsSession() throws IOException {
    String header =
        record(
            "session_meta",
            Map.of(
                "id",
                CHILD,
                "source",
                Map.of("subagent", Map.of("thread_spawn", Map.of("parent_thread_id", PARENT)))));

    assertThat(read(lines(header, task(6)) + exchange("Look", "Seen")).only())
        .extracting(Turn::session, Turn::subagent, Turn::prompt, Turn::brief)
        .containsExactly(PARENT, CHILD, null, "Look");
  }

  @Test
  void generationsWithoutAnEnvelopeAreRead() throws IOException {
    String header = "{\"id\":\"old\",\"timestamp\":\"2025-05-01T10:00:00Z\"}";
    String[] items = {
      json(
          Map.of(
              "type",
              "message",
              "role",
              "user",
              "content",
              "<environment_context><cwd>/shop</cwd></environment_context>")),
      json(Map.of("role", "user", "content", List.of(Map.of("text", "List")))),
      json(
          Map.of(
              "type",
              "function_call",
              "name",
              "shell",
              "call_id",
              "c",
              "arguments",
              json(Map.of("command", List.of("bash", "-lc", "ls x"))))),
      json(
          Map.of(
              "type",
              "function_call_output",
              "call_id",
              "c",
              "output",
              json(Map.of("output", "no x", "metadata", Map.of("exit_code", 2)))))
    };
    Path document =
        Logs.write(
            folder.resolve("rollout-a.json"),
            "{\"session\":" + header + ",\n\"items\":[" + String.join(",\n", items) + "]}");

    Logs.Read early = read(lines(header, "{\"record_type\":\"state\"}") + lines(items));

    assertThat(early.result().skipped()).isEmpty();
    assertThat(early.only())
        .isEqualTo(Logs.read(Agent.CODEX, document).only())
        .extracting(
            Turn::session, Turn::prompt, Turn::time, turn -> turn.place().cwd(), Turn::steps)
        .containsExactly(
            "old",
            "List",
            Instant.parse("2025-05-01T10:00:00Z"),
            "/shop",
            List.of(new Step.Command("ls x", Status.FAILED, 2, "no x")));
  }

  @Test
  void longCommandEndsInALaterPoll() throws IOException {
    assertThat(
            steps(
                call("a", "exec_command", Map.of("cmd", "make")),
                output("a", "Chunk ID: 1\nProcess running with session ID 7\nOutput:\nbuilding\n"),
                call("b", "write_stdin", Map.of("session_id", 7)),
                output("b", "Chunk ID: 2\nProcess exited with code 1\nOutput:\nbroken")))
        .containsExactly(new Step.Command("make", Status.FAILED, 1, "building\nbroken"));
  }

  @Test
  void eventReplacesTheCallThatItDescribes() throws IOException {
    assertThat(
            steps(
                call("a", "exec_command", Map.of("cmd", "make")),
                event(
                    "exec_command_end",
                    Map.of(
                        "call_id",
                        "a",
                        "command",
                        List.of("sh", "-c", "make"),
                        "exit_code",
                        0,
                        "aggregated_output",
                        "whole")),
                output("a", "Exit code: 0\nOutput:\ntruncated"),
                custom("b", "exec", "await tools.apply_patch(" + json(PATCH) + ")"),
                event(
                    "patch_apply_end",
                    Map.of(
                        "call_id",
                        "exec-1",
                        "success",
                        true,
                        "changes",
                        Map.of("a.txt", Map.of("unified_diff", "@@ -1 +1 @@\n-old\n+new")))),
                output("b", "Script completed\nOutput:\n", "{}")))
        .containsExactly(new Step.Command("make", Status.PASSED, 0, "whole"), EDIT);
  }

  @Test
  void onlyAppliedPatchesAreEdits() throws IOException {
    assertThat(
            steps(
                custom("a", "apply_patch", PATCH),
                    output("a", "apply_patch verification failed: no such line"),
                custom("b", "apply_patch", PATCH), output("b", "patch rejected by user"),
                call("c", "shell", Map.of("command", List.of("apply_patch", PATCH))),
                    output("c", "Success. Updated the following files:")))
        .containsExactly(
            new Step.Failure("apply_patch", "apply_patch verification failed: no such line"), EDIT);
  }

  @Test
  void scriptGivesItsCommandAndThatCommandsStatus() throws IOException {
    assertThat(
            steps(
                custom(
                    "a",
                    "exec",
                    "// don't wait\nconst r = await tools.exec_command({cmd: \"go test \\\"./...\\\"\"});"),
                output("a", "Script running with cell ID 4\nOutput:\n"),
                call("b", "wait", Map.of("cell_id", "4")),
                output(
                    "b",
                    "Script completed\nOutput:\n",
                    json(Map.of("exit_code", 1, "output", "FAIL cart")))))
        .containsExactly(new Step.Command("go test \"./...\"", Status.FAILED, 1, "FAIL cart"));
  }
}
