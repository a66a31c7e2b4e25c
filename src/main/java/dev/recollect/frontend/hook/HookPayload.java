package dev.recollect.frontend.hook;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.RecalledText;
import dev.recollect.base.model.Step;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.component.project.FolderNames;
import dev.recollect.component.transcript.GeminiReport;
import dev.recollect.feature.injection.AgentSession;
import dev.recollect.feature.injection.Hooks;
import dev.recollect.feature.setup.AgentApp;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** What an agent sent on standard input. Each spells the same facts in its own way. */
record HookPayload(JsonNode json) {
  /** Errors are at the start or the end of an output. */
  private static final int LONGEST_TEXT = 100_000;

  /** Copilot ends an output with the status, and Codex may begin with it. */
  private static final Pattern EXIT_CODE =
      Pattern.compile(
          "(?i)\\A(?:(?:chunk id|wall time): .*+\\n){0,2}(?:process )?exit(?:ed with)? code:? (-?\\d{1,9})$"
              + "|<[^<>\\n]{0,80}exit code (-?\\d{1,9})>\\z",
          Pattern.MULTILINE);

  private static final Pattern PATCHED_FILE =
      Pattern.compile("(?m)^\\*\\*\\* (?:Add|Update|Delete) File: (.+)$");
  private static final Pattern EDITOR = Pattern.compile("(?i)edit|write|replace|create");

  /** What agents, and we, put around a person's words. */
  private static final Pattern ADDED =
      Pattern.compile(
          "(?s)<(hook_context|system-reminder|task-notification|ide_opened_file|ide_selection|"
              + RecalledText.TAG
              + ")>.*?(?:</\\1>|\\z)");

  static HookPayload parse(String input) {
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

  /** Cursor and VS Code also run the hooks that were registered for other agents. */
  AgentApp sender(@Nullable AgentApp registeredFor) {
    if (json.has("cursor_version")) {
      return AgentApp.CURSOR;
    }
    if (json.has("sessionId")) {
      return event().isEmpty() ? AgentApp.COPILOT : AgentApp.VSCODE;
    }
    return registeredFor == AgentApp.COPILOT && !event().isEmpty()
        ? AgentApp.VSCODE
        : requireNonNullElse(registeredFor, AgentApp.CLAUDE);
  }

  String event() {
    return text(json, "hook_event_name", "hookEventName");
  }

  String session() {
    return Texts.cut(
        text(json, "conversation_id", "session_id", "sessionId", "transcript_path"), 300);
  }

  String source() {
    return Texts.cut(text(json, "source"), 20);
  }

  String answer() {
    return ends(text(json, "last_assistant_message", "prompt_response"));
  }

  String prompt() {
    return ADDED.matcher(ends(text(json, "prompt"))).replaceAll("");
  }

  /** Cursor runs a user's hooks in its own settings folder. */
  Optional<Path> directory(Environment environment) {
    return Stream.of(
            text(json, "cwd"),
            json.path("workspace_roots").path(0).asString(""),
            environment.variable("CURSOR_PROJECT_DIR").orElse(""))
        .flatMap(folder -> FolderNames.existing(folder).stream())
        .findFirst();
  }

  Hooks.ToolUse toolUse(AgentSession agentSession) {
    JsonNode input = object("tool_input", "toolArgs");
    JsonNode result = object("tool_response", "toolResult", "tool_output");
    String name = text(json, "tool_name", "toolName");
    String command = ends(text(input, "command", "cmd"));
    if (name.equals("apply_patch")) {
      String patch = input.isString() ? input.asString() : text(input, "command", "input");
      return new Hooks.ToolUse(
          agentSession,
          PATCHED_FILE.matcher(patch).results().map(file -> file.group(1).strip()).toList(),
          "",
          Step.Status.PASSED,
          "");
    }
    String error = text(json, "error", "error_message");
    String file = text(input, "file_path", "filePath", "notebook_path", "path");
    if (!file.isEmpty()) {
      boolean edited =
          EDITOR.matcher(name).find() && error.isEmpty() && !result.hasNonNull("error");
      return new Hooks.ToolUse(
          agentSession, edited ? List.of(file) : List.of(), "", Step.Status.PASSED, "");
    }
    if (result.path("llmContent").isString() && !result.hasNonNull("error")) {
      GeminiReport report = GeminiReport.of(text(result, "llmContent"));
      return new Hooks.ToolUse(
          agentSession, List.of(), command, report.status(), ends(report.output()));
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
    return new Hooks.ToolUse(
        agentSession, List.of(), command, status(result, error, output), output);
  }

  /** What the agent says of a command counts, and not what the command printed. */
  private Step.Status status(JsonNode result, String error, String output) {
    if (json.path("is_interrupt").asBoolean(false)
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

  private static String ends(String text) {
    return text.length() <= LONGEST_TEXT
        ? text
        : Texts.cut(text, LONGEST_TEXT / 2)
            + "\n"
            + text.substring(Texts.boundary(text, text.length() - LONGEST_TEXT / 2));
  }
}
