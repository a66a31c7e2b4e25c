package dev.recollect.component.agent.claude;

import dev.recollect.base.model.Step;
import dev.recollect.base.model.Step.Status;
import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.Edits;
import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.ToolCalls;
import dev.recollect.component.transcript.TurnBuilder;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Claude Code's {@code tool_use} and {@code tool_result} blocks. */
final class ClaudeTools {
  private static final String EXIT_CODE = "Exit code ";

  /** These are flagged as errors, but the tool did not get to fail. */
  private static final List<String> REFUSALS =
      List.of(
          "The user doesn't want to",
          "User rejected",
          "[Request interrupted by user",
          "Permission to use ",
          "Permission for this ",
          "Claude requested permissions",
          "This command requires approval",
          "This Bash command contains multiple operations",
          "PreToolUse:",
          "Sibling tool call errored",
          "Cancelled: parallel tool call");

  private ClaudeTools() {}

  static void start(TurnBuilder draft, RecordValue use) {
    ToolCalls tools = draft.tools();
    String id = use.get("id").id();
    String name = use.text("name");
    RecordValue input = use.get("input");
    switch (name) {
      case "Bash", "PowerShell" -> tools.startCommand(id, input.text("command"));
      case "Edit", "MultiEdit", "Write", "NotebookEdit" ->
          tools.startEdits(id, name, List.of(edit(input)));
      default -> {
        tools.startOther(id, name);
        ClaudeRemarks.inCall(draft, name, input);
      }
    }
  }

  static void finish(ToolCalls tools, RecordValue result, RecordValue details) {
    String id = result.get("tool_use_id").id();
    if (result.get("is_error").isTrue()) {
      fail(tools, id, text(result));
      return;
    }
    tools.correctEdit(id, () -> linesOf(details.get("structuredPatch")));
    boolean unfinished =
        details.get("interrupted").isTrue() || details.get("backgroundTaskId").exists();
    tools.finish(id, unfinished ? Status.UNKNOWN : Status.PASSED, null, () -> text(result));
    tools.addEditsOfCommand(
        id,
        details.get("bashEditDiff").get("files").items().stream()
            .map(file -> Edits.ofDiff(file.text("filePath"), linesOf(file.get("hunks"))))
            .toList());
    RecordValue commit = details.get("gitOperation").get("commit");
    if (commit.exists()) {
      tools.confirmCommit(id, commit.text("sha"));
    }
  }

  private static void fail(ToolCalls tools, String id, String text) {
    boolean rejected = text.startsWith("<tool_use_error>");
    String message = rejected ? InjectedText.inside(text, "tool_use_error") : text;
    if (isRefusal(message) || (rejected && tools.isCommand(id))) {
      return;
    }
    Integer exitCode = message.startsWith(EXIT_CODE) ? Texts.numberAfter(EXIT_CODE, message) : null;
    String output =
        exitCode == null
            ? message
            : message.substring(message.lines().findFirst().orElse("").length());
    boolean interrupted = output.strip().startsWith("[Request interrupted by user");
    tools.finish(id, interrupted ? Status.UNKNOWN : Status.FAILED, exitCode, () -> output);
  }

  private static boolean isRefusal(String message) {
    return Texts.startsWithAny(message, REFUSALS)
        || Texts.firstLine(message).contains("was blocked. For security");
  }

  private static String text(RecordValue result) {
    String text = InjectedText.without(result.get("content").joinedText(), "system-reminder");
    return text.startsWith("<persisted-output>")
        ? InjectedText.inside(text, "persisted-output")
        : text;
  }

  private static Step.Edit edit(RecordValue input) {
    StringJoiner before = new StringJoiner("\n");
    StringJoiner after = new StringJoiner("\n");
    for (RecordValue change : input.get("edits").or(input).items()) {
      before.add(change.text("old_string"));
      after.add(
          change.get("new_string").or(change.get("content")).or(change.get("new_source")).text());
    }
    String path = input.get("file_path").or(input.get("notebook_path")).text();
    return Edits.ofReplacement(path, before.toString(), after.toString());
  }

  private static Stream<String> linesOf(RecordValue hunks) {
    return hunks.items().stream().flatMap(hunk -> hunk.get("lines").texts().stream());
  }
}
