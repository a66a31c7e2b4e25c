package dev.recollect.component.agent.codex;

import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.LogReader;
import dev.recollect.component.transcript.RecordParser;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.Timestamps;
import dev.recollect.component.transcript.ToolCalls;
import dev.recollect.component.transcript.TurnBuilder;
import dev.recollect.component.transcript.TurnCollector;
import dev.recollect.component.transcript.TurnContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads Codex's rollouts. Prompts and answers are logged twice, as the model saw them and as
 * events; the event tells what a person typed, and the model's copy stands in where none is logged.
 */
final class CodexReader implements LogReader {
  static final RecordParser PARSER =
      new RecordParser(
          """
          type timestamp payload record_type id cwd git branch repository_url source subagent
          thread_spawn parent_thread_id forked_from_id turn_id thread_name user_facing_hint message
          item role content text images local_images name namespace call_id arguments input action
          cmd command session_id cell_id output metadata exit_code aggregated_output stdout stderr
          status success changes unified_diff move_path invocation server tool result Err Ok
          isError error last_agent_message questions question answers completed
          """);
  private static final Set<String> IGNORED =
      Set.of(
          "world_state",
          "reasoning",
          "ghost_snapshot",
          "web_search_call",
          "image_generation_call",
          "tool_search_call",
          "tool_search_output",
          "compaction",
          "compaction_summary",
          "token_count",
          "thread_settings_applied",
          "agent_reasoning",
          "agent_reasoning_raw_content",
          "context_compacted",
          "thread_rolled_back",
          "sub_agent_activity",
          "web_search_end",
          "view_image_tool_call",
          "image_generation_end",
          "item_started",
          "undo_completed",
          "thread_goal_updated",
          "context_compaction",
          "configuration_update",
          "token_usage_record",
          "security_risk_score",
          "retained_context",
          "realtime_item",
          "guardian_assessment");

  private static final List<String> IGNORED_FAMILIES =
      List.of("inter_agent_communication", "collab_", "dynamic_tool");
  private static final int TASK_SLOT = 0;
  private static final int FOLDER_SLOT = 1;
  private static final int FIRST_THREAD_SLOT = 2;

  private final TurnCollector turns;
  private final CodexThreads threads;
  private String taskId = "";
  private @Nullable String cwd;
  private long turnsInTask;
  private boolean hasPromptEvents;
  private boolean inReview;

  // Of the open turn:
  private CodexTools tools = new CodexTools(new ToolCalls());
  private boolean awaitsPromptEvent;
  private int replies;
  private int replyEvents;

  CodexReader(Path file, TurnCollector turns) {
    this.turns = turns;
    this.threads = new CodexThreads(file);
  }

  @Override
  public RecordParser parser() {
    return PARSER;
  }

  @Override
  public long state() {
    return (turnsInTask << 2) | (hasPromptEvents ? 2 : 0) | (inReview ? 1 : 0);
  }

  @Override
  public void restore(long state) {
    turnsInTask = state >> 2;
    hasPromptEvents = (state & 2) != 0;
    inReview = (state & 1) != 0;
  }

  @Override
  public void recall(RecordValue record) {
    RecordValue payload = record.get("payload").or(record);
    switch (record.text("type")) {
      case "session_meta", "" -> threads.add(payload, Timestamps.of(record.get("timestamp")));
      case "turn_context" -> cwd = payload.textOrNull("cwd");
      case "event_msg" -> taskId = payload.get("turn_id").id();
      default -> cwd = CodexInput.folderIn(payload.get("content").joinedText());
    }
  }

  @Override
  public void accept(RecordValue record) {
    turns.at(record.get("timestamp"));
    RecordValue payload = record.get("payload");
    String type = record.text("type");
    switch (type) {
      case "session_meta" -> header(record);
      case "turn_context" -> remember(record, FOLDER_SLOT);
      case "response_item" -> item(record, payload);
      case "event_msg" -> event(record, payload);
      case "compacted" -> current().markCompacted();
      case "" -> untyped(record);
      default -> item(record, record);
    }
  }

  /** The headers and state lines of the generations before records had an envelope. */
  private void untyped(RecordValue record) {
    RecordValue session = record.get(DOCUMENT_FIELD).get("session");
    if (session.isObject()) {
      accept(session);
    } else if (record.get("role").exists()) {
      message(
          new RecordValue(Map.of("type", new RecordValue("message"), "payload", record)), record);
    } else if (record.get("id").exists()) {
      header(record);
    } else if (!record.get("record_type").exists() && !record.get(DOCUMENT_FIELD).exists()) {
      turns.skipUnknown("");
    }
  }

  private void header(RecordValue record) {
    int known = threads.size();
    recall(record);
    if (threads.size() > known) {
      turns.remember(FIRST_THREAD_SLOT + known);
    }
  }

  private void remember(RecordValue record, int slot) {
    recall(record);
    turns.remember(slot);
  }

  private void item(RecordValue record, RecordValue item) {
    switch (item.text("type")) {
      case "message" -> message(record, item);
      case "function_call", "custom_tool_call", "local_shell_call" -> {
        tools().call(item);
        CodexRemarks.inCall(current(), item);
      }
      case "function_call_output", "custom_tool_call_output", "local_shell_call_output" -> {
        tools().output(item);
        CodexRemarks.inOutput(current(), item);
      }
      case "agent_message" -> {
        if (turnsInTask == 0 && turnContext().isSubagent()) {
          open().brief(item.get("content").joinedText());
        }
      }
      default -> skipUnlessIgnored(item.text("type"));
    }
  }

  private void event(RecordValue record, RecordValue event) {
    switch (event.text("type")) {
      case "task_started", "turn_started" -> {
        if (!event.get("turn_id").id().equals(taskId)) {
          turnsInTask = 0;
        }
        remember(record, TASK_SLOT);
      }
      case "user_message" ->
          prompt(
              event.text("message"),
              !event.get("images").items().isEmpty()
                  || !event.get("local_images").items().isEmpty());
      case "agent_message" -> replyEvent(event.text("message"));
      case "item_completed" -> completed(event.get("item"));
      case "exec_command_end" -> tools().commandEnded(event.text("call_id"), event);
      case "patch_apply_end" -> tools().patchEnded(event.text("call_id"), event);
      case "mcp_tool_call_end" -> tools().mcpCallEnded(event);
      case "entered_review_mode" -> startReview(event);
      case "exited_review_mode", "turn_aborted" -> inReview = false;
      case "task_complete", "turn_complete" -> {
        if (replies == 0 && replyEvents == 0) {
          replyEvent(event.text("last_agent_message"));
        }
        if (event.get("error").isObject()) {
          fail(event.get("error"));
        }
      }
      case "error" -> fail(event);
      case "thread_name_updated" -> turns.title(threads.ownId(), event.text("thread_name"));
      default -> skipUnlessIgnored(event.text("type"));
    }
  }

  /** The events of a paginated log. The other kinds repeat a record or are of no interest. */
  private void completed(RecordValue item) {
    RecordValue content = item.get("content");
    switch (item.text("type")) {
      case "UserMessage" -> prompt(content.joinedText(), !content.items().isEmpty());
      case "AgentMessage" -> replyEvent(content.joinedText());
      case "CommandExecution" -> tools().commandEnded(item.text("id"), item);
      case "FileChange" -> tools().patchEnded(item.text("id"), item);
      case "EnteredReviewMode" -> startReview(item);
      case "ExitedReviewMode" -> inReview = false;
      default -> {}
    }
  }

  private void fail(RecordValue error) {
    ToolCalls calls = current().tools();
    calls.fail(calls.newId(), "api", error.text("message"));
  }

  private void skipUnlessIgnored(String type) {
    if (!IGNORED.contains(type) && !Texts.startsWithAny(type, IGNORED_FAMILIES)) {
      turns.skipUnknown(type);
    }
  }

  private void message(RecordValue record, RecordValue message) {
    String role = message.text("role");
    if (role.equals("assistant")) {
      TurnBuilder draft = current();
      draft.say("reply " + replies++, message.get("content").joinedText());
    } else if (role.equals("user")) {
      List<String> texts = message.get("content").texts().stream().map(String::strip).toList();
      if (cwd == null && texts.stream().anyMatch(text -> CodexInput.folderIn(text) != null)) {
        remember(record, FOLDER_SLOT);
      }
      if (!texts.isEmpty() && texts.getFirst().startsWith("<user_shell_command>")) {
        shellEscape(texts.getFirst());
      } else if (!hasPromptEvents && !inReview) {
        standIn(texts);
      }
      Optional.ofNullable(turns.peek())
          .ifPresent(open -> texts.forEach(text -> CodexRemarks.inNotice(open, text)));
    }
  }

  /** The nth event and the nth message are the same reply, and the message is the fuller. */
  private void replyEvent(String text) {
    if (!text.isBlank()) {
      TurnBuilder draft = current();
      if (replyEvents >= replies) {
        draft.say("reply " + replyEvents, text);
      }
      replyEvents++;
    }
  }

  private void prompt(String message, boolean hasImages) {
    String text = CodexInput.typed(message);
    if (!inReview && (!text.isEmpty() || hasImages)) {
      (isFalseStart() ? reopen() : open()).ask(text.isEmpty() ? "[Image]" : text);
    }
    hasPromptEvents = true;
  }

  private void standIn(List<String> texts) {
    String text = CodexInput.typedAmong(texts);
    if (text.isEmpty()) {
      return;
    }
    // A build that logs tasks logs prompt events too, so there this may be unknown injected text.
    boolean doubtful = !taskId.isEmpty();
    TurnBuilder draft = doubtful && isFalseStart() ? reopen() : open();
    draft.ask(text);
    if (doubtful) {
      draft.doubt();
    }
    awaitsPromptEvent = true;
  }

  private void shellEscape(String text) {
    TurnBuilder open = turns.peek();
    String command = InjectedText.inside(text, "command");
    if (open == null || !tools.hasJustRun(command)) {
      open();
      tools.ranByUser(command, InjectedText.inside(text, "result"));
    }
  }

  private void startReview(RecordValue request) {
    open().brief(("Review " + request.text("user_facing_hint")).strip());
    inReview = true;
  }

  private boolean isFalseStart() {
    TurnBuilder open = turns.peek();
    return awaitsPromptEvent && open != null && !open.hasWork();
  }

  private CodexTools tools() {
    current();
    return tools;
  }

  private TurnBuilder current() {
    TurnBuilder open = turns.peek();
    // The first work of a task may be the first after a copied history.
    boolean belongs =
        open != null && (turnsInTask > 0 || open.turnContext().isSameAs(turnContext()));
    return open != null && belongs ? open.touch(turns.time()) : open();
  }

  private TurnBuilder open() {
    turnsInTask++;
    return begin(turns.open(turnId(), turnContext()));
  }

  private TurnBuilder reopen() {
    turnsInTask = Math.max(turnsInTask, 1);
    return begin(turns.replace(turnId(), turnContext()));
  }

  private TurnBuilder begin(TurnBuilder draft) {
    tools = new CodexTools(draft.tools());
    awaitsPromptEvent = false;
    replies = 0;
    replyEvents = 0;
    return draft;
  }

  /** A prompt that steers a running task shares its id. Old builds counted tasks from 0. */
  private String turnId() {
    if (!TurnCollector.isUnique(taskId)) {
      return "";
    }
    return turnsInTask == 1 ? taskId : taskId + "/" + turnsInTask;
  }

  private TurnContext turnContext() {
    TurnContext owner = threads.ownerOf(taskId, turns.time());
    Turn.Place place = owner.place();
    return cwd == null
        ? owner
        : new TurnContext(
            owner.session(),
            owner.subagent(),
            new Turn.Place(cwd, place.branch(), place.remote(), null));
  }
}
