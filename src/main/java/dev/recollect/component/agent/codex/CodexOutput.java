package dev.recollect.component.agent.codex;

import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.RecordValue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A tool's result, taken out of the report that Codex wraps around it for the model.
 *
 * @param stillRunning the handles by which later calls fetch the rest
 * @param isBare whether it had no wrapping, as when Codex itself answers the call
 */
record CodexOutput(
    String text,
    @Nullable Integer exitCode,
    boolean failed,
    List<String> stillRunning,
    boolean isBare) {
  private static final String BODY = "\nOutput:";
  private static final List<String> HEADERS =
      List.of("Exit code:", "Chunk ID:", "Command:", "Wall time", "Process ", "Script ");
  private static final List<String> FAILURES =
      List.of(
          "apply_patch verification failed",
          "failed to parse function arguments",
          "exec_command failed",
          "execution error",
          "failed in sandbox");

  /** A script's result has a part for its own status, and one for each thing that it printed. */
  static CodexOutput of(RecordValue output) {
    RecordValue content =
        output.isObject() ? output.get("content").or(output.get("output")) : output;
    List<CodexOutput> parts = content.texts().stream().map(CodexOutput::ofPart).toList();
    if (parts.size() == 1) {
      return parts.getFirst();
    }
    Integer exitCode = null;
    for (CodexOutput part : parts) {
      if (part.exitCode != null && (exitCode == null || exitCode == 0)) {
        exitCode = part.exitCode;
      }
    }
    return new CodexOutput(
        parts.stream()
            .map(CodexOutput::text)
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining("\n")),
        exitCode,
        parts.stream().anyMatch(CodexOutput::failed),
        parts.stream().flatMap(part -> part.stillRunning.stream()).toList(),
        false);
  }

  private static CodexOutput ofPart(String text) {
    RecordValue json = text.startsWith("{") ? CodexReader.PARSER.parse(text) : RecordValue.MISSING;
    RecordValue status = json.get("metadata").or(json).get("exit_code");
    if (json.get("output").isText() && (status.exists() || json.get("session_id").exists())) {
      return wrapped(
          json.text("output"),
          status.integer(),
          false,
          status.exists() ? List.of() : List.of("process " + json.get("session_id").id()));
    }
    int body = Texts.startsWithAny(text, HEADERS) ? text.indexOf(BODY) : -1;
    if (body < 0) {
      return new CodexOutput(text, null, Texts.startsWithAny(text, FAILURES), List.of(), true);
    }
    String header = "\n" + text.substring(0, body);
    Integer exitCode = Texts.numberAfter("\nProcess exited with code ", header);
    Integer process = Texts.numberAfter("\nProcess running with session ID ", header);
    String cell = Texts.between(header, "\nScript running with cell ID ", "\n");
    List<String> handles = new ArrayList<>(0);
    if (process != null) {
      handles.add("process " + process);
    }
    if (!cell.isEmpty()) {
      handles.add("cell " + cell);
    }
    return wrapped(
        text.substring(Math.min(text.length(), body + BODY.length() + 1)),
        exitCode != null ? exitCode : Texts.numberAfter("\nExit code: ", header),
        text.startsWith("Script failed"),
        handles);
  }

  private static CodexOutput wrapped(
      String text, @Nullable Integer exitCode, boolean failed, List<String> handles) {
    return new CodexOutput(
        text, exitCode, failed || (exitCode != null && exitCode != 0), handles, false);
  }
}
