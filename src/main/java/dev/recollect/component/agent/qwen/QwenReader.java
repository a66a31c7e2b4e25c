package dev.recollect.component.agent.qwen;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Step;
import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn;
import dev.recollect.component.agent.gemini.GeminiReport;
import dev.recollect.component.transcript.Edits;
import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.LogReader;
import dev.recollect.component.transcript.RecordParser;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.ToolCalls;
import dev.recollect.component.transcript.TurnBuilder;
import dev.recollect.component.transcript.TurnCollector;
import dev.recollect.component.transcript.TurnContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads Qwen Code's records. Each says where it was written, and holds parts as Gemini's do. */
final class QwenReader implements LogReader {
  private static final RecordParser PARSER =
      new RecordParser(
          """
          uuid sessionId agentId timestamp type subtype provenance cwd gitBranch message parts text
          thought inlineData functionCall functionResponse id name args command file_path old_string
          new_string content response output error toolCallResult status errorType systemPayload
          displayText customTitle
          """);

  private static final Set<String> TYPED = Set.of("", "mid_turn_user_message");
  private static final Set<String> SUBAGENT_TOOLS = Set.of("agent", "task");
  private static final String HOOK_CONTEXT = "qwen:user-prompt-submit-context";
  private static final String ATTACHED_FILES = "--- Content from referenced files ---";

  private final Path log;
  private final TurnCollector turns;

  QwenReader(Path log, TurnCollector turns) {
    this.log = log;
    this.turns = turns;
  }

  @Override
  public RecordParser parser() {
    return PARSER;
  }

  @Override
  public void accept(RecordValue record) {
    turns.at(record.get("timestamp"));
    String id = record.text("uuid");
    String type = record.text("type");
    TurnContext turnContext =
        new TurnContext(
            requireNonNullElse(record.textOrNull("sessionId"), LogNames.stem(log)),
            record.textOrNull("agentId"),
            new Turn.Place(record.textOrNull("cwd"), record.textOrNull("gitBranch"), null, null));
    List<RecordValue> parts = record.get("message").get("parts").items();
    switch (type) {
      case "user" -> turns.open(id, turnContext).ask(typedIn(record));
      case "assistant" -> parts.forEach(part -> answer(turns.current(id, turnContext), part));
      case "tool_result" ->
          parts.forEach(
              part ->
                  result(
                      turns.current(id, turnContext),
                      part.get("functionResponse"),
                      record.get("toolCallResult")));
      case "system" -> {
        // The other kinds are measurements, snapshots and the program's own commands.
        if (record.text("subtype").equals("custom_title")) {
          turns.title(turnContext.session(), record.get("systemPayload").text("customTitle"));
        } else if (record.text("subtype").equals("chat_compression")) {
          Optional.ofNullable(turns.peek()).ifPresent(TurnBuilder::markCompacted);
        }
      }
      default -> turns.skipUnknown(type);
    }
  }

  /** Empty for a notice, a timer's prompt, and the like. */
  private static String typedIn(RecordValue record) {
    if (!TYPED.contains(record.text("subtype"))) {
      return "";
    }
    RecordValue parts = record.get("message").get("parts");
    String text =
        requireNonNullElse(
            record.get("systemPayload").textOrNull("displayText"), parts.joinedText());
    int files = text.indexOf(ATTACHED_FILES);
    String typed =
        InjectedText.withoutRecalled(
                InjectedText.without(files < 0 ? text : text.substring(0, files), HOOK_CONTEXT))
            .strip();
    return typed.isEmpty()
            && parts.items().stream().anyMatch(part -> part.get("inlineData").exists())
        ? "[Image]"
        : typed;
  }

  private static void answer(TurnBuilder draft, RecordValue part) {
    RecordValue call = part.get("functionCall");
    if (!call.exists()) {
      draft.say(part.joinedText());
      return;
    }
    String id = call.text("id");
    String name = call.text("name");
    RecordValue arguments = call.get("args");
    switch (name) {
      case "run_shell_command" -> draft.tools().startCommand(id, arguments.text("command"));
      case "edit", "replace", "write_file" -> {
        String after = arguments.get("new_string").or(arguments.get("content")).text();
        Step.Edit edit =
            Edits.ofReplacement(arguments.text("file_path"), arguments.text("old_string"), after);
        draft.tools().startEdits(id, name, List.of(edit));
      }
      default -> draft.tools().startOther(id, name);
    }
  }

  private static void result(TurnBuilder draft, RecordValue reply, RecordValue outcome) {
    ToolCalls tools = draft.tools();
    String id = reply.text("id");
    RecordValue error = reply.get("response").get("error");
    RecordValue text = error.or(reply.get("response").get("output"));
    if (outcome.text("status").equals("cancelled")
        || outcome.text("errorType").equals("execution_denied")) {
      tools.finish(id, Status.UNKNOWN, null, () -> "");
    } else if (tools.isCommand(id) && text.text().startsWith("Command: ")) {
      GeminiReport report = GeminiReport.of(text.text());
      Status status = error.exists() ? Status.FAILED : ToolCalls.statusOf(report.exitCode());
      tools.finish(id, status, report.exitCode(), report::output);
    } else if (error.exists()) {
      tools.finish(id, Status.FAILED, null, text::text);
    } else {
      // A command without a report was cancelled, or goes on in the background.
      tools.finish(id, tools.isCommand(id) ? Status.UNKNOWN : Status.PASSED, null, text::text);
      if (SUBAGENT_TOOLS.contains(tools.toolOf(id))) {
        draft.report(text.joinedText());
      }
    }
  }
}
