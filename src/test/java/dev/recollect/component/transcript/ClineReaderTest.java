package dev.recollect.component.transcript;

import static dev.recollect.component.transcript.Logs.json;
import static dev.recollect.component.transcript.RecordedLogs.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Remark;
import dev.recollect.base.model.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ClineReaderTest {
  @TempDir Path home;

  private static Map<String, Object> message(String role, Object... blocks) {
    return Map.of(
        "role",
        role,
        "content",
        Stream.of(blocks)
            .map(block -> block instanceof String ? Map.of("type", "text", "text", block) : block)
            .toList());
  }

  private static Map<String, Object> call(String id, String name, Map<String, ?> input) {
    return message("assistant", Map.of("type", "tool_use", "id", id, "name", name, "input", input));
  }

  private static Map<String, Object> result(String id, Object content) {
    return message("user", Map.of("type", "tool_result", "tool_use_id", id, "content", content));
  }

  private Path task(String extension, String id, Object... messages) throws IOException {
    Path tasks =
        home.resolve(".config/Code/User/globalStorage").resolve(extension).resolve("tasks");
    return Logs.write(
        tasks.resolve(id).resolve("api_conversation_history.json"), json(List.of(messages)));
  }

  @Test
  void aTaskWhoseCallsAreWrittenIntoItsAnswersIsRead() throws IOException {
    Path log =
        task(
            "saoudrizwan.claude-dev",
            "1767607200000",
            message(
                "user",
                "<task>\nFix the <task> tag\n</task>",
                "<environment_details>\n# Current Working Directory (/w/a (b)) Files\na.txt\n</environment_details>"),
            message(
                "assistant",
                "<thinking>hm</thinking>I will look.\n<read_file>\n<path>a.txt</path>\n</read_file>"),
            message(
                "user",
                "[read_file for 'a.txt'] Result:",
                "In the file: <feedback>not typed</feedback>"),
            message("assistant", "<execute_command>\n<command>make</command>\n</execute_command>"),
            message(
                "user",
                "[execute_command for 'make'] Result:",
                "Command executed.\nOutput:\nexit code 7 is a text"),
            message(
                "assistant",
                "<replace_in_file>\n<path>a.txt</path>\n<diff>\n------- SEARCH\nprice = 10\n=======\nprice = 11\n+++++++ REPLACE\n</diff>\n</replace_in_file>"),
            message(
                "user",
                "[replace_in_file for 'a.txt'] Result:\nThe content was successfully saved to a.txt."),
            message(
                "assistant",
                "<write_to_file>\n<path>b.txt</path>\n<content>price = 12</content>\n</write_to_file>"),
            message(
                "user",
                "[write_to_file for 'b.txt'] Result:",
                "The user denied this operation.\n<feedback>\nnot that one\n</feedback>"),
            message(
                "assistant",
                "<attempt_completion>\n<result>It is fixed.</result>\n</attempt_completion>"),
            message(
                "user",
                "[attempt_completion] Result:",
                "The user has provided feedback.\n<feedback>\nNow ship it\n</feedback>"),
            message("assistant", "Shipping."),
            message("user", "[ERROR] You did not use a tool in your previous response!"));
    assertThat(RecordedLogs.found(Agent.CLINE, home)).containsExactly(log);

    Logs.Read read = Logs.read(Agent.CLINE, log);

    assertThat(read.result().skipped()).isEmpty();
    assertThat(read.turns())
        .extracting(Turn::prompt)
        .containsExactly("Fix the <task> tag", "Now ship it");
    Turn first = read.turns().getFirst();
    assertThat(first.answer()).isEqualTo("I will look.\n\nIt is fixed.");
    assertThat(first.saidBy(Remark.Voice.USER)).isEqualTo("not that one");
    assertThat(steps(first)).containsExactly("UNKNOWN null: make", "edit a.txt +1 -1");
    assertThat(first.place().cwd()).isEqualTo("/w/a (b)");
    assertThat(first.time()).isEqualTo("2026-01-05T10:00:00Z");

    Path resumed =
        Logs.write(
            home.resolve("1767607200000/1767607200000.messages.json"),
            "{\"messages\":" + Files.readString(log) + "}");
    assertThat(Logs.read(Agent.CLINE, resumed).turns())
        .extracting(Turn::id)
        .isEqualTo(read.turns().stream().map(Turn::id).toList());
  }

  @ParameterizedTest
  @CsvSource({"ROO, rooveterinaryinc.roo-cline", "KILO, kilocode.kilo-code"})
  void theForksTasksAreRead(Agent agent, String extension) throws IOException {
    Path log =
        task(
            extension,
            "t",
            message("user", "<user_message>\nShip\n</user_message>"),
            Map.of("type", "reasoning"),
            call("a", "execute_command", Map.of("command", "ship")),
            result(
                "a",
                "Command executed in terminal within working directory '/w'. Exit code: 3\nOutput:\ndown"),
            call(
                "b",
                "apply_diff",
                Map.of(
                    "path",
                    "a.txt",
                    "diff",
                    "<<<<<<< SEARCH\n:start_line:1\n-------\nprice = 10\n=======\nprice = 11\n>>>>>>> REPLACE")),
            result("b", "{\"path\":\"a.txt\",\"operation\":\"modified\"}"),
            call("c", "write_to_file", Map.of("path", "b.txt", "content", "price = 12")),
            result("c", "{\"status\":\"error\",\"error\":\"disk full\"}"),
            call("d", "ask_followup_question", Map.of("question", "Where to?")),
            result("d", "<user_message>\nStaging\n</user_message>"),
            Map.of("role", "user", "isSummary", true, "content", "So far"),
            Map.of("role", "novel"));
    Logs.write(log.resolveSibling("history_item.json"), "{\"workspace\":\"/w\"}");
    assertThat(RecordedLogs.found(agent, home)).containsExactly(log);

    Logs.Read read = Logs.read(agent, log);

    assertThat(steps(read.only()))
        .containsExactly("FAILED 3: ship", "edit a.txt +1 -1", "failure of write_to_file");
    assertThat(read.only().errors()).containsExactly("down", "disk full");
    assertThat(read.only())
        .extracting(
            Turn::prompt,
            Turn::answer,
            turn -> turn.saidBy(Remark.Voice.USER),
            turn -> turn.place().cwd(),
            Turn::compacted)
        .containsExactly("Ship", "Where to?", "Staging", "/w", true);
    assertThat(read.result().skipped()).isEqualTo(Map.of("unknown record type 'novel'", 1));
  }

  @Test
  void aSubagentsCallOfSeveralCommandsGivesEachItsOwnStatus() throws IOException {
    List<Object> messages =
        List.of(
            message("user", "Look around"),
            call(
                "a",
                "run_commands",
                Map.of(
                    "commands",
                    List.of("make", Map.of("command", "ship", "args", List.of("a b"))))),
            result(
                "a",
                List.of(
                    Map.of("result", "made", "success", true),
                    Map.of("result", "[Command exited with code 3]\ndown", "success", false))));
    Path log =
        Logs.write(home.resolve("s/scout.messages.json"), json(Map.of("messages", messages)));
    Turn turn = Logs.read(Agent.CLINE, log).only();
    assertThat(turn)
        .extracting(Turn::session, Turn::subagent, Turn::brief)
        .containsExactly("s", "scout", "Look around");
    assertThat(steps(turn)).containsExactly("PASSED 0: make", "FAILED 3: ship 'a b'");
  }
}
