package dev.recollect.component.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class ResumingTest {
  enum Sample {
    CLAUDE(Agent.CLAUDE, ClaudeReaderTest.inputsOfEveryKind().toString()),
    CODEX(Agent.CODEX, CodexReaderTest.fork()),
    GEMINI(Agent.GEMINI, GeminiReaderTest.journal());

    final Agent agent;
    final String log;

    Sample(Agent agent, String log) {
      this.agent = agent;
      this.log = log;
    }
  }

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void readingAfterEveryByteGivesTheSameAsReadingWhole(Sample sample) throws IOException {
    assertSameAsWhole(sample, folder.resolve("log.jsonl"), Stream.generate(() -> 1).iterator());
  }

  @Property(tries = 200)
  void readingInAnyPiecesGivesTheSameAsReadingWhole(
      @ForAll Sample sample,
      @ForAll @Size(max = 12) List<@IntRange(min = 1, max = 1500) Integer> sizes)
      throws IOException {
    Path file = Files.createTempFile("log", ".jsonl");
    try {
      assertSameAsWhole(sample, file, sizes.iterator());
    } finally {
      Files.delete(file);
    }
  }

  private static void assertSameAsWhole(Sample sample, Path file, Iterator<Integer> sizes)
      throws IOException {
    byte[] bytes = sample.log.getBytes(UTF_8);
    Map<ItemId, Turn> turns = new LinkedHashMap<>();
    Map<String, Integer> skipped = new HashMap<>();
    List<SessionTitle> titles = List.of();
    String checkpoint = "";
    for (int at = 0; at < bytes.length; ) {
      int end = sizes.hasNext() ? Math.min(bytes.length, at + sizes.next()) : bytes.length;
      Files.write(
          file,
          Arrays.copyOfRange(bytes, at, end),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
      at = end;
      Logs.Read piece = Logs.read(sample.agent, file, checkpoint);
      piece.turns().forEach(turn -> turns.put(turn.id(), turn));
      if (!piece.result().resumed()) {
        skipped.clear();
      }
      piece
          .result()
          .skipped()
          .forEach((reason, count) -> skipped.merge(reason, count, Integer::sum));
      titles = piece.result().titles().isEmpty() ? titles : piece.result().titles();
      checkpoint = piece.result().checkpoint();
    }
    Logs.Read whole = Logs.read(sample.agent, file);
    assertThat(turns.values()).containsExactlyElementsOf(whole.turns());
    assertThat(skipped).isEqualTo(whole.result().skipped()).isNotEmpty();
    assertThat(titles).isEqualTo(whole.result().titles());
  }

  @ParameterizedTest
  @EnumSource
  void resumedReadGivesOnlyTheLastTurn(Sample sample) throws IOException {
    Path file = Logs.write(folder.resolve("log.jsonl"), sample.log);
    Logs.Read first = Logs.read(sample.agent, file);
    List<Long> progress = new ArrayList<>();

    Logs.Read again =
        Logs.read(
            sample.agent,
            file,
            first.result().checkpoint(),
            new ReadContext(List::of, progress::add));

    assertThat(again.result().resumed()).isTrue();
    assertThat(again.result().skipped()).isEmpty();
    assertThat(again.only()).isEqualTo(first.turns().getLast());
    assertThat(progress.stream().mapToLong(Long::longValue).sum()).isEqualTo(Files.size(file));
    assertThat(first.result().checkpoint()).hasSizeLessThan(80);
  }

  @Test
  void rewrittenLogOrForeignCheckpointStartsOver() throws IOException {
    Path file = folder.resolve("log.jsonl");
    String checkpoint = new ClaudeLog().user("one").user("two").read(file).result().checkpoint();
    Logs.write(file, new ClaudeLog().user("uno").user("two").toString());

    for (String unfit : List.of(checkpoint, "nonsense", "2:z:z:-5:0:0:0", "0" + checkpoint)) {
      Logs.Read read = Logs.read(Agent.CLAUDE, file, unfit);
      assertThat(read.result().resumed()).isFalse();
      assertThat(read.turns()).extracting(Turn::prompt).containsExactly("uno", "two");
    }
  }
}
