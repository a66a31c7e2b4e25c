package dev.recollect.component.index.opensearch;

import static dev.recollect.component.index.opensearch.OpenSearch.object;

import dev.recollect.base.model.ItemId;
import dev.recollect.component.index.Candidate;
import dev.recollect.component.index.CandidateQuery;
import dev.recollect.component.index.CandidateSet;
import dev.recollect.component.index.Field;
import dev.recollect.component.index.QuantizedVector;
import dev.recollect.component.index.lucene.LuceneFields;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.lucene.util.SmallFloat;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Answers one {@link CandidateQuery}. OpenSearch chooses the candidates; their evidence is worked
 * out here.
 */
final class OpenSearchCandidateSearch {
  /** Documents are spread at random, so these many shards tell how common a term is in all. */
  private static final int SAMPLED_SHARDS = 4;

  /** A graph search that looks at more than it returns misses fewer. */
  private static final int LEAST_EXPLORED = 256;

  /** One of the probe's terms in one field. */
  private record Lookup(int term, Field field) {}

  private final OpenSearch cluster;
  private final OpenSearchAlias.Generation generation;
  private final CandidateQuery candidateQuery;
  private final List<String> tokens;
  private final Map<Lookup, Long> frequencies = new HashMap<>();
  private final Map<Field, Double> averageLength = new EnumMap<>(Field.class);
  private long documents;

  OpenSearchCandidateSearch(
      OpenSearch cluster, OpenSearchAlias.Generation generation, CandidateQuery candidateQuery) {
    this.cluster = cluster;
    this.generation = generation;
    this.candidateQuery = candidateQuery;
    this.tokens = candidateQuery.terms().stream().map(OpenSearchRow::token).toList();
  }

  CandidateSet run(@Nullable OpenSearchVectors vectors) {
    readStatistics();
    List<Object> queries = new ArrayList<>();
    if (!frequencies.isEmpty()) {
      queries.add(byWords());
    }
    QuantizedVector query =
        candidateQuery.vector() == null ? null : QuantizedVector.of(candidateQuery.vector());
    if (vectors != null && query != null) {
      queries.add(byMeaning(vectors, query));
    }
    Map<ItemId, OpenSearchRow> rows = new LinkedHashMap<>();
    for (Object one : queries) {
      OpenSearchIndex.search(
              cluster, generation, object("query", one, "size", candidateQuery.limit()))
          .map(OpenSearchRow::read)
          .forEach(row -> rows.putIfAbsent(row.id(), row));
    }
    List<Candidate> candidates = rows.values().stream().map(this::describe).toList();
    List<Long> frequency =
        IntStream.range(0, tokens.size())
            .mapToObj(
                term ->
                    Field.ALL.stream()
                        .mapToLong(field -> frequencies.getOrDefault(new Lookup(term, field), 0L))
                        .max()
                        .orElse(0))
            .toList();
    if (vectors == null || query == null) {
      return new CandidateSet(
          candidates, documents, frequency, averageLength, OptionalDouble.empty());
    }
    Map<Long, byte[]> stored = vectors.of(rows.values());
    for (Candidate candidate : candidates) {
      for (long passage : Objects.requireNonNull(rows.get(candidate.id())).passages()) {
        Optional.ofNullable(stored.get(passage))
            .ifPresent(
                vector ->
                    candidate.offerPassage(passage, query.cosine(QuantizedVector.read(vector))));
      }
    }
    return new CandidateSet(
        candidates, documents, frequency, averageLength, vectors.typicalCosine(query));
  }

  /**
   * The term vector of a made-up document reads a shard's statistics without visiting any postings.
   */
  private void readStatistics() {
    Map<String, Object> words =
        object(OpenSearchRow.presenceOf(candidateQuery.type()), OpenSearchRow.PRESENT);
    Field.ALL.forEach(
        field ->
            words.put(
                LuceneFields.nameOf(candidateQuery.type(), field),
                OpenSearchRow.PRESENT + " " + String.join(" ", tokens)));
    Map<String, Object> request =
        object(
            "doc",
            object("words", words),
            "term_statistics",
            true,
            "positions",
            false,
            "offsets",
            false,
            "payloads",
            false);
    List<JsonNode> shards =
        IntStream.range(0, Math.min(SAMPLED_SHARDS, generation.shards()))
            .mapToObj(
                shard ->
                    cluster
                        .call(
                            "POST",
                            "/%s/_termvectors?realtime=false&preference=_shards:%s"
                                .formatted(generation.alias(), shard),
                            request)
                        .path("term_vectors"))
            .toList();
    ToLongBiFunction<String, Function<JsonNode, JsonNode>> total =
        (field, figure) ->
            shards.stream()
                    .mapToLong(
                        shard -> Math.max(0, figure.apply(shard.path("words." + field)).asLong(0)))
                    .sum()
                * generation.shards()
                / shards.size();
    documents =
        total.applyAsLong(
            OpenSearchRow.presenceOf(candidateQuery.type()),
            field -> field.at("/field_statistics/doc_count"));
    for (Field field : Field.ALL) {
      String name = LuceneFields.nameOf(candidateQuery.type(), field);
      long filled = total.applyAsLong(name, one -> one.at("/field_statistics/doc_count"));
      averageLength.put(
          field,
          filled == 0
              ? 1
              : (double) total.applyAsLong(name, one -> one.at("/field_statistics/sum_ttf"))
                  / filled);
      for (int term = 0; term < tokens.size(); term++) {
        String token = tokens.get(term);
        long frequency =
            total.applyAsLong(name, one -> one.path("terms").path(token).path("doc_freq"));
        // A term that the sample lacks may be in another shard, and is then the rarest of all.
        if (frequency > 0 || shards.size() < generation.shards()) {
          frequencies.put(new Lookup(term, field), frequency);
        }
      }
    }
  }

  private Object byWords() {
    // Terms that the sample lacks must not crowd out those known to match.
    Comparator<Lookup> rarest =
        Comparator.<Lookup>comparingLong(lookup -> frequencies.getOrDefault(lookup, 0L))
            .thenComparingInt(Lookup::term)
            .thenComparing(Lookup::field);
    List<Map<String, Object>> any =
        frequencies.keySet().stream()
            .sorted(rarest)
            .collect(Collectors.partitioningBy(lookup -> frequencies.getOrDefault(lookup, 0L) == 0))
            .values()
            .stream()
            .flatMap(lookups -> lookups.stream().limit(CandidateQuery.MOST_CLAUSES))
            .map(
                lookup ->
                    object(
                        "term",
                        object(
                            "words." + LuceneFields.nameOf(candidateQuery.type(), lookup.field()),
                            object(
                                "value",
                                tokens.get(lookup.term()),
                                "boost",
                                candidateQuery.weights().getOrDefault(lookup.field(), 0.0)))))
            .toList();
    return object("bool", object("should", any, "minimum_should_match", 1, "filter", filter()));
  }

  /** The filter is inside the graph search, so that a narrow one still yields its nearest. */
  private Object byMeaning(OpenSearchVectors vectors, QuantizedVector query) {
    String path = "vectors." + vectors.mappedKey();
    return object(
        "nested",
        object(
            "path",
            path,
            "score_mode",
            "max",
            "query",
            object(
                "knn",
                object(
                    path + ".v",
                    object(
                        "vector",
                        query.numbers(),
                        "k",
                        candidateQuery.limit(),
                        "filter",
                        filter(),
                        "method_parameters",
                        object("ef_search", Math.max(LEAST_EXPLORED, candidateQuery.limit())))))));
  }

  private Object filter() {
    return OpenSearchRow.restrict(Set.of(candidateQuery.type()), candidateQuery.filter());
  }

  private Candidate describe(OpenSearchRow row) {
    Candidate candidate =
        new Candidate(
            row.id(), row.group(), row.position(), row.time(), row.traits(), tokens.size());
    for (Field field : Field.ALL) {
      String words = row.words().get(LuceneFields.nameOf(candidateQuery.type(), field));
      if (words != null) {
        String[] terms = words.split(" ", -1);
        // Rounded as Lucene stores it, so that both indexes rank alike.
        candidate.setLength(field, SmallFloat.byte4ToInt(SmallFloat.intToByte4(terms.length)));
        Map<String, Integer> counts = new HashMap<>();
        for (String term : terms) {
          counts.merge(term, 1, Integer::sum);
        }
        for (int term = 0; term < tokens.size(); term++) {
          candidate.setCount(term, field, counts.getOrDefault(tokens.get(term), 0));
        }
      }
    }
    return candidate;
  }
}
