package dev.recollect.component.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class UntidyLogsTest {
  @TempDir Path folder;

  private Logs.Read read(byte[] bytes) throws IOException {
    return Logs.read(Agent.CLAUDE, Files.write(folder.resolve("s.jsonl"), bytes));
  }

  private Logs.Read read(Object log) throws IOException {
    return read(log.toString().getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void markCarriageReturnsAndBlankLinesChangeNothing(String charset) throws IOException {
    String clean = new ClaudeLog().user("café " + "🙂x".repeat(9000)).says("Oui.").toString();
    String saved = "\uFEFF" + clean.strip().replace("\n", "\r\n\r\n");

    Logs.Read read = read(saved.getBytes(Charset.forName(charset)));

    assertThat(read.only()).isEqualTo(read(clean).only());
    assertThat(read.result().skipped()).isEmpty();
  }

  @Test
  void carriageReturnsAloneEndLines() throws IOException {
    String clean = new ClaudeLog().user("Hi").says("Hello").user("Bye").toString();
    Logs.Read read = read(clean.replace('\n', '\r'));
    assertThat(read.turns()).hasSize(2).isEqualTo(read(clean).turns());
    assertThat(read.result().skipped()).isEmpty();
  }

  @Test
  void strayByteCostsOneCharacter() throws IOException {
    byte[] bytes =
        new ClaudeLog().user("café au lait").toString().getBytes(StandardCharsets.ISO_8859_1);

    assertThat(read(bytes).only().prompt()).isEqualTo("caf\uFFFD au lait");
  }

  @Test
  void wrongTypesCostOnlyTheirRecordAndReasonsHoldNoText() throws IOException {
    ClaudeLog log =
        new ClaudeLog()
            .raw("{\"type\":\"user\",\"message\":7}")
            .raw("{\"type\":\"my password is quokka\"}")
            .raw("[1]")
            .raw("[".repeat(5000))
            .message(
                "user",
                List.of(3, List.of(), Map.of("text", "Hi")),
                Map.of("cwd", 4, "uuid", List.of(), "origin", "x"));

    Logs.Read read = read(log);

    assertThat(read.only().prompt()).isEqualTo("Hi");
    assertThat(read.result().skipped())
        .isEqualTo(
            Map.of(
                "message without content",
                1,
                "record without a known type",
                1,
                "not a JSON object",
                1,
                "invalid JSON",
                1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"2026-01-05T10:00:00.000Z\"",
        "\"2026-01-05T12:00:00+02:00\"",
        "\"2026-01-05 10:00:00\"",
        "1767607200",
        "1767607200000"
      })
  void timesAreReadInEveryUsualForm(String time) throws IOException {
    String log = "{\"type\":\"user\",\"message\":{\"content\":\"Hi\"},\"timestamp\":" + time + "}";

    assertThat(read(log).only().time()).isEqualTo(Instant.parse("2026-01-05T10:00:00Z"));
  }

  @Test
  void badTimeFallsBackToANeighbourAndThenToTheFile() throws IOException {
    ClaudeLog log =
        new ClaudeLog().message("user", "Hi", Map.of("timestamp", "2026-13-45T10:00:00.000Z"));

    assertThat(read(log).only().time()).isEqualTo(Instant.ofEpochMilli(Logs.MODIFIED));
    assertThat(read(log.says("Hello")).only().time()).isEqualTo(ClaudeLog.START.plusSeconds(1));
  }

  @Test
  void hugeStringKeepsItsEnds() throws IOException {
    String huge = "first\n" + "a \"quoted\\n\" é line\n".repeat(600_000) + "last";

    Turn turn = read(new ClaudeLog().user(huge).bash("make", huge, false)).only();

    assertThat(turn.prompt()).isEqualTo(Truncation.prose(huge));
    assertThat(turn.stepsOf(Step.Command.class).getFirst().output())
        .startsWith("first\n")
        .endsWith("line\nlast");
  }

  @Test
  void hugeFileOfAFormatThatIsNotStreamedIsSkipped() throws IOException {
    Path file = folder.resolve("chat.txt");
    try (var sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(3L << 30);
    }
    assertThat(Logs.read(Agent.CURSOR, file).result().skipped())
        .containsOnlyKeys("text transcript over 64 MB");
    assertThat(Logs.read(Agent.OPENCODE, file).result().skipped()).containsOnlyKeys("invalid JSON");
  }

  @Test
  void lineOverTheLimitCostsOnlyItself() throws IOException {
    Logs.Read read =
        read(
            new ClaudeLog()
                .user("before")
                .raw("x".repeat(LineSplitter.MAX_BYTES + 9))
                .user("after"));

    assertThat(read.turns()).extracting(Turn::prompt).containsExactly("before", "after");
    assertThat(read.result().skipped()).isEqualTo(Map.of("line over 64 MB", 1));
  }
}
