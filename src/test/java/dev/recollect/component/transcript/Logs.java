package dev.recollect.component.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Json;
import dev.recollect.component.agent.Transcripts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes small logs and reads them back. */
public final class Logs {
  static final long MODIFIED = Instant.parse("2026-03-01T00:00:00Z").toEpochMilli();

  public record Read(List<Turn> turns, ReadResult result) {
    Turn only() {
      assertThat(turns).hasSize(1);
      return turns.getFirst();
    }
  }

  private Logs() {}

  static String json(Object value) {
    return Json.MAPPER.writeValueAsString(value);
  }

  /** An id of the shape that agents give their records. */
  static String uuid(String name) {
    return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
  }

  static String lines(String... records) {
    return Stream.of(records)
        .map(record -> record.replace("\n", "") + "\n")
        .collect(Collectors.joining());
  }

  static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  public static Read read(Agent agent, Path file) throws IOException {
    return read(agent, file, "");
  }

  static Read read(Agent agent, Path file, String checkpoint) throws IOException {
    return read(agent, file, checkpoint, ReadContext.NONE);
  }

  static Read read(Agent agent, Path file, String checkpoint, ReadContext context)
      throws IOException {
    List<Turn> turns = new ArrayList<>();
    LogFile log = new LogFile(agent, file, Files.size(file), MODIFIED);
    ReadResult result = Transcripts.read(log, checkpoint, context, turns::add);
    return new Read(turns, result);
  }
}
