package dev.recollect.component.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every {@link Index} promises. A back end joins by saying how it is opened. */
public abstract class IndexContract {
  public static final Index.VectorSpace SPACE = new Index.VectorSpace("model", 70);
  public static final Index.Mark MARK = new Index.Mark("archive", 1, 9);
  private static final Instant NOON = Instant.parse("2026-07-01T12:00:00Z");

  public Index index;

  /** Opens the same index each time within one test. */
  protected abstract Index open();

  @BeforeEach
  void openIndex() {
    index = open();
  }

  @AfterEach
  void closeIndex() {
    index.close();
  }

  public static ItemId id(int number) {
    return new ItemId(SourceType.AGENT_TURN, number);
  }

  /** Its number is also its project's parity, its group, its age in reverse and its passage. */
  public static Document document(int number, String title, String body) {
    return new Document(
        id(number),
        number % 2,
        number,
        number,
        NOON.plusSeconds(number),
        Set.of(RankingFlag.TEST),
        List.of("tag:" + number),
        Map.of(Field.TITLE, TextAnalyzer.terms(title), Field.BODY, TextAnalyzer.terms(body)),
        List.of((long) number));
  }

  public static float[] vector(int seed) {
    Random random = new Random(seed * 7919L);
    double[] values =
        Stream.generate(random::nextGaussian)
            .limit(SPACE.dimensions())
            .mapToDouble(value -> value)
            .toArray();
    double length = Math.sqrt(Arrays.stream(values).map(value -> value * value).sum());
    float[] unit = new float[values.length];
    IntStream.range(0, unit.length).forEach(i -> unit[i] = (float) (values[i] / length));
    return unit;
  }

  public void add(Document... documents) {
    index.apply(MARK.change(), List.of(), List.of(documents));
    index.commit(MARK);
  }

  public CandidateSet probe(String words, float[] vector, Filter filter, int limit) {
    return index.probe(
        new CandidateQuery(
            SourceType.AGENT_TURN,
            TextAnalyzer.queryTerms(words),
            Map.of(Field.TITLE, 1.0, Field.BODY, 1.0),
            vector,
            filter,
            limit));
  }

  public List<ItemId> find(String words, Filter filter) {
    return probe(words, null, filter, 10).candidates().stream().map(Candidate::id).toList();
  }

  @Test
  void reportsTheEvidenceForEachCandidate() {
    add(
        document(1, "docker", "mount mount volume"),
        document(2, "other", "mount"),
        document(3, "unrelated", "text here"));

    CandidateSet evidence = probe("mount docker absent", null, Filter.NONE, 10);

    assertThat(evidence.documents()).isEqualTo(3);
    assertThat(evidence.documentFrequency()).containsExactly(2L, 1L, 0L);
    assertThat(evidence.averageLength()).containsEntry(Field.BODY, 2.0);
    assertThat(evidence.candidates())
        .extracting(Candidate::id)
        .containsExactlyInAnyOrder(id(1), id(2));
    Candidate first =
        evidence.candidates().stream()
            .filter(candidate -> candidate.id().equals(id(1)))
            .findFirst()
            .orElseThrow();
    assertThat(
            List.of(
                first.count(0, Field.BODY),
                first.count(0, Field.TITLE),
                first.count(1, Field.TITLE),
                first.length(Field.BODY),
                first.position()))
        .containsExactly(2, 0, 1, 3, 1);
    assertThat(first.is(RankingFlag.TEST)).isTrue();
    assertThat(first.is(RankingFlag.PROSE)).isFalse();
    assertThat(first.cosine()).isEmpty();
  }

  @Test
  void replacesAndRemovesById() {
    add(document(1, "old", ""), document(2, "old", ""));
    index.apply(10, List.of(id(2)), List.of(document(1, "new", "")));
    index.refresh();

    assertThat(find("old", Filter.NONE)).isEmpty();
    assertThat(find("new", Filter.NONE)).containsExactly(id(1));
  }

  @Test
  void filtersApplyToWordsVectorsAndListingsAlike() {
    add(
        IntStream.rangeClosed(1, 6)
            .mapToObj(i -> document(i, "same", ""))
            .toArray(Document[]::new));
    index.useVectors(SPACE);
    IntStream.rangeClosed(1, 6).forEach(i -> index.putVectors(SPACE, Map.of((long) i, vector(i))));

    Map.of(
            new Filter(Set.of(0L), List.of(), Set.of(), null, null), List.of(id(6), id(4), id(2)),
            new Filter(
                    Set.of(),
                    List.of(Set.of("tag:1", "tag:2"), Set.of("tag:2", "tag:3")),
                    Set.of(),
                    null,
                    null),
                List.of(id(2)),
            new Filter(Set.of(1L), List.of(), Set.of(3L), null, null), List.of(id(5), id(1)),
            new Filter(Set.of(), List.of(), Set.of(), NOON.plusSeconds(2), NOON.plusSeconds(4)),
                List.of(id(3), id(2)))
        .forEach(
            (filter, expected) -> {
              assertThat(find("same", filter)).containsExactlyInAnyOrderElementsOf(expected);
              assertThat(probe("", vector(1), filter, 10).candidates())
                  .extracting(Candidate::id)
                  .containsExactlyInAnyOrderElementsOf(expected);
              assertThat(index.newest(Set.of(SourceType.AGENT_TURN), filter, 10))
                  .isEqualTo(expected);
            });
    assertThat(index.newest(Set.of(SourceType.CODE, SourceType.COMMIT), Filter.NONE, 10)).isEmpty();
  }

  @Test
  void findsTheNearestVectorAmongMany() {
    add(IntStream.rangeClosed(1, 500).mapToObj(i -> document(i, "", "")).toArray(Document[]::new));
    index.useVectors(SPACE);
    assertThat(index.unembedded(2)).containsExactly(id(500), id(499));

    index.putVectors(
        SPACE,
        IntStream.rangeClosed(2, 500)
            .boxed()
            .collect(Collectors.toMap(i -> (long) i, IndexContract::vector)));

    assertThat(index.unembeddedCount()).isEqualTo(1);
    assertThat(probe("", vector(321), Filter.NONE, 1).candidates())
        .singleElement()
        .satisfies(
            nearest -> {
              assertThat(nearest.id()).isEqualTo(id(321));
              assertThat(nearest.cosineOf(321)).isEqualTo(nearest.cosine());
              assertThat(nearest.cosine().orElseThrow()).isBetween(0.99, 1.01);
            });
  }

  @Test
  void vectorsOfTwoModelsNeverMix() {
    Index.VectorSpace other = new Index.VectorSpace("other", SPACE.dimensions());
    add(document(1, "", ""));
    index.useVectors(SPACE);
    index.putVectors(SPACE, Map.of(1L, vector(1)));

    index.useVectors(other);
    index.putVectors(SPACE, Map.of(1L, vector(1)));

    assertThat(index.hasVector(1)).isFalse();
    assertThat(probe("", vector(1), Filter.NONE, 5).candidates()).isEmpty();
    assertThat(index.unembedded(5)).containsExactly(id(1));
  }

  @Test
  void committedStateSurvivesReopening() {
    assertThat(index.mark()).isEmpty();
    add(document(1, "kept", ""));
    index.close();
    index = open();

    assertThat(index.mark()).contains(MARK);
    assertThat(find("kept", Filter.NONE)).containsExactly(id(1));
  }
}
