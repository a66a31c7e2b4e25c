package dev.recollect.component.index.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.component.index.Candidate;
import dev.recollect.component.index.CandidateQuery;
import dev.recollect.component.index.CandidateSet;
import dev.recollect.component.index.Document;
import dev.recollect.component.index.Field;
import dev.recollect.component.index.Filter;
import dev.recollect.component.index.Index;
import dev.recollect.component.index.IndexContract;
import dev.recollect.component.index.VectorEstimates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
  void estimatesStandInUntilTheirVectorsCome() {
    add(document(1, "", ""), document(2, "", ""), document(3, "", ""));
    index.useVectors(SPACE);
    VectorEstimates estimates = index.estimates().orElseThrow();
    index.putVectors(SPACE, Map.of(1L, vector(1)));
    estimates.put(SPACE, Map.of(1L, vector(9), 2L, vector(9)));
    index.useVectors(SPACE);

    assertThat(index.unembedded(5)).containsExactly(id(3));
    assertThat(estimates.documents(Set.of(id(2).type()), 5)).containsExactly(id(2));
    assertThat(estimates.documents(Set.of(SourceType.COMMIT), 5)).isEmpty();
    assertThat(List.of(index.hasVector(2), index.findsByMeaning(2))).containsExactly(false, true);
    assertThat(identicalTo(vector(9))).containsExactly(id(2));
    estimates.dropIfUnused();
    assertThat(estimates.count()).isOne();

    index.putVectors(SPACE, Map.of(2L, vector(2)));
    estimates.dropIfUnused();

    assertThat(identicalTo(vector(9))).isEmpty();
    assertThat(identicalTo(vector(2))).containsExactly(id(2));
    assertThat(folder.resolve("vectors").toFile().list()).hasSize(1);
  }

  @Test
  void aLargeSourceIsSearchedByWordsAndByMeaning() {
    add(
        IntStream.rangeClosed(1, LuceneCandidateSearch.LARGE_SOURCE)
            .mapToObj(i -> document(i, i == 7 ? "quokka" : "", ""))
            .toArray(Document[]::new));
    index.useVectors(SPACE);
    index.putVectors(SPACE, Map.of(9L, vector(9)));

    CandidateSet found =
        index.probe(
            new CandidateQuery(
                id(1).type(),
                List.of("quokka"),
                Map.of(Field.TITLE, 1.0),
                vector(9),
                Filter.NONE,
                5));

    assertThat(found.candidates())
        .extracting(Candidate::id)
        .containsExactlyInAnyOrder(id(7), id(9));
  }

  @Test
  void scrubDropsEstimates() {
    add(document(1, "", ""), document(2, "", ""));
    index.useVectors(SPACE);
    index.estimates().orElseThrow().put(SPACE, Map.of(1L, vector(1), 2L, vector(2)));

    index.apply(10, List.of(id(1)), List.of());
    index.scrub(MARK);

    assertThat(List.of(index.findsByMeaning(1), index.findsByMeaning(2)))
        .containsExactly(false, true);
  }

  private List<ItemId> identicalTo(float[] vector) {
    return index
        .probe(new CandidateQuery(id(1).type(), List.of(), Map.of(), vector, Filter.NONE, 5))
        .candidates()
        .stream()
        .filter(candidate -> candidate.cosine().orElse(0) > 0.99)
        .map(Candidate::id)
        .toList();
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
