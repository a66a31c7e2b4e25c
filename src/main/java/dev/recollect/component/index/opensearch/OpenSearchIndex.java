package dev.recollect.component.index.opensearch;

import static dev.recollect.component.index.opensearch.OpenSearch.object;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Json;
import dev.recollect.component.archive.PostgresVectors;
import dev.recollect.component.index.CandidateQuery;
import dev.recollect.component.index.CandidateSet;
import dev.recollect.component.index.Document;
import dev.recollect.component.index.Filter;
import dev.recollect.component.index.Index;
import dev.recollect.component.index.QuantizedVector;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One generation of a cluster's index. Any number of servers write to it at once and with no lock:
 * each document's version is a change number of the archive, and OpenSearch keeps the highest.
 * Closing it leaves the connections open.
 */
public final class OpenSearchIndex implements Index {
  private static final String MARK = "mark";
  private static final int PAGE = 1000;
  private static final List<Object> NEWEST_FIRST =
      List.of(object("time", "desc"), object("id", "asc"));

  private final OpenSearch cluster;
  private final OpenSearchAlias.Generation generation;
  private final PostgresVectors store;
  private volatile @Nullable OpenSearchVectors vectors;

  OpenSearchIndex(
      OpenSearch cluster, OpenSearchAlias.Generation generation, PostgresVectors store) {
    this.cluster = cluster;
    this.generation = generation;
    this.store = store;
  }

  @Override
  public boolean isShared() {
    return true;
  }

  /** The mark is a document, so that it is lost, copied and restored with the rest. */
  @Override
  public Optional<Mark> mark() {
    if (!generation.exists()) {
      return Optional.empty();
    }
    OpenSearch.Reply reply = cluster.send("GET", path() + "/_doc/" + MARK, null);
    return reply.status() == 404 && reply.body().has("found")
        ? Optional.empty()
        : Optional.of(
            Json.MAPPER.treeToValue(OpenSearch.checked(reply).path("_source"), Mark.class));
  }

  @Override
  public void apply(long change, List<ItemId> removed, List<Document> written) {
    OpenSearchBulk bulk = bulk();
    removed.forEach(id -> bulk.remove(id.toString(), change));
    write(bulk, written.stream().map(OpenSearchRow::of).toList(), _ -> change);
  }

  @Override
  public void clear() {
    refresh();
    cluster.call(
        "POST",
        path() + "/_delete_by_query?conflicts=proceed&refresh=true",
        object("query", object("match_all", object())));
  }

  @Override
  public void refresh() {
    cluster.call("POST", path() + "/_refresh", null);
  }

  /**
   * OpenSearch has logged each write on every copy before it answered, so only the mark is left to
   * store.
   */
  @Override
  public void commit(Mark mark) {
    refresh();
    OpenSearchBulk bulk = bulk();
    bulk.put(MARK, mark.change(), mark);
    bulk.flush();
  }

  @Override
  public CandidateSet probe(CandidateQuery candidateQuery) {
    return new OpenSearchCandidateSearch(cluster, generation, candidateQuery).run(vectors);
  }

  @Override
  public List<ItemId> newest(Set<SourceType> types, Filter filter, int limit) {
    return search(
            cluster,
            generation,
            object(
                "query",
                OpenSearchRow.restrict(types, filter),
                "sort",
                NEWEST_FIRST,
                "size",
                limit,
                "_source",
                false))
        .map(hit -> ItemId.parse(hit.path("_id").asString()))
        .toList();
  }

  @Override
  public void useVectors(@Nullable VectorSpace space) {
    vectors =
        space == null ? null : new OpenSearchVectors(cluster, generation.alias(), store, space);
  }

  @Override
  public boolean hasVector(long passage) {
    OpenSearchVectors current = vectors;
    return current != null && !store.get(current.key, List.of(passage)).isEmpty();
  }

  @Override
  public void putVectors(VectorSpace space, Map<Long, float[]> made) {
    OpenSearchVectors current = vectors;
    if (current != null && current.space.equals(space) && !made.isEmpty()) {
      store.put(
          current.key,
          made.entrySet().stream()
              .collect(
                  Collectors.toMap(
                      Map.Entry::getKey,
                      vector -> QuantizedVector.of(vector.getValue()).toBytes())));
      attach(current, lacking(current, OpenSearchRow.anyOf("passages", made.keySet())), PAGE);
    }
  }

  /** On the way it mends documents whose vectors were made, but have not reached the index. */
  @Override
  public List<ItemId> unembedded(int limit) {
    OpenSearchVectors current = vectors;
    if (current == null) {
      return List.of();
    }
    long before = Long.MAX_VALUE;
    for (long now = unembeddedCount(); now > 0 && now < before; now = unembeddedCount()) {
      List<ItemId> waiting = attach(current, lacking(current), limit);
      if (!waiting.isEmpty()) {
        return waiting;
      }
      before = now;
    }
    return List.of();
  }

  @Override
  public long unembeddedCount() {
    OpenSearchVectors current = vectors;
    return current == null
        ? 0
        : cluster
            .call("POST", path() + "/_count", object("query", lacking(current)))
            .path("count")
            .asLong();
  }

  /**
   * The vectors go only if this is the sole writer, or the others would have to make theirs again.
   */
  @Override
  public void scrub(Mark mark) {
    commit(mark);
    for (List<Long> page = store.passagesAfter(Long.MIN_VALUE, PAGE);
        !page.isEmpty();
        page = store.passagesAfter(page.getLast(), PAGE)) {
      Set<Long> unused = new HashSet<>(page);
      Object inUse =
          object(
              "terms",
              object(
                  "field",
                  "passages",
                  "size",
                  PAGE,
                  "execution_hint",
                  "map",
                  "include",
                  page.stream().map(String::valueOf).toList()));
      cluster
          .call(
              "POST",
              path() + "/_search?allow_partial_search_results=false",
              object(
                  "size",
                  0,
                  "query",
                  OpenSearchRow.anyOf("passages", page),
                  "aggs",
                  object("used", inUse)))
          .at("/aggregations/used/buckets")
          .forEach(bucket -> unused.remove(Long.valueOf(bucket.path("key").asString())));
      store.remove(unused);
    }
    cluster.call("POST", path() + "/_flush", null);
    cluster.call("POST", path() + "/_forcemerge?only_expunge_deletes=true", null);
    refresh();
  }

  @Override
  public void close() {
    vectors = null;
  }

  /** A search that some shard did not answer fails, since its result would look complete. */
  static Stream<JsonNode> search(
      OpenSearch cluster, OpenSearchAlias.Generation generation, Object request) {
    return cluster
        .call(
            "POST",
            "/"
                + generation.alias()
                + "/_search?allow_partial_search_results=false&track_total_hits=false&filter_path=error,hits.hits._id,hits.hits._version,hits.hits._source",
            request)
        .at("/hits/hits")
        .valueStream();
  }

  private static Object lacking(OpenSearchVectors space, Object... conditions) {
    return object(
        "bool",
        object(
            "filter",
            Stream.concat(
                    Stream.of(object("exists", object("field", "passages"))), Stream.of(conditions))
                .toList(),
            "must_not",
            object("term", object("embedded", space.key))));
  }

  /**
   * Writes again, at the version they have, the documents whose vectors are all there. Returns the
   * others.
   */
  private List<ItemId> attach(OpenSearchVectors space, Object query, int limit) {
    Map<OpenSearchRow, Long> versions = new LinkedHashMap<>();
    search(
            cluster,
            generation,
            object("query", query, "sort", NEWEST_FIRST, "size", limit, "version", true))
        .forEach(hit -> versions.put(OpenSearchRow.read(hit), hit.path("_version").asLong()));
    Set<Long> made = space.of(versions.keySet()).keySet();
    List<OpenSearchRow> ready =
        versions.keySet().stream().filter(row -> made.containsAll(row.passages())).toList();
    if (!ready.isEmpty()) {
      write(bulk(), ready, row -> versions.getOrDefault(row, 0L));
      refresh();
    }
    return versions.keySet().stream()
        .filter(row -> !made.containsAll(row.passages()))
        .map(OpenSearchRow::id)
        .toList();
  }

  /**
   * Other spaces' vectors are kept, or two servers with two revisions of a model would undo each
   * other.
   */
  private void write(
      OpenSearchBulk bulk, List<OpenSearchRow> rows, ToLongFunction<OpenSearchRow> version) {
    Set<Long> passages = OpenSearchVectors.passagesOf(rows);
    Map<String, Map<Long, byte[]>> spaces =
        Stream.concat(
                Stream.ofNullable(vectors).map(OpenSearchVectors::mappedKey),
                rows.stream().flatMap(row -> row.embedded().stream()))
            .distinct()
            .collect(Collectors.toMap(space -> space, space -> store.get(space, passages)));
    rows.forEach(row -> bulk.put(row.id().toString(), version.applyAsLong(row), row.with(spaces)));
    bulk.flush();
  }

  private String path() {
    return "/" + generation.alias();
  }

  private OpenSearchBulk bulk() {
    return new OpenSearchBulk(cluster, generation.alias());
  }
}
