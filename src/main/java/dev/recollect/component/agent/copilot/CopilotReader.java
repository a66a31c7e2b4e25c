package dev.recollect.component.agent.copilot;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Copilot CLI's events. A subagent's events lie among the conversation's own. */
final class CopilotReader implements LogReader {
  private static final RecordParser PARSER =
      new RecordParser(
          """
          type data id timestamp agentId sessionId context cwd branch repository repositoryHost
          content source isAutopilotContinuation toolCallId parentToolCallId toolName arguments
          command path old_str new_str file_text input patch success result error message code title
          """);

  /**
   * The families of events that the client documents. Most of their members say nothing to keep.
   */
  private static final List<String> KNOWN =
      List.of(
          "session.",
          "assistant.",
          "system.",
          "tool.",
          "subagent.",
          "hook.",
          "permission.",
          "skill.",
          "abort",
          "agent.",
          "auto_mode_switch.",
          "capabilities.",
          "command.",
          "commands.",
          "elicitation.",
          "exit_plan_mode.",
          "external_tool.",
          "human_response.",
          "mcp.",
          "mcp_app.",
          "model.",
          "pending_messages.",
          "prompt_cache_break",
          "sampling.",
          "sandbox.",
          "session_limits_exhausted.",
          "tool_search.",
          "ui.",
          "user_input.",
          "workflow.");

  private static final Set<String> REFUSALS = Set.of("denied", "rejected", "aborted", "cancelled");
  private static final Pattern EXIT = Pattern.compile("<[^<>\\n]*exit code (-?\\d{1,9})>\\s*\\z");

  /** What hooks, ours too, add to a result comes after its trailer. */
  private static final Pattern HOOKS_WORDS =
      Pattern.compile("\\n\\nTool \"\\w+\" \\w+\\. Additional guidance from ");

  private static final int LONGEST_TRAILER = 200;
  private static final int START_SLOT = 0;
  private static final int CONTEXT_SLOT = 1;

  private final TurnCollector turns;
  private final Map<String, TurnBuilder> subagents = new HashMap<>();
  private String session;
  private Turn.Place place = Turn.Place.UNKNOWN;

  CopilotReader(Path log, TurnCollector turns) {
    this.turns = turns;
    this.session =
        log.endsWith("events.jsonl") ? LogNames.of(log.resolveSibling("")) : LogNames.stem(log);
  }

  @Override
  public RecordParser parser() {
    return PARSER;
  }

  @Override
  public void recall(RecordValue record) {
    RecordValue data = record.get("data");
    session = requireNonNullElse(data.textOrNull("sessionId"), session);
    RecordValue context = data.get("context").or(data);
    if (context.textOrNull("cwd") != null) {
      String repository = context.textOrNull("repository");
      String host = requireNonNullElse(context.textOrNull("repositoryHost"), "github.com");
      place =
          new Turn.Place(
              context.text("cwd"),
              context.textOrNull("branch"),
              repository == null ? null : "https://" + host + "/" + repository,
              null);
    }
  }

  @Override
  public void accept(RecordValue record) {
    turns.at(record.get("timestamp"));
    RecordValue data = record.get("data");
    String type = record.text("type");
    switch (type) {
      case "session.start", "session.resume", "session.context_changed" -> {
        recall(record);
        turns.remember(type.equals("session.start") ? START_SLOT : CONTEXT_SLOT);
      }
      case "session.title_changed" -> turns.title(session, data.text("title"));
      case "session.compaction_complete" -> {
        if (data.get("success").isTrue() && subagentOf(record).isEmpty()) {
          Optional.ofNullable(turns.peek()).ifPresent(TurnBuilder::markCompacted);
        }
      }
      case "session.error" ->
          draftFor(record).tools().fail(record.text("id"), "api", data.text("message"));
      case "user.message" -> input(record, data);
      case "assistant.message" -> draftFor(record).say(data.text("content"));
      case "tool.user_requested" -> start(open(record).tools(), data);
      case "tool.execution_start" -> start(draftFor(record).tools(), data);
      case "tool.execution_complete" -> finish(draftFor(record).tools(), data);
      default -> {
        if (!Texts.startsWithAny(type, KNOWN)) {
          turns.skipUnknown(type);
        }
      }
    }
  }

  private void input(RecordValue record, RecordValue data) {
    String text = InjectedText.withoutRecalled(data.text("content")).strip();
    String source = data.text("source");
    if (!subagentOf(record).isEmpty()) {
      TurnBuilder draft = draftFor(record);
      if (!draft.hasWork()) {
        draft.brief(text);
      }
    } else if (!text.isEmpty()
        && !data.get("isAutopilotContinuation").isTrue()
        && !Texts.startsWithAny(source, List.of("skill-", "agent-", "system"))) {
      open(record).ask(text);
    }
  }

  private TurnBuilder open(RecordValue record) {
    subagents.clear();
    return turns.open(record.text("id"), new TurnContext(session, null, place));
  }

  private TurnBuilder draftFor(RecordValue record) {
    String id = record.text("id");
    TurnBuilder main = turns.current(id, new TurnContext(session, null, place));
    String subagent = subagentOf(record);
    return subagent.isEmpty()
        ? main
        : subagents
            .computeIfAbsent(
                subagent, _ -> turns.openBeside(id, new TurnContext(session, subagent, place)))
            .touch(turns.time());
  }

  private static String subagentOf(RecordValue record) {
    return record.get("agentId").or(record.get("data").get("parentToolCallId")).text();
  }

  private static void start(ToolCalls tools, RecordValue data) {
    String id = data.text("toolCallId");
    String name = data.text("toolName");
    RecordValue arguments = data.get("arguments");
    switch (name) {
      case "bash", "powershell", "local_shell" -> tools.startCommand(id, arguments.text("command"));
      case "edit", "create" -> {
        String after = arguments.get("new_str").or(arguments.get("file_text")).text();
        tools.startEdits(
            id,
            name,
            List.of(Edits.ofReplacement(arguments.text("path"), arguments.text("old_str"), after)));
      }
      case "apply_patch" -> {
        RecordValue patch = arguments.get("input").or(arguments.get("patch")).or(arguments);
        tools.startEdits(id, name, Edits.ofPatch(patch.text()));
      }
      default -> tools.startOther(id, name);
    }
  }

  /** A failed command counts as a successful call; only the trailer of its output tells. */
  private static void finish(ToolCalls tools, RecordValue data) {
    String id = data.text("toolCallId");
    RecordValue error = data.get("error");
    if (!data.get("success").isTrue()) {
      Status status = REFUSALS.contains(error.text("code")) ? Status.UNKNOWN : Status.FAILED;
      tools.finish(id, status, null, error.get("message").or(error)::text);
    } else if (tools.isCommand(id)) {
      String output = HOOKS_WORDS.split(data.get("result").text("content"), 2)[0];
      Matcher trailer =
          EXIT.matcher(output)
              .region(Math.max(0, output.length() - LONGEST_TRAILER), output.length());
      Integer exitCode = trailer.find() ? Integer.valueOf(trailer.group(1)) : null;
      String printed = exitCode == null ? output : output.substring(0, trailer.start());
      tools.finish(id, ToolCalls.statusOf(exitCode), exitCode, printed::strip);
    } else {
      tools.finish(id, Status.PASSED, null, () -> "");
    }
  }
}
