package dev.recollect.component.transcript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Remark;
import dev.recollect.base.model.Step;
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
import org.junit.jupiter.params.provider.ValueSource;

class RemarksTest {
  @TempDir Path folder;

  private List<Turn> read(ClaudeLog log) throws IOException {
    return log.read(folder.resolve("s1.jsonl")).turns();
  }

  @Test
  void aFrontEndsWrapperIsNotPartOfThePrompt() {
    assertThat(
            ProgramText.typedIn(
                "<system_instruction>\nYou run inside an app.\n</system_instruction>\n\n"
                    + "<system_instruction>Read a.md</system_instruction>\nRename the cart table\n<system-reminder>Be brief</system-reminder>"))
        .isEqualTo("Rename the cart table");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Why is <system_instruction>x</system_instruction> in my title?",
        "<system_instruction> is never closed in this log",
        "Full transcript available at: /tmp/a.output\nWhy does this line appear?"
      })
  void aPersonMayTalkAboutSuchText(String prompt) {
    assertThat(ProgramText.typedIn(prompt)).isEqualTo(prompt);
  }

  @Test
  void aPlanIsKeptWithoutTheHintsAfterIt() {
    assertThat(
            ProgramText.typedIn(
                "Implement the following plan:\n\n# Split the cart\n\n\n"
                    + "If you need specific details from before exiting plan mode (like code), read the full transcript at: /a.jsonl"))
        .isEqualTo("Implement the following plan:\n\n# Split the cart");
  }

  @Test
  void aNotificationIsAReportAndNoPrompt() throws IOException {
    List<Turn> turns =
        read(
            new ClaudeLog()
                .user("Audit the cart")
                .says("Started.")
                .user(
                    "<task-notification>\n<result>Totals round <b>twice</b>.</result>\n</task-notification>\nFull transcript available at: /tmp/a.output")
                .says("One fault.")
                .user("Operation stopped by hook: busy\n\nTry later."));

    assertThat(turns).extracting(Turn::prompt).containsExactly("Audit the cart", null);
    assertThat(turns.getLast().remarks())
        .containsExactly(
            new Remark(Remark.Voice.SUBAGENT, 0, "Totals round <b>twice</b>."),
            new Remark(Remark.Voice.AGENT, 0, "One fault."));
  }

  @Test
  void answersReasonsAndReportsAreKeptInOrder() throws IOException {
    Turn turn =
        read(new ClaudeLog()
                .user("Add a cache")
                .tool("Agent", Map.of(), "Redis is already there.", false, Map.of())
                .bash("make", "ok", false)
                .tool(
                    "AskUserQuestion",
                    Map.of("questions", List.of(Map.of("question", "For how long?"))),
                    "User has answered",
                    false,
                    Map.of("answers", Map.of("For how long?", "Ten minutes")))
                .tool(
                    "Edit",
                    Map.of("file_path", "/shop/a"),
                    "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nnot in a global",
                    true)
                .says("Done."))
            .getFirst();

    assertThat(turn.remarks())
        .containsExactly(
            new Remark(Remark.Voice.SUBAGENT, 0, "Redis is already there."),
            new Remark(Remark.Voice.AGENT, 1, "For how long?"),
            new Remark(Remark.Voice.USER, 1, "Ten minutes"),
            new Remark(Remark.Voice.USER, 1, "not in a global"),
            new Remark(Remark.Voice.AGENT, 1, "Done."));
    assertThat(turn.answer()).isEqualTo("For how long?\n\nDone.");
  }

  @Test
  void wordsTypedWhileApprovingAToolOpenATurn() throws IOException {
    List<Turn> turns =
        read(
            new ClaudeLog()
                .user("Validate the id")
                .message(
                    "assistant",
                    List.of(
                        Map.of(
                            "type",
                            "tool_use",
                            "id",
                            "t",
                            "name",
                            "Bash",
                            "input",
                            Map.of("command", "make"))),
                    Map.of())
                .user(
                    List.of(
                        Map.of("type", "tool_result", "tool_use_id", "t", "content", "ok"),
                        Map.of("type", "text", "text", "is there no library for it?")))
                .says("There is."));

    assertThat(turns)
        .extracting(Turn::prompt, Turn::answer)
        .containsExactly(
            tuple("Validate the id", ""), tuple("is there no library for it?", "There is."));
    assertThat(turns.getFirst().steps())
        .containsExactly(new Step.Command("make", Step.Status.PASSED, null, "ok"));
  }

  @Test
  void theSentenceAfterABuiltInCommandIsThePrompt() throws IOException {
    List<Turn> turns =
        read(
            new ClaudeLog()
                .user(
                    "<command-name>/goal</command-name><command-args>make the tests pass</command-args>")
                .user("<local-command-stdout>Goal set</local-command-stdout>")
                .says("They pass."));

    assertThat(turns).extracting(Turn::prompt).containsExactly("/goal make the tests pass");
  }

  @Test
  void codexKeepsAnswersReportsAndAReadableVerdict() throws IOException {
    String verdict =
        Logs.json(
            Map.of(
                "overall_correctness",
                "patch is incorrect",
                "overall_explanation",
                "It leaks.",
                "findings",
                List.of(
                    Map.of(
                        "title",
                        "[P1] Close the file",
                        "body",
                        "The reader stays open.",
                        "code_location",
                        Map.of(
                            "absolute_file_path",
                            "/shop/a.go",
                            "line_range",
                            Map.of("start", 7))))));
    Path log = folder.resolve("rollout-a.jsonl");
    Files.write(
        log,
        Stream.of(
                Map.of("type", "message", "role", "user", "content", "Review it"),
                Map.of(
                    "type",
                    "function_call",
                    "name",
                    "request_user_input",
                    "call_id",
                    "c",
                    "arguments",
                    "{\"questions\":[{\"id\":\"q\",\"question\":\"Tests too?\"}]}"),
                Map.of(
                    "type",
                    "function_call_output",
                    "call_id",
                    "c",
                    "output",
                    "{\"answers\":{\"q\":{\"answers\":[\"No\"]}}}"),
                Map.of(
                    "type",
                    "message",
                    "role",
                    "user",
                    "content",
                    "<subagent_notification>\n{\"status\":{\"completed\":\"One leak.\"}}\n</subagent_notification>"),
                Map.of("type", "message", "role", "assistant", "content", verdict))
            .map(item -> Logs.json(Map.of("type", "response_item", "payload", item)))
            .toList());

    assertThat(Logs.read(Agent.CODEX, log).turns().getFirst().remarks())
        .containsExactly(
            new Remark(Remark.Voice.AGENT, 0, "Tests too?"),
            new Remark(Remark.Voice.USER, 0, "No"),
            new Remark(Remark.Voice.SUBAGENT, 0, "One leak."),
            new Remark(
                Remark.Voice.AGENT,
                0,
                "Verdict: patch is incorrect. It leaks.\n\n- [P1] Close the file (/shop/a.go:7): The reader stays open."));
  }
}
