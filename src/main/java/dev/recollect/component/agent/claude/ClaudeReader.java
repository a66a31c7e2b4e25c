package dev.recollect.component.agent.claude;

import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads Claude Code's logs: one record a line, each with its own id, time and place. */
final class ClaudeReader implements LogReader {
  private static final RecordParser PARSER =
      new RecordParser(
          """
          type subtype uuid parentUuid sessionId agentId timestamp cwd gitBranch isSidechain
          isMeta isCompactSummary isApiErrorMessage promptSource origin kind message model content
          text attachment commandMode prompt summary leafUuid aiTitle customTitle worktreeSession
          originalCwd id name input command file_path notebook_path old_string new_string
          new_source plan edits tool_use_id is_error toolUseResult interrupted backgroundTaskId
          structuredPatch lines gitOperation commit sha questions question answers task task_type
          status result
          bashEditDiff files filePath hunks
          """);
  private static final Set<String> IGNORED =
      Set.of(
          "progress",
          "last-prompt",
          "mode",
          "permission-mode",
          "agent-name",
          "agent-color",
          "agent-setting",
          "bridge-session",
          "queue-operation",
          "pr-link",
          "atis-latch",
          "tag",
          "tools-used",
          "call-started",
          "cost-state");

  private static final List<String> IGNORED_FAMILIES = List.of("file-history-", "api-request");

  /** How the input begins that a program sent in the user's name. */
  static final List<String> NOT_TYPED =
      List.of(
          "<local-command-caveat>",
          "<task-notification>",
          "<teammate-message",
          "<agent-message",
          "<cross-session-message",
          "<channel source=",
          "<user-prompt-submit-hook>",
          "[Request interrupted by user",
          "Tool loaded.",
          "Caveat: The messages below were generated",
          "This session is being continued from a previous conversation");

  private static final List<String> GLUED_TAGS =
      List.of("system-reminder", "ide_opened_file", "ide_selection", "task-notification");
  private static final String SHELL_ESCAPE = "!";
  private static final String SUBAGENT_FILE = "agent-";
  private static final int PLACE_SLOT = 0;
  private static final int WORKTREE_SLOT = 1;

  /** Who named the conversation, from least to most trusted. */
  private static final int BY_SUMMARY = 0;

  private static final int BY_MODEL = 1;
  private static final int BY_USER = 2;

  private final TurnCollector turns;
  private final String stem;
  private final Map<String, String> summariesByLeaf = new HashMap<>();

  /** The turns of subagents that log into their parent's file, by the ids of their records. */
  private final Map<String, TurnBuilder> sidechains = new HashMap<>();

  private String session;
  private String lastId = "";
  private @Nullable String cwd;
  private @Nullable String branch;
  private @Nullable String origin;
  private long titledBy = BY_SUMMARY;

  ClaudeReader(Path file, TurnCollector turns) {
    this.turns = turns;
    this.stem = LogNames.stem(file);
    this.session = stem;
  }

  @Override
  public RecordParser parser() {
    return PARSER;
  }

  @Override
  public long state() {
    return titledBy;
  }

  @Override
  public void restore(long state) {
    titledBy = state;
  }

  @Override
  public void recall(RecordValue record) {
    if (record.text("type").equals("worktree-state")) {
      origin = record.get("worktreeSession").textOrNull("originalCwd");
    } else {
      session = Objects.requireNonNullElse(record.textOrNull("sessionId"), stem);
      cwd = record.textOrNull("cwd");
      branch = record.textOrNull("gitBranch");
    }
  }

  @Override
  public void accept(RecordValue record) {
    String type = record.text("type");
    switch (type) {
      case "user", "assistant", "system", "attachment" -> chainRecord(type, record);
      case "ai-title" -> title(record, record.text("aiTitle"), BY_MODEL);
      case "custom-title" -> title(record, record.text("customTitle"), BY_USER);
      case "summary" -> summariesByLeaf.put(record.text("leafUuid"), record.text("summary"));
      case "worktree-state" -> {
        recall(record);
        turns.remember(WORKTREE_SLOT);
      }
      default -> {
        if (!IGNORED.contains(type) && !Texts.startsWithAny(type, IGNORED_FAMILIES)) {
          turns.skipUnknown(type);
        }
      }
    }
    // A summary may be of another file's conversation; it is of this one if its leaf is here.
    if (!summariesByLeaf.isEmpty() && !lastId.isEmpty()) {
      title(record, Objects.requireNonNullElse(summariesByLeaf.remove(lastId), ""), BY_SUMMARY);
    }
  }

  private void title(RecordValue record, String title, int author) {
    if (author >= titledBy && !title.isBlank()) {
      titledBy = author;
      turns.title(Objects.requireNonNullElse(record.textOrNull("sessionId"), session), title);
    }
  }

  private void chainRecord(String type, RecordValue record) {
    if (record.get("cwd").isText()) {
      recall(record);
      turns.remember(PLACE_SLOT);
    }
    lastId = record.get("uuid").id();
    turns.at(record.get("timestamp"));
    RecordValue content = record.get("message").get("content");
    if (isInlineSubagent(record)) {
      joinSidechain(record);
    }
    switch (type) {
      case "system" -> {
        if (record.text("subtype").equals("compact_boundary")) {
          current(record).markCompacted();
        }
      }
      case "attachment" -> attachment(record, record.get("attachment"));
      default -> {
        if (!content.isText() && !content.isObject() && !content.isArray()) {
          turns.skip("message without content");
        } else if (type.equals("user")) {
          user(record, content);
        } else {
          assistant(record, content);
        }
      }
    }
  }

  private void attachment(RecordValue record, RecordValue attachment) {
    if (attachment.text("type").equals("queued_command")
        && attachment.text("commandMode").equals("prompt")
        && isFromPerson(attachment)) {
      input(record, attachment.get("prompt"));
    }
    notification(record, attachment.get("prompt"));
  }

  private void user(RecordValue record, RecordValue content) {
    boolean hasResults = false;
    for (RecordValue block : content.items()) {
      if (block.text("type").equals("tool_result")) {
        hasResults = true;
        ClaudeTools.finish(current(record).tools(), block, record.get("toolUseResult"));
        ClaudeRemarks.inResult(current(record), block, record.get("toolUseResult"));
      }
    }
    if (record.get("isCompactSummary").isTrue()) {
      current(record).markCompacted();
    } else if (!hasResults) {
      if (isFromPerson(record)) {
        input(record, content);
      }
      notification(record, content);
    } else if (isFromPerson(record)
        && !record.get("isSidechain").isTrue()
        && !typedText(record, content).isEmpty()) {
      // What a person types while approving a tool is sent with its result.
      input(record, content);
    }
  }

  private void notification(RecordValue record, RecordValue content) {
    content.texts().stream()
        .map(ClaudeRemarks::reportIn)
        .filter(report -> !report.isBlank())
        .forEach(report -> current(record).report(report));
  }

  private static boolean isFromPerson(RecordValue record) {
    String kind = record.get("origin").text("kind");
    return !record.get("isMeta").isTrue()
        && !record.text("promptSource").equals("system")
        && (kind.isEmpty() || kind.equals("human"));
  }

  private void input(RecordValue record, RecordValue content) {
    String text = typedText(record, content);
    if (text.startsWith("<local-command-std")) {
      Optional.ofNullable(turns.peek()).ifPresent(TurnBuilder::withdrawDoubted);
    } else if (text.startsWith("<bash-input>")) {
      open(record).tools().startCommand(SHELL_ESCAPE, InjectedText.inside(text, "bash-input"));
    } else if (text.startsWith("<bash-stdout>") || text.startsWith("<bash-stderr>")) {
      String output =
          InjectedText.inside(text, "bash-stdout")
              + "\n"
              + InjectedText.inside(text, "bash-stderr");
      current(record).tools().finish(SHELL_ESCAPE, Status.UNKNOWN, null, () -> output);
    } else if (text.startsWith("<command-") && text.contains("<command-name>")) {
      String name = InjectedText.inside(text, "command-name");
      TurnBuilder draft = open(record);
      draft.ask(
          (name.startsWith("/") ? "" : "/")
              + name
              + " "
              + InjectedText.inside(text, "command-args"));
      draft.doubt(); // A built-in command gets no answer.
    } else if (!text.isEmpty()) {
      TurnBuilder draft = open(record);
      draft.ask(text);
      if (draft.turnContext().isSubagent() && text.equals("Warmup")) {
        draft.drop();
      }
    } else if (content.items().stream().anyMatch(block -> block.text("type").equals("image"))) {
      open(record).ask("[Image]");
    }
  }

  private String typedText(RecordValue record, RecordValue content) {
    List<String> typed = new ArrayList<>(1);
    for (String block : content.texts()) {
      String text = InjectedText.withoutRecalled(block);
      for (String tag : GLUED_TAGS) {
        text = InjectedText.without(text, tag);
      }
      text = text.strip();
      if (text.startsWith("<teammate-message") && turnContext(record).isSubagent()) {
        typed.add(Texts.between(text, ">", "</teammate-message>")); // A teammate's brief.
      } else if (!text.isEmpty() && !Texts.startsWithAny(text, NOT_TYPED)) {
        typed.add(text);
      }
    }
    return String.join("\n", typed);
  }

  private void assistant(RecordValue record, RecordValue content) {
    if (record.get("isApiErrorMessage").isTrue()) {
      ToolCalls tools = current(record).tools();
      tools.fail(tools.newId(), "api", content.joinedText());
    } else if (!record.get("message").text("model").equals("<synthetic>")) {
      TurnBuilder draft = current(record);
      content.texts().forEach(draft::say);
      for (RecordValue block : content.items()) {
        if (block.text("type").equals("tool_use")) {
          ClaudeTools.start(draft, block);
        }
      }
    }
  }

  private TurnBuilder open(RecordValue record) {
    if (isInlineSubagent(record)) {
      return current(record);
    }
    sidechains.clear();
    return turns.open(lastId, turnContext(record));
  }

  private TurnBuilder current(RecordValue record) {
    TurnBuilder side = isInlineSubagent(record) ? sidechains.get(lastId) : null;
    if (side != null) {
      return side.touch(turns.time());
    }
    TurnBuilder open = turns.peek();
    return turns.current(lastId, open == null ? turnContext(record) : open.turnContext());
  }

  private boolean isInlineSubagent(RecordValue record) {
    return record.get("isSidechain").isTrue() && !stem.startsWith(SUBAGENT_FILE);
  }

  private void joinSidechain(RecordValue record) {
    TurnBuilder side = sidechains.get(record.get("parentUuid").id());
    if (side == null) {
      TurnContext parent = turnContext(record);
      turns.current(lastId + "/parent", parent);
      String subagent = Objects.requireNonNullElse(record.textOrNull("agentId"), lastId);
      side = turns.openBeside(lastId, new TurnContext(parent.session(), subagent, parent.place()));
    }
    sidechains.put(lastId, side);
  }

  private TurnContext turnContext(RecordValue record) {
    return new TurnContext(
        Objects.requireNonNullElse(record.textOrNull("sessionId"), session),
        stem.startsWith(SUBAGENT_FILE) ? stem.substring(SUBAGENT_FILE.length()) : null,
        new Turn.Place(cwd, branch, null, origin));
  }
}
