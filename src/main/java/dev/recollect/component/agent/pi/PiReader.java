package dev.recollect.component.agent.pi;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.Edits;
import dev.recollect.component.transcript.ExitNotice;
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

/** Reads pi's entries in the order of the file, so that branches which were left are kept too. */
final class PiReader implements LogReader {
  private static final RecordParser PARSER =
      new RecordParser(
          """
          type id timestamp cwd name message role content text arguments command path edits oldText
          newText toolCallId isError output exitCode stopReason errorMessage nestedCalls calls status
          error
          """);

  private static final Set<String> SILENT_ENTRIES =
      Set.of(
          "model_change",
          "thinking_level_change",
          "usage",
          "context_edit",
          "branch_summary",
          "custom",
          "custom_message",
          "label");
  private static final Set<String> SILENT_ROLES =
      Set.of("system", "custom", "hookMessage", "branchSummary", "compactionSummary");
  private static final List<String> INTERRUPTIONS = List.of("Command aborted", "Operation aborted");
  private static final String SKILL = "<skill name=\"";
  private static final int HEADER_SLOT = 0;

  private final TurnCollector turns;
  private TurnContext turnContext;

  PiReader(Path log, TurnCollector turns) {
    this.turns = turns;
    this.turnContext = new TurnContext(LogNames.stem(log), null, Turn.Place.UNKNOWN);
  }

  @Override
  public RecordParser parser() {
    return PARSER;
  }

  @Override
  public void recall(RecordValue header) {
    turnContext =
        new TurnContext(
            requireNonNullElse(header.textOrNull("id"), turnContext.session()),
            null,
            new Turn.Place(header.textOrNull("cwd"), null, null, null));
  }

  @Override
  public void accept(RecordValue entry) {
    turns.at(entry.get("timestamp"));
    String type = entry.text("type");
    switch (type) {
      case "session" -> {
        recall(entry);
        turns.remember(HEADER_SLOT);
      }
      case "session_info" -> turns.title(turnContext.session(), entry.text("name"));
      case "compaction" -> Optional.ofNullable(turns.peek()).ifPresent(TurnBuilder::markCompacted);
      case "message" -> message(idOf(entry), entry.get("message"));
      default -> {
        if (!SILENT_ENTRIES.contains(type)) {
          turns.skipUnknown(type);
        }
      }
    }
  }

  /** An entry's id has only eight digits. A fork copies it, and the time too. */
  private static String idOf(RecordValue entry) {
    return entry.text("id").isEmpty() ? "" : entry.text("id") + entry.text("timestamp");
  }

  private void message(String id, RecordValue message) {
    String role = message.text("role");
    switch (role) {
      case "user" -> turns.open(id, turnContext).ask(typedIn(message.get("content")));
      case "assistant" -> answer(turns.current(id, turnContext), message);
      case "toolResult" -> result(turns.current(id, turnContext).tools(), message);
      case "bashExecution" -> {
        ToolCalls tools = turns.open(id, turnContext).tools();
        Integer exitCode = message.get("exitCode").integer();
        tools.startCommand(id, message.text("command"));
        tools.finish(id, ToolCalls.statusOf(exitCode), exitCode, message.get("output")::text);
      }
      default -> {
        if (!SILENT_ROLES.contains(role)) {
          turns.skipUnknown(role);
        }
      }
    }
  }

  /** A skill's command is logged as the skill's text, and an {@code @file} as the file's. */
  private static String typedIn(RecordValue content) {
    String text = InjectedText.withoutRecalled(content.joinedText()).strip();
    if (text.startsWith(SKILL)) {
      return ("/skill:"
              + Texts.between(text, SKILL, "\"")
              + " "
              + InjectedText.without(text, "skill").strip())
          .strip();
    }
    String typed =
        text.startsWith("<file name=\"") ? InjectedText.without(text, "file").strip() : text;
    return typed.isEmpty()
            && content.items().stream().anyMatch(block -> block.text("type").equals("image"))
        ? "[Image]"
        : typed;
  }

  private static void answer(TurnBuilder draft, RecordValue message) {
    for (RecordValue block : message.get("content").items()) {
      if (block.text("type").equals("toolCall")) {
        start(draft.tools(), block.text("id"), block);
      } else {
        draft.say(block.joinedText());
      }
    }
    if (message.text("stopReason").equals("error")) {
      draft.tools().fail(draft.tools().newId(), "api", message.text("errorMessage"));
    }
  }

  private static void start(ToolCalls tools, String id, RecordValue call) {
    String name = call.text("name");
    RecordValue arguments = call.get("arguments");
    switch (name) {
      case "bash", "powershell" -> tools.startCommand(id, arguments.text("command"));
      case "edit", "write" ->
          tools.startEdits(
              id,
              name,
              arguments.get("edits").or(arguments).items().stream()
                  .map(
                      one ->
                          Edits.ofReplacement(
                              arguments.text("path"),
                              one.text("oldText"),
                              one.get("newText").or(one.get("content")).text()))
                  .toList());
      default -> tools.startOther(id, name);
    }
  }

  private static void result(ToolCalls tools, RecordValue message) {
    // The calls that a script made are logged only here, and without their output.
    for (RecordValue call : message.get("nestedCalls").get("calls").items()) {
      String id = tools.newId();
      start(tools, id, call);
      if (!call.text("status").equals("unfinished")) {
        finish(tools, id, call.text("status").equals("error"), call.get("error"));
      }
    }
    finish(
        tools, message.text("toolCallId"), message.get("isError").isTrue(), message.get("content"));
  }

  private static void finish(ToolCalls tools, String id, boolean failed, RecordValue output) {
    if (!failed) {
      tools.finish(id, Status.PASSED, 0, output::joinedText);
      return;
    }
    ExitNotice notice = ExitNotice.in(output.joinedText());
    boolean interrupted = INTERRUPTIONS.stream().anyMatch(notice.output()::endsWith);
    tools.finish(
        id, interrupted ? Status.UNKNOWN : Status.FAILED, notice.exitCode(), notice::output);
  }
}
