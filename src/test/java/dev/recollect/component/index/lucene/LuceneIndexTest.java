package dev.recollect.component.index.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.component.index.Index;
import dev.recollect.component.index.IndexContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class LuceneIndexTest extends IndexContract {
  @TempDir Path folder;

  @Override
  protected Index open() {
    return LuceneIndex.open(folder.resolve("index"), folder.resolve("vectors"));
  }

  @Test
  void oneFlippedByteEmptiesTheIndexButKeepsTheVectors() throws IOException {
    add(document(1, "kept", ""));
    index.useVectors(SPACE);
    index.putVectors(SPACE, Map.of(1L, vector(1)));
    index.close();
    flipMiddleByte(largestIn("index"));

    index = open();
    index.useVectors(SPACE);

    assertThat(index.mark()).isEmpty();
    assertThat(index.hasVector(1)).isTrue();
  }

  @Test
  void damagedVectorIsMadeAgain() throws IOException {
    add(document(1, "", ""), document(2, "", ""), document(3, "", ""));
    index.useVectors(SPACE);
    IntStream.rangeClosed(1, 3).forEach(i -> index.putVectors(SPACE, Map.of((long) i, vector(i))));
    index.useVectors(null);
    flipMiddleByte(largestIn("vectors"));
    Files.write(largestIn("vectors"), new byte[5], StandardOpenOption.APPEND);

    index.useVectors(SPACE);
    assertThat(index.unembedded(5)).containsExactly(id(2));
    index.putVectors(SPACE, Map.of(2L, vector(2)));
    index.useVectors(SPACE);
    assertThat(index.unembeddedCount()).isZero();
  }

  @Test
  void scrubDropsVectorsOfEveryModel() {
    Index.VectorSpace other = new Index.VectorSpace("other", SPACE.dimensions());
    add(document(1, "", ""), document(2, "", ""));
    for (Index.VectorSpace space : List.of(other, SPACE)) {
      index.useVectors(space);
      index.putVectors(space, Map.of(1L, vector(1), 2L, vector(2)));
    }

    index.apply(10, List.of(id(1)), List.of());
    index.scrub(MARK);

    for (Index.VectorSpace space : List.of(SPACE, other)) {
      index.useVectors(space);
      assertThat(List.of(index.hasVector(1), index.hasVector(2))).containsExactly(false, true);
    }
  }

  private Path largestIn(String name) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(name))) {
      return files.max(Comparator.comparingLong(file -> file.toFile().length())).orElseThrow();
    }
  }

  private static void flipMiddleByte(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 0x55;
    Files.write(file, bytes);
  }
}
