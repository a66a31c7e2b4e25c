package dev.recollect.bench;

import dev.recollect.base.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A retrieval set in BEIR's layout. A query searches only the documents of its own group. */
record LabelledSet(List<Row> corpus, List<Row> queries, Map<String, Set<String>> answers) {
  record Row(String id, String title, String text, JsonNode metadata) {
    String field(String name) {
      return metadata.path(name).asString();
    }
  }

  static LabelledSet read(Path folder, String labels) throws IOException {
    Map<String, Set<String>> answers =
        Files.readAllLines(folder.resolve(labels)).stream()
            .skip(1)
            .map(line -> line.split("\t", -1))
            .collect(
                Collectors.groupingBy(
                    cells -> cells[0], Collectors.mapping(cells -> cells[1], Collectors.toSet())));
    return new LabelledSet(
        rows(folder.resolve("corpus.jsonl")),
        rows(folder.resolve("queries.jsonl")).stream()
            .filter(query -> answers.containsKey(query.id()))
            .toList(),
        answers);
  }

  static Map<String, List<Row>> by(String field, List<Row> rows) {
    return rows.stream()
        .collect(
            Collectors.groupingBy(
                row -> row.field(field), LinkedHashMap::new, Collectors.toList()));
  }

  /** nDCG@10, from the place of each right answer, counted from 0; a missing one has -1. */
  static double ndcg(List<Integer> places) {
    return gain(places.stream().mapToInt(Integer::intValue).distinct())
        / gain(IntStream.range(0, places.size()));
  }

  static <T> int placeOf(List<T> ranked, Predicate<T> isRight) {
    return IntStream.range(0, ranked.size())
        .filter(place -> isRight.test(ranked.get(place)))
        .findFirst()
        .orElse(-1);
  }

  private static double gain(IntStream places) {
    return places
        .filter(place -> place >= 0 && place < 10)
        .mapToDouble(place -> Math.log(2) / Math.log(place + 2))
        .sum();
  }

  private static List<Row> rows(Path file) throws IOException {
    return !Files.exists(file)
        ? List.of()
        : Files.readAllLines(file).stream()
            .filter(line -> !line.isBlank())
            .map(Json.MAPPER::readTree)
            .map(
                row ->
                    new Row(
                        row.path("_id").asString(),
                        row.path("title").asString(""),
                        row.path("text").asString(),
                        row.path("metadata")))
            .toList();
  }
}
