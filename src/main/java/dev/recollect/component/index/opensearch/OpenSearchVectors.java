package dev.recollect.component.index.opensearch;

import dev.recollect.component.archive.PostgresVectors;
import dev.recollect.component.index.Index;
import dev.recollect.component.index.QuantizedVector;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One space of an {@link OpenSearchIndex}: its vectors in the database, and its field in the index.
 */
final class OpenSearchVectors {
  private static final int SAMPLES = 128;
  private static final Duration SAMPLE_LIFE = Duration.ofMinutes(5);

  private record Sample(List<QuantizedVector> vectors, Instant taken) {}

  final Index.VectorSpace space;
  final String key;
  private final OpenSearch cluster;
  private final String alias;
  private final PostgresVectors store;
  private volatile boolean mapped;
  private volatile Sample sample = new Sample(List.of(), Instant.MIN);

  OpenSearchVectors(
      OpenSearch cluster, String alias, PostgresVectors store, Index.VectorSpace space) {
    this.cluster = cluster;
    this.alias = alias;
    this.store = store;
    this.space = space;
    this.key = OpenSearchRow.keyOf(space);
  }

  /**
   * The key, once the index has a field for it. That waits until now, as a model may load in an
   * outage.
   */
  String mappedKey() {
    if (!mapped) {
      cluster.call("PUT", "/" + alias + "/_mapping", OpenSearchRow.mappingOf(space));
      mapped = true;
    }
    return key;
  }

  Map<Long, byte[]> of(Collection<OpenSearchRow> rows) {
    return store.get(key, passagesOf(rows));
  }

  OptionalDouble typicalCosine(QuantizedVector query) {
    Sample current = sample;
    if (current.vectors().size() < SAMPLES
        || current.taken().plus(SAMPLE_LIFE).isBefore(Instant.now())) {
      current =
          new Sample(
              store.sample(key, SAMPLES).stream().map(QuantizedVector::read).toList(),
              Instant.now());
      sample = current;
    }
    return current.vectors().stream().mapToDouble(query::cosine).average();
  }

  static Set<Long> passagesOf(Collection<OpenSearchRow> rows) {
    return rows.stream().flatMap(row -> row.passages().stream()).collect(Collectors.toSet());
  }
}
