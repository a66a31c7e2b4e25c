package dev.recollect.component.agent.cline;

import dev.recollect.base.model.Step.Status;
import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.Edits;
import dev.recollect.component.transcript.ExitNotice;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.SearchBlocks;
import dev.recollect.component.transcript.ToolCalls;
import dev.recollect.component.transcript.TurnBuilder;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the tools of Cline and its forks do, and how their results read. */
final class ClineTools {
  private static final Set<String> QUESTIONS = Set.of("ask_followup_question", "ask_question");

  /** These end the agent's turn, so the next prompt arrives as their result. */
  private static final Set<String> CLOSING =
      Set.of("attempt_completion", "plan_mode_respond", "plan_mode_response");

  private static final Pattern HEADING = Pattern.compile("(?s)\\[\\w+(?: .*?)?] Result:\\s*");
  private static final Pattern EXIT_CODE = Pattern.compile("(?i)exit code:? (-?\\d{1,9})");
  private static final Pattern REFUSAL =
      Pattern.compile(
          "(?i)(?:the )?user (?:denied|rejected)|(?:tool call )?denied by|skipping tool|task was interrupted");
  private static final List<String> FAILURES =
      List.of(
          "The tool execution failed",
          "Unable to apply diff",
          "File does not exist at path",
          "<error_details>");
  private static final String OUTPUT = "\nOutput:\n";

  private ClineTools() {}

  static void start(TurnBuilder draft, String id, String name, RecordValue input) {
    ToolCalls tools = draft.tools();
    String path = input.get("path").or(input.get("absolutePath")).or(input.get("file_path")).text();
    switch (name) {
      case "execute_command" -> tools.startCommand(id, input.text("command"));
      case "run_commands" -> {
        List<RecordValue> commands = input.get("commands").or(input.get("cmd")).or(input).items();
        for (int i = 0; i < commands.size(); i++) {
          RecordValue one = commands.get(i);
          String arguments =
              one.get("args").texts().stream()
                  .map(word -> " " + Texts.shellWord(word))
                  .collect(Collectors.joining());
          tools.startCommand(partOf(id, i), one.get("command").or(one).text() + arguments);
        }
      }
      case "editor",
          "edit",
          "edit_file",
          "search_replace",
          "search_and_replace",
          "write_to_file",
          "insert_content" -> {
        String before = input.get("old_text").or(input.get("old_string")).text();
        String after =
            input.get("new_text").or(input.get("new_string")).or(input.get("content")).text();
        tools.startEdits(id, name, List.of(Edits.ofReplacement(path, before, after)));
      }
      case "replace_in_file", "apply_diff" ->
          tools.startEdits(id, name, SearchBlocks.editsIn(input.text("diff"), path));
      case "apply_patch" ->
          tools.startEdits(
              id, name, Edits.ofPatch(input.get("input").or(input.get("patch")).or(input).text()));
      case "use_mcp_tool" ->
          tools.startOther(id, input.text("server_name") + "__" + input.text("tool_name"));
      default -> {
        if (QUESTIONS.contains(name)
            || CLOSING.contains(name)
            || name.equals("submit_and_exit")
            || name.equals("act_mode_respond")) {
          draft.say(
              input
                  .get("result")
                  .or(input.get("response"))
                  .or(input.get("question"))
                  .or(input.get("summary"))
                  .text());
        }
        tools.startOther(id, name.replace("--", "__"));
      }
    }
  }

  /** Returns the prompt that the result holds, if any. */
  static String finish(TurnBuilder draft, String id, RecordValue content, boolean isError) {
    ToolCalls tools = draft.tools();
    String whole = content.joinedText();
    Matcher heading = HEADING.matcher(whole);
    String text = heading.lookingAt() ? whole.substring(heading.end()) : whole;
    if (CLOSING.contains(tools.toolOf(id))) {
      return ClineInput.typedIn(text);
    }
    if (QUESTIONS.contains(tools.toolOf(id)) && !isError) {
      draft.hear(tools.toolOf(id).equals("ask_question") ? text : ClineInput.typedIn(text));
      return "";
    }
    // Some results are JSON in a string. That of any other tool may be a file that was read.
    boolean mayBeJson =
        Texts.startsWithAny(
            text, List.of("{\"query\":", "[{\"query\":", "{\"error\":", "{\"status\":"));
    List<RecordValue> outcomes = (mayBeJson ? ClineReader.PARSER.parse(text) : content).items();
    RecordValue first = outcomes.isEmpty() ? RecordValue.MISSING : outcomes.getFirst();
    String error = first.text("error");
    if (first.text("status").equals("denied")
        || REFUSAL.matcher(error.isEmpty() ? text : error).lookingAt()) {
      draft.hear(first.text("feedback") + ClineInput.typedIn(text));
    } else if (first.get("success").exists()) {
      for (int i = 0; i < outcomes.size(); i++) {
        finishPart(tools, partOf(id, i), outcomes.get(i));
      }
    } else if (isError
        || first.text("status").equals("error")
        || Texts.startsWithAny(text, FAILURES)) {
      tools.finish(id, Status.FAILED, null, () -> error.isEmpty() ? text : error);
    } else if (tools.isCommand(id)) {
      finishInTerminal(tools, id, text);
    } else {
      tools.finish(id, Status.PASSED, null, () -> "");
    }
    return "";
  }

  /** One call may run several commands, and has an outcome for each. */
  private static String partOf(String id, int index) {
    return index == 0 ? id : id + "/" + index;
  }

  private static void finishPart(ToolCalls tools, String id, RecordValue outcome) {
    if (outcome.get("success").isTrue()) {
      tools.finish(id, Status.PASSED, 0, outcome.get("result")::text);
    } else {
      ExitNotice notice = ExitNotice.in(outcome.text("result"));
      tools.finish(
          id,
          Status.FAILED,
          notice.exitCode(),
          () -> notice.exitCode() == null ? outcome.text("error") : notice.output());
    }
  }

  /** An editor's terminal does not always tell the exit code. */
  private static void finishInTerminal(ToolCalls tools, String id, String report) {
    int label = report.indexOf(OUTPUT);
    Matcher code = EXIT_CODE.matcher(label < 0 ? report : report.substring(0, label));
    Integer exitCode = code.find() ? Integer.valueOf(code.group(1)) : null;
    tools.finish(
        id,
        ToolCalls.statusOf(exitCode),
        exitCode,
        () -> label < 0 ? "" : report.substring(label + OUTPUT.length()));
  }
}
