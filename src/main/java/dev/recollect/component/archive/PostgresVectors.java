package dev.recollect.component.archive;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's vectors by space and passage, so that neither a rebuild nor another server embeds a
 * text twice.
 */
public final class PostgresVectors {
  static final String TABLE =
      "CREATE TABLE vectors (passage BIGINT NOT NULL, space TEXT NOT NULL, vector BYTEA NOT NULL, PRIMARY KEY (passage, space))";

  private final PostgresArchive archive;

  PostgresVectors(PostgresArchive archive) {
    this.archive = archive;
  }

  public void put(String space, Map<Long, byte[]> vectors) {
    // In one order, so that two servers with the same passages cannot deadlock.
    List<@Nullable Object[]> rows = new ArrayList<>();
    new TreeMap<>(vectors)
        .forEach((passage, vector) -> rows.add(new Object[] {passage, space, vector}));
    archive.asWriter(
        sql ->
            sql.updateAll(
                "INSERT INTO vectors (passage, space, vector) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                rows));
  }

  /** Those of the passages that have one. */
  public Map<Long, byte[]> get(String space, Collection<Long> passages) {
    return passages.isEmpty()
        ? Map.of()
        : archive
            .read(
                sql ->
                    sql.list(
                        "SELECT passage, vector FROM vectors WHERE passage = ANY (?) AND space = ?",
                        row -> Map.entry(row.getLong(1), row.getBytes(2)),
                        array(passages),
                        space))
            .stream()
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** Passages are hashes, so the first are as good as a random choice. */
  public List<byte[]> sample(String space, int size) {
    return archive.read(
        sql ->
            sql.list(
                "SELECT vector FROM vectors WHERE space = ? ORDER BY passage LIMIT ?",
                row -> row.getBytes(1),
                space,
                size));
  }

  /** The next passages that have a vector in any space, in order. */
  public List<Long> passagesAfter(long passage, int limit) {
    return archive.read(
        sql ->
            sql.list(
                "SELECT DISTINCT passage FROM vectors WHERE passage > ? ORDER BY passage LIMIT ?",
                row -> row.getLong(1),
                passage,
                limit));
  }

  public void remove(Collection<Long> passages) {
    archive.asWriter(
        sql -> sql.update("DELETE FROM vectors WHERE passage = ANY (?)", array(passages)));
  }

  private static long[] array(Collection<Long> passages) {
    return passages.stream().mapToLong(Long::longValue).toArray();
  }
}
