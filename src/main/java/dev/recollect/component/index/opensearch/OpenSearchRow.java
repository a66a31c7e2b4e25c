package dev.recollect.component.index.opensearch;

import static dev.recollect.component.index.opensearch.OpenSearch.object;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Json;
import dev.recollect.component.index.Document;
import dev.recollect.component.index.Field;
import dev.recollect.component.index.Filter;
import dev.recollect.component.index.Index;
import dev.recollect.component.index.QuantizedVector;
import dev.recollect.component.index.RankingFlag;
import dev.recollect.component.index.lucene.LuceneFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * How a {@link Document} is laid out in OpenSearch, and how a {@link Filter} reads that layout.
 *
 * @param words the terms of each field, ready made, between spaces
 * @param embedded the spaces in which all of its passages have vectors
 */
record OpenSearchRow(
    ItemId id,
    String type,
    long project,
    long group,
    int position,
    long time,
    long traits,
    List<String> tags,
    List<Long> passages,
    Map<String, String> words,
    Set<String> embedded) {
  /**
   * Every document has this one term in a field of its source, whose statistics then count them.
   */
  static final String PRESENT = "1";

  private static final Pattern SPACE = Pattern.compile("\\p{javaWhitespace}");

  static OpenSearchRow of(Document document) {
    SourceType type = document.id().type();
    Map<String, String> words = new TreeMap<>(Map.of(presenceOf(type), PRESENT));
    document
        .terms()
        .forEach(
            (field, terms) -> {
              if (!terms.isEmpty()) {
                words.put(
                    LuceneFields.nameOf(type, field),
                    terms.stream().map(OpenSearchRow::token).collect(Collectors.joining(" ")));
              }
            });
    return new OpenSearchRow(
        document.id(),
        type.label(),
        document.project(),
        document.group(),
        document.position(),
        document.time().toEpochMilli(),
        RankingFlag.pack(document.traits()),
        hashed(document.tags()),
        document.passages(),
        words,
        Set.of());
  }

  static OpenSearchRow read(JsonNode hit) {
    return Json.MAPPER.treeToValue(hit.path("_source"), OpenSearchRow.class);
  }

  static String presenceOf(SourceType type) {
    return type.letter() + "ALL";
  }

  static String token(String term) {
    return SPACE.matcher(term).replaceAll("_");
  }

  /** The name of a space in the index and in the database. */
  static String keyOf(Index.VectorSpace space) {
    return "s" + Hashes.hex(Hashes.of(space.model(), String.valueOf(space.dimensions())));
  }

  /** Vectors are searched here but kept in the database, so the stored source leaves them out. */
  static Map<String, Object> mapping(Object meta) {
    Map<String, Object> text =
        object("type", "text", "analyzer", "whitespace", "index_options", "freqs");
    Map<String, Object> words = new TreeMap<>();
    for (SourceType type : SourceType.values()) {
      words.put(presenceOf(type), text);
      Field.ALL.forEach(field -> words.put(LuceneFields.nameOf(type, field), text));
    }
    Map<String, Object> fields =
        object("words", object("properties", words), "time", object("type", "long"));
    Stream.of("type", "project", "group", "tags", "embedded")
        .forEach(name -> fields.put(name, object("type", "keyword", "doc_values", false)));
    Stream.of("id", "passages").forEach(name -> fields.put(name, object("type", "keyword")));
    return object(
        "_meta",
        meta,
        "dynamic",
        false,
        "_source",
        object("excludes", List.of("vectors")),
        "properties",
        fields);
  }

  static Map<String, Object> mappingOf(Index.VectorSpace space) {
    Map<String, Object> vector =
        object(
            "type",
            "knn_vector",
            "dimension",
            space.dimensions(),
            "data_type",
            "byte",
            "method",
            object("name", "hnsw", "engine", "lucene", "space_type", "cosinesimil"));
    return object(
        "properties",
        object(
            "vectors",
            object(
                "properties",
                object(
                    keyOf(space), object("type", "nested", "properties", object("v", vector))))));
  }

  /** The filter as a query that scores nothing. */
  static Map<String, Object> restrict(Set<SourceType> types, Filter filter) {
    List<Object> all =
        new ArrayList<>(List.of(anyOf("type", types.stream().map(SourceType::label).toList())));
    if (!filter.projects().isEmpty()) {
      List<String> tags = hashed(filter.projects().stream().map(Filter::projectTag).toList());
      all.add(
          object(
              "bool",
              object("should", List.of(anyOf("project", filter.projects()), anyOf("tags", tags)))));
    }
    filter.tags().forEach(tags -> all.add(anyOf("tags", hashed(tags))));
    if (filter.since() != null) {
      all.add(object("range", object("time", object("gte", filter.since().toEpochMilli()))));
    }
    if (filter.before() != null) {
      all.add(object("range", object("time", object("lt", filter.before().toEpochMilli()))));
    }
    return object("bool", object("filter", all, "must_not", anyOf("group", filter.hiddenGroups())));
  }

  static Map<String, Object> anyOf(String field, Collection<?> values) {
    return object("terms", object(field, values.stream().map(String::valueOf).toList()));
  }

  /** The source to index, with the vectors of each space that has one for every passage. */
  JsonNode with(Map<String, Map<Long, byte[]>> spaces) {
    tools.jackson.databind.node.ObjectNode source = Json.MAPPER.valueToTree(this);
    var complete = source.putArray("embedded");
    spaces.forEach(
        (space, vectors) -> {
          if (vectors.keySet().containsAll(passages)) {
            complete.add(space);
            // A vector of zeros has no direction, and OpenSearch refuses it.
            source
                .withObjectProperty("vectors")
                .putPOJO(
                    space,
                    passages.stream()
                        .map(vectors::get)
                        .map(QuantizedVector::read)
                        .map(QuantizedVector::numbers)
                        .filter(numbers -> Arrays.stream(numbers).anyMatch(number -> number != 0))
                        .map(numbers -> object("v", numbers))
                        .toList());
          }
        });
    return source;
  }

  /** Tags are hashed, so none is too long for a term. */
  private static List<String> hashed(Collection<String> tags) {
    return tags.stream().map(tag -> Hashes.hex(Hashes.of(tag))).toList();
  }
}
