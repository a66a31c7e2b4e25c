package dev.recollect.component.agent.claude;

import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.TurnBuilder;
import java.util.List;
import java.util.stream.Collectors;

/** Finds what people and subagents said among Claude Code's tool calls, results and notices. */
final class ClaudeRemarks {
  private static final String REASON = "To tell you how to proceed, the user said:";
  private static final String AFTER_REASON = "\n\nNote: The user's next message";
  private static final String NOTIFICATION = "<task-notification>";
  private static final String RESULT = "<result>";

  /** Blocks that Claude Code adds to a subagent's report, or sends in place of one. */
  private static final List<String> NOT_REPORTED =
      List.of("agentId: ", "<usage>", "Async agent launched", "Spawned successfully");

  /** Some builds list a subagent's tool calls among its words. */
  private static final List<String> TOOL_LIST =
      List.of("[Tool: ", "(Some tool calls omitted", "--- RESULT ---");

  private ClaudeRemarks() {}

  /** A plan, a question and a subagent's last report are the agent's own words. */
  static void inCall(TurnBuilder draft, String tool, RecordValue input) {
    if (tool.equals("ExitPlanMode")) {
      draft.say(input.text("plan"));
    } else if (tool.equals("SubagentHandback")) {
      draft.say(input.text("message"));
    } else if (asksUser(tool)) {
      draft.say(
          input.get("questions").items().stream()
              .map(one -> one.text("question"))
              .collect(Collectors.joining("\n")));
    }
  }

  static void inResult(TurnBuilder draft, RecordValue result, RecordValue details) {
    String tool = draft.tools().toolOf(result.get("tool_use_id").id());
    RecordValue content = result.get("content");
    if (result.get("is_error").isTrue()) {
      String text = content.joinedText();
      if (text.startsWith("The user doesn't want to")) {
        draft.hear(Texts.between(text, REASON, AFTER_REASON));
      }
    } else if (asksUser(tool)) {
      RecordValue answers = details.get("answers");
      draft.hear(
          answers.isObject()
              ? answers.keys().stream()
                  .map(question -> answers.get(question).joinedText())
                  .collect(Collectors.joining("\n"))
              : content.joinedText());
    } else if (tool.equals("Task") || tool.equals("Agent")) {
      draft.report(
          content.texts().stream()
              .map(text -> InjectedText.without(text, "system-reminder"))
              .filter(text -> !Texts.startsWithAny(text, NOT_REPORTED))
              .collect(Collectors.joining("\n")));
    } else if (tool.equals("TaskOutput")) {
      RecordValue task = details.get("task");
      if (task.text("task_type").equals("local_agent") && task.text("status").equals("completed")) {
        draft.report(
            task.text("result")
                .lines()
                .filter(line -> !Texts.startsWithAny(line, TOOL_LIST))
                .collect(Collectors.joining("\n")));
      }
    }
  }

  /** The report of a subagent that worked in the background; empty for any other text. */
  static String reportIn(String text) {
    int start = text.startsWith(NOTIFICATION) ? text.indexOf(RESULT) : -1;
    int end = text.lastIndexOf("</result>");
    return start < 0 || end < start ? "" : text.substring(start + RESULT.length(), end);
  }

  /** Front ends offer the tool under their own MCP server's name. */
  private static boolean asksUser(String tool) {
    return tool.endsWith("AskUserQuestion");
  }
}
