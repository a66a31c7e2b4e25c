package dev.recollect.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.util.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Writes a Claude Code log, a record at a time and twenty seconds apart. */
public final class TestConversation {
  @SuppressWarnings("TimeInStaticInitializer") // One moment for a whole run is the point.
  public static final Instant HOUR_AGO =
      Instant.now().minus(Duration.ofHours(1)).truncatedTo(java.time.temporal.ChronoUnit.SECONDS);

  private final Path file;
  private final String session;
  private final Path cwd;
  private final StringBuilder unsaved = new StringBuilder();
  private String branch = "main";
  private Instant time = HOUR_AGO;
  private int records;

  public TestConversation(Path home, String session, Path cwd) {
    this.file =
        home.resolve(".claude/projects")
            .resolve(cwd.toString().replaceAll("[^A-Za-z0-9]", "-"))
            .resolve(session + ".jsonl");
    this.session = session;
    this.cwd = cwd;
  }

  public Path file() {
    return file;
  }

  public TestConversation at(Instant start) {
    time = start;
    return this;
  }

  public TestConversation on(String otherBranch) {
    branch = otherBranch;
    return this;
  }

  public TestConversation asks(String prompt) {
    return message("user", prompt);
  }

  public TestConversation answers(String text) {
    return message("assistant", List.of(Map.of("type", "text", "text", text)));
  }

  public TestConversation runs(String command, String output) {
    return tool("Bash", Map.of("command", command), output, false);
  }

  public TestConversation fails(String command, String output) {
    return tool("Bash", Map.of("command", command), "Exit code 1\n" + output, true);
  }

  public TestConversation writes(String path, String content) {
    return tool(
        "Write",
        Map.of("file_path", cwd.resolve(path).toString(), "content", content),
        "File created",
        false);
  }

  public TestConversation tool(
      String name, Map<String, String> input, String output, boolean failed) {
    String call = "toolu_" + session + "_" + records;
    message(
        "assistant", List.of(Map.of("type", "tool_use", "id", call, "name", name, "input", input)));
    return message(
        "user",
        List.of(
            Map.of(
                "type",
                "tool_result",
                "tool_use_id",
                call,
                "content",
                output,
                "is_error",
                failed)));
  }

  public TestConversation titled(String title) {
    return line(
        Json.MAPPER.writeValueAsString(
            Map.of("type", "ai-title", "aiTitle", title, "sessionId", session)));
  }

  public TestConversation line(String raw) {
    unsaved.append(raw).append('\n');
    return this;
  }

  /** Appends what was said since the last time. */
  public TestConversation save() {
    try {
      Files.createDirectories(file.getParent());
      Files.writeString(file, unsaved, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      unsaved.setLength(0);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private TestConversation message(String role, Object content) {
    Map<String, Object> record = new LinkedHashMap<>();
    record.put("isSidechain", false);
    record.put("cwd", cwd.toString());
    record.put("sessionId", session);
    record.put("gitBranch", branch);
    record.put("type", role);
    record.put("message", Map.of("role", role, "content", content));
    record.put(
        "uuid", UUID.nameUUIDFromBytes((session + "#" + records++).getBytes(UTF_8)).toString());
    record.put("timestamp", time.toString());
    time = time.plusSeconds(20);
    return line(Json.MAPPER.writeValueAsString(record));
  }
}
