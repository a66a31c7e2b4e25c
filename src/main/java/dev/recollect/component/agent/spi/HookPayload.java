package dev.recollect.component.agent.spi;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.RecalledText;
import dev.recollect.base.model.Step;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** What an agent sent on standard input. Each spells the same facts in its own way. */
public record HookPayload(JsonNode json) {
  /** Errors are at the start or the end of an output. */
  private static final int LONGEST_TEXT = 100_000;

  /** Copilot ends an output with the status, and Codex may begin with it. */
  private static final Pattern EXIT_CODE =
      Pattern.compile(
          "(?i)\\A(?:(?:chunk id|wall time): .*+\\n){0,2}(?:process )?exit(?:ed with)? code:? (-?\\d{1,9})$"
              + "|<[^<>\\n]{0,80}exit code (-?\\d{1,9})>\\z",
          Pattern.MULTILINE);

  private static final Pattern EDITOR = Pattern.compile("(?i)edit|write|replace|create");

  /** What agents, and we, put around a person's words. */
  private static final Pattern ADDED =
      Pattern.compile(
          "(?s)<(hook_context|system-reminder|task-notification|ide_opened_file|ide_selection|"
              + RecalledText.TAG
              + ")>.*?(?:</\\1>|\\z)");

  public static final HookPayload EMPTY = new HookPayload(Json.MAPPER.createObjectNode());

  public static HookPayload parse(String input) {
    try {
      JsonNode json = Json.MAPPER.readTree(input);
      if (json.isObject()) {
        return new HookPayload(json);
      }
    } catch (JacksonException _) {
      // Its message would quote the input.
    }
    throw new UsageException("its input is not a JSON object");
  }

  public String event() {
    return text(json, "hook_event_name", "hookEventName");
  }

  public String session() {
    return Texts.cut(
        text(json, "conversation_id", "session_id", "sessionId", "transcript_path"), 300);
  }

  public String source() {
    return Texts.cut(text(json, "source"), 20);
  }

  public String answer() {
    return ends(text(json, "last_assistant_message", "prompt_response"));
  }

  public String prompt() {
    return ADDED.matcher(ends(text(json, "prompt"))).replaceAll("");
  }

  public String text(String name) {
    return text(json, name);
  }

  /** Empty unless the tool is the shell. */
  public String command() {
    return text("tool_name").equals("apply_patch") ? "" : ends(text(toolInput(), "command", "cmd"));
  }

  /** Whether the user stopped the tool, which ends the turn without a hook of its own. */
  public boolean isInterrupt() {
    return json.path("is_interrupt").asBoolean(false);
  }

  public JsonNode toolResult() {
    return object("tool_response", "toolResult", "tool_output");
  }

  /** Null in the conversation's own thread. */
  public @Nullable String subagent() {
    return Texts.given(Texts.cut(text(json, "agent_id", "agentId"), 300)).orElse(null);
  }

  /** Empty unless the tool is one that edits. */
  public List<PlannedEdit> edits() {
    JsonNode input = toolInput();
    String name = text(json, "tool_name", "toolName");
    if (name.equals("apply_patch")) {
      return PlannedEdit.ofPatch(
          input.isString() ? input.asString() : text(input, "command", "input", "patchText"));
    }
    if (command().startsWith("apply_patch ")) {
      return PlannedEdit.ofPatch(command());
    }
    String file = text(input, "file_path", "filePath", "notebook_path", "path");
    if (file.isEmpty() || !EDITOR.matcher(name).find()) {
      return List.of();
    }
    return (input.path("edits").isArray() ? input.path("edits").valueStream() : Stream.of(input))
        .map(
            change ->
                new PlannedEdit(
                    file,
                    ends(text(change, "old_string", "oldString", "old_str")),
                    ends(
                        text(
                            change,
                            "new_string",
                            "newString",
                            "new_str",
                            "new_source",
                            "content",
                            "file_text"))))
        .toList();
  }

  public ToolCall toolCall() {
    JsonNode result = toolResult();
    String error = text(json, "error", "error_message");
    if (command().isEmpty()
        && (!edits().isEmpty() || !text(toolInput(), "file_path", "filePath", "path").isEmpty())) {
      return ToolCall.editing(
          error.isEmpty() && !result.hasNonNull("error")
              ? edits().stream().map(PlannedEdit::file).distinct().toList()
              : List.of());
    }
    String output =
        ends(
            String.join(
                    "\n",
                    error,
                    result.isString()
                        ? result.asString()
                        : text(result, "llmContent", "textResultForLlm", "stdout", "output"),
                    text(result, "stderr"))
                .strip());
    return new ToolCall(List.of(), command(), status(result, error, output), output);
  }

  private JsonNode toolInput() {
    return object("tool_input", "toolArgs");
  }

  /** What the agent says of a command counts, and not what the command printed. */
  private Step.Status status(JsonNode result, String error, String output) {
    if (isInterrupt()
        || result.path("interrupted").asBoolean(false)
        || result.hasNonNull("backgroundTaskId")) {
      return Step.Status.UNKNOWN;
    }
    if (!error.isEmpty()
        || result.hasNonNull("error")
        || text(result, "resultType").equals("failure")) {
      return Step.Status.FAILED;
    }
    // Claude Code and Cursor report a failure as an event of its own, with an error.
    boolean wouldHaveSaid = result.has("stdout") || json.has("cursor_version");
    return Stream.of("exitCode", "exit_code")
        .map(result::path)
        .filter(JsonNode::isNumber)
        .map(JsonNode::asString)
        .findFirst()
        .or(() -> wouldHaveSaid ? Optional.of("0") : exitCodeIn(output))
        .map(code -> code.equals("0") ? Step.Status.PASSED : Step.Status.FAILED)
        .orElse(Step.Status.UNKNOWN);
  }

  private static Optional<String> exitCodeIn(String output) {
    return EXIT_CODE
        .matcher(output)
        .results()
        .map(code -> requireNonNullElse(code.group(1), code.group(2)))
        .reduce((_, last) -> last);
  }

  /** Copilot and Cursor send some objects as strings of JSON. */
  private JsonNode object(String... names) {
    JsonNode value =
        Stream.of(names)
            .filter(json::hasNonNull)
            .findFirst()
            .map(json::path)
            .orElseGet(Json.MAPPER::missingNode);
    try {
      return value.isString() && value.asString().startsWith("{")
          ? Json.MAPPER.readTree(value.asString())
          : value;
    } catch (JacksonException _) {
      return value;
    }
  }

  private static String text(JsonNode object, String... names) {
    return Stream.of(names)
        .map(object::path)
        .filter(JsonNode::isString)
        .map(JsonNode::asString)
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse("");
  }

  public static String ends(String text) {
    return text.length() <= LONGEST_TEXT
        ? text
        : Texts.cut(text, LONGEST_TEXT / 2)
            + "\n"
            + text.substring(Texts.boundary(text, text.length() - LONGEST_TEXT / 2));
  }
}
