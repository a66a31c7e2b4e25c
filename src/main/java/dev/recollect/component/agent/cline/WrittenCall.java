package dev.recollect.component.agent.cline;

import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.RecordValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A tool call that the model wrote into its answer as elements, as it did in earlier builds. */
record WrittenCall(String wordsBefore, String tool, RecordValue arguments) {
  private static final Pattern OPENING =
      Pattern.compile(
          "(?m)^ *<(execute_command|write_to_file|replace_in_file|apply_diff|apply_patch|insert_content"
              + "|search_and_replace|attempt_completion|ask_followup_question|plan_mode_respon(?:d|se)"
              + "|act_mode_respond|read_file|list_files|search_files|codebase_search"
              + "|list_code_definition_names|browser_action|web_fetch|web_search|use_mcp_tool"
              + "|access_mcp_resource|load_mcp_documentation|fetch_instructions|new_task|switch_mode"
              + "|update_todo_list|summarize_task|condense)>");
  private static final List<String> PARAMETERS =
      List.of(
          "command",
          "path",
          "content",
          "diff",
          "input",
          "result",
          "question",
          "response",
          "server_name",
          "tool_name");

  /** Only the first call of an answer was ever run. */
  static Optional<WrittenCall> in(String answer) {
    Matcher opening = OPENING.matcher(answer);
    if (!opening.find()) {
      return Optional.empty();
    }
    String body = InjectedText.inside(answer.substring(opening.start()), opening.group(1));
    Map<String, RecordValue> arguments = new HashMap<>();
    PARAMETERS.stream()
        .filter(name -> body.contains("<" + name + ">"))
        .forEach(name -> arguments.put(name, new RecordValue(InjectedText.inside(body, name))));
    return Optional.of(
        new WrittenCall(
            answer.substring(0, opening.start()), opening.group(1), new RecordValue(arguments)));
  }
}
