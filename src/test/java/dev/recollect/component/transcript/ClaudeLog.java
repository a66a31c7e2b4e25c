package dev.recollect.component.transcript;

import static dev.recollect.component.transcript.Logs.json;

import dev.recollect.base.model.Agent;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Builds a Claude Code log, with one second between records. */
final class ClaudeLog {
  static final Instant START = Instant.parse("2026-01-05T10:00:00.001Z");

  private final StringBuilder text = new StringBuilder();
  private final String session;
  private int count;

  ClaudeLog() {
    this("s1");
  }

  ClaudeLog(String session) {
    this.session = session;
  }

  ClaudeLog raw(String line) {
    text.append(line).append('\n');
    return this;
  }

  ClaudeLog add(String type, Map<String, ?> fields) {
    Map<String, Object> record =
        new TreeMap<>(
            Map.of("type", type, "sessionId", session, "cwd", "/shop", "gitBranch", "main"));
    record.put("uuid", Logs.uuid("record " + count));
    record.put("timestamp", START.plusSeconds(count++).toString());
    record.putAll(fields);
    return raw(json(record));
  }

  ClaudeLog message(String type, Object content, Map<String, ?> more) {
    Map<String, Object> fields = new HashMap<>(more);
    fields.put("message", Map.of("content", content));
    return add(type, fields);
  }

  ClaudeLog user(Object content) {
    return message("user", content, Map.of());
  }

  ClaudeLog says(String words) {
    return message("assistant", List.of(Map.of("type", "text", "text", words)), Map.of());
  }

  ClaudeLog tool(
      String name, Map<String, ?> input, String output, boolean failed, Map<String, ?> details) {
    String id = "call" + count;
    message(
        "assistant",
        List.of(Map.of("type", "tool_use", "id", id, "name", name, "input", input)),
        Map.of());
    return message(
        "user",
        List.of(
            Map.of(
                "type", "tool_result", "tool_use_id", id, "content", output, "is_error", failed)),
        Map.of("toolUseResult", details));
  }

  ClaudeLog tool(String name, Map<String, ?> input, String output, boolean failed) {
    return tool(name, input, output, failed, Map.of());
  }

  ClaudeLog bash(String command, String output, boolean failed) {
    return tool("Bash", Map.of("command", command), output, failed);
  }

  Logs.Read read(Path file) throws IOException {
    return Logs.read(Agent.CLAUDE, Logs.write(file, toString()));
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
