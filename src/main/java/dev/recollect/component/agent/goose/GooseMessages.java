package dev.recollect.component.agent.goose;

import dev.recollect.base.model.Step.Status;
import dev.recollect.component.transcript.Edits;
import dev.recollect.component.transcript.ExitNotice;
import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.RecordParser;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.ToolCalls;
import dev.recollect.component.transcript.TurnBuilder;
import dev.recollect.component.transcript.TurnCollector;
import dev.recollect.component.transcript.TurnContext;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What the messages of one Goose session mean. */
final class GooseMessages {
  static final RecordParser PARSER =
      new RecordParser(
          """
          type text id toolCall toolResult status value error name arguments command path before after
          content file_text old_str new_str isError structuredContent exit_code annotations audience
          userVisible agentVisible message
          """);

  private static final Set<String> SILENT_BLOCKS =
      Set.of(
          "image",
          "document",
          "thinking",
          "redactedThinking",
          "reasoning",
          "actionRequired",
          "toolConfirmationRequest",
          "frontendToolRequest",
          "systemNotification",
          "contextLengthExceeded",
          "summarizationRequested",
          "conversationCompacted");
  private static final String REFUSAL = "The user has declined to run this tool";
  private static final String AFTER_SUMMARY = "Your context was compacted";

  private final TurnCollector turns;
  private final TurnContext turnContext;

  GooseMessages(TurnCollector turns, TurnContext turnContext) {
    this.turns = turns;
    this.turnContext = turnContext;
  }

  void accept(String id, String role, RecordValue blocks, RecordValue metadata) {
    if (!blocks.isArray()) {
      turns.skip(LogReading.INVALID);
      return;
    }
    // Hidden from the user are summaries, reminders, and the copy of a prompt after a summary.
    if (metadata.get("userVisible").exists() && !metadata.get("userVisible").isTrue()) {
      if (blocks.joinedText().startsWith(AFTER_SUMMARY)) {
        Optional.ofNullable(turns.peek()).ifPresent(TurnBuilder::markCompacted);
      }
      return;
    }
    switch (role) {
      case "user" -> input(id, blocks);
      case "assistant" -> {}
      default -> {
        turns.skipUnknown(role);
        return;
      }
    }
    for (RecordValue block : blocks.items()) {
      TurnBuilder draft = turns.current(id, turnContext);
      String type = block.text("type");
      switch (type) {
        case "text" -> draft.say(role.equals("assistant") ? block.text("text") : "");
        case "toolRequest" ->
            start(draft.tools(), block.text("id"), block.get("toolCall").get("value"));
        case "toolResponse" -> finish(draft.tools(), block.text("id"), block.get("toolResult"));
        case "error" -> draft.tools().fail(draft.tools().newId(), "api", block.text("message"));
        default -> {
          if (!SILENT_BLOCKS.contains(type)) {
            turns.skipUnknown(type);
          }
        }
      }
    }
  }

  private void input(String id, RecordValue blocks) {
    String typed = InjectedText.withoutRecalled(textFor("user", blocks)).strip();
    if (!typed.isEmpty()) {
      turns.open(id, turnContext).ask(typed);
    } else if (blocks.items().stream().anyMatch(block -> block.text("type").equals("image"))) {
      turns.open(id, turnContext).ask("[Image]");
    }
  }

  /** A block may be meant for only the user or the model, and a result often has one for each. */
  private static String textFor(String reader, RecordValue blocks) {
    return blocks.items().stream()
        .filter(
            block -> {
              List<String> audience = block.get("annotations").get("audience").texts();
              return audience.isEmpty() || audience.contains(reader);
            })
        .map(block -> block.text("text"))
        .collect(Collectors.joining("\n"));
  }

  private static void start(ToolCalls tools, String id, RecordValue call) {
    String name = call.text("name").replaceFirst("^developer__", "");
    RecordValue arguments = call.get("arguments");
    RecordValue after =
        arguments
            .get("after")
            .or(arguments.get("content"))
            .or(arguments.get("new_str"))
            .or(arguments.get("file_text"));
    if (name.equals("shell")) {
      tools.startCommand(id, arguments.text("command"));
    } else if (Set.of("edit", "write", "text_editor").contains(name) && after.exists()) {
      String before = arguments.get("before").or(arguments.get("old_str")).text();
      tools.startEdits(
          id, name, List.of(Edits.ofReplacement(arguments.text("path"), before, after.text())));
    } else {
      tools.startOther(id, name);
    }
  }

  /** Early builds give a bare list of blocks, which says nothing of a command's exit code. */
  private static void finish(ToolCalls tools, String id, RecordValue result) {
    RecordValue value = result.get("value");
    ExitNotice notice =
        ExitNotice.in(result.text("error") + textFor("assistant", value.get("content").or(value)));
    Integer exitCode = value.get("structuredContent").get("exit_code").integer();
    Status status;
    if (notice.output().contains(REFUSAL)) {
      status = Status.UNKNOWN;
    } else if (result.text("status").equals("error") || value.get("isError").isTrue()) {
      status = Status.FAILED;
    } else {
      status = tools.isCommand(id) ? ToolCalls.statusOf(exitCode) : Status.PASSED;
    }
    tools.finish(id, status, exitCode, notice::output);
  }
}
