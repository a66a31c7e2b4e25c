package dev.recollect.feature.search.knowledge;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.TextFiles;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Other words for a term: ours, which go both ways, and the user's, which go from a key to its
 * list.
 */
record Synonyms(Map<List<String>, List<String>> own) {
  static final int LONGEST_KEY = 4;

  private static final Map<List<String>, List<String>> BUILT_IN = builtIn();
  private static final List<String> FILES = List.of("synonyms.yaml", "learned-synonyms.json");

  private record Table(Map<List<String>, List<String>> entries) {}

  static Synonyms of(StoreAccess access, List<ProjectFolder> projectFolders) {
    Map<List<String>, List<String>> own = new HashMap<>();
    Stream.concat(Stream.of(access.global()), projectFolders.stream())
        .distinct()
        .forEach(
            projectFolder ->
                FILES.forEach(
                    file -> {
                      String path = projectFolder.name() + "/" + file;
                      try {
                        projectFolder
                            .store()
                            .load(
                                path,
                                Table.class,
                                bytes -> tableOf(JsonAndYaml.parse(path, TextFiles.decode(bytes))))
                            .entries()
                            .forEach((key, words) -> add(own, key, words));
                      } catch (RecollectException e) {
                        access.caller().feedback().notice(String.valueOf(e.getMessage()));
                      }
                    }));
    return new Synonyms(own);
  }

  static boolean areIn(ProjectFolder projectFolder) {
    return FILES.stream()
        .anyMatch(
            file ->
                projectFolder.store().root().resolve(projectFolder.name(), file).toFile().exists());
  }

  /** {@code terms} are those of a word or phrase. */
  List<String> of(List<String> terms) {
    return Stream.concat(
            own.getOrDefault(terms, List.of()).stream(),
            BUILT_IN.getOrDefault(terms, List.of()).stream())
        .distinct()
        .toList();
  }

  private static Table tableOf(JsonNode file) {
    Map<List<String>, List<String>> entries = new HashMap<>();
    file.properties()
        .forEach(
            entry ->
                add(
                    entries,
                    TextAnalyzer.terms(entry.getKey()),
                    JsonAndYaml.strings(entry.getValue())));
    return new Table(entries);
  }

  private static Map<List<String>, List<String>> builtIn() {
    Map<List<String>, List<String>> table = new HashMap<>();
    try (InputStream in = requireNonNull(Synonyms.class.getResourceAsStream("synonyms.txt"))) {
      TextFiles.decode(BoundedReads.bytes(in))
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> List.of(line.split(", ", -1)))
          .forEach(
              group ->
                  group.forEach(
                      word ->
                          add(
                              table,
                              TextAnalyzer.terms(word),
                              group.stream().filter(other -> !other.equals(word)).toList())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return table;
  }

  private static void add(
      Map<List<String>, List<String>> table, List<String> key, List<String> words) {
    table
        .computeIfAbsent(key, _ -> new ArrayList<>())
        .addAll(words.stream().filter(word -> !TextAnalyzer.terms(word).isEmpty()).toList());
  }
}
