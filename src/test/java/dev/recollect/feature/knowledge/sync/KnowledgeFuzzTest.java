package dev.recollect.feature.knowledge.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.feature.knowledge.format.Entry;
import dev.recollect.feature.knowledge.format.FileKind;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.format.ProseSections;
import dev.recollect.testing.Seeds;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

final class KnowledgeFuzzTest {
  static Stream<byte[]> files() throws IOException {
    return Seeds.knowledge();
  }

  static Stream<byte[]> versions() throws IOException {
    return files()
        .map(bytes -> new String(bytes, UTF_8))
        .flatMap(
            base ->
                Seeds.of(
                    base
                        + "\f"
                        + base
                        + "- ours\n\f"
                        + base.replaceFirst("\n- ", "\n- theirs\n- ")));
  }

  @MethodSource("files")
  @FuzzTest
  void anyFileKeepsItsBytesAndHasDistinctEntries(byte[] bytes) {
    MarkdownLines file = MarkdownLines.of(bytes);
    assertThat(file.bytes()).isEqualTo(bytes);
    for (FileKind kind : FileKind.values()) {
      List<? extends Entry> entries = kind.entriesOf(file);
      assertThat(entries).extracting(Entry::key).doesNotHaveDuplicates();
      assertThat(entries)
          .allMatch(entry -> entry.start() < entry.end() && entry.end() <= file.size());
      assertThat(ProseSections.sections(file, entries)).isNotNull();
    }
  }

  @MethodSource("versions")
  @FuzzTest
  void anyThreeVersionsMerge(byte[] input) {
    List<MarkdownLines> sides = Seeds.parts(input, 3).stream().map(MarkdownLines::of).toList();
    for (String path :
        List.of(
            "p/FINDINGS.md",
            "p/tasks.md",
            "p/truths.md",
            "p/review.md",
            "p/notes/2026-01-02.md",
            "p/summary.md",
            "p/a.json",
            "p/a.yaml")) {
      assertThat(MergeResult.of(path, sides.get(0), sides.get(1), sides.get(2)).file()).isNotNull();
    }
  }
}
