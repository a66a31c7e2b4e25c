package dev.recollect.feature.knowledge.indexing;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.store.Policy;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Store;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Which files of a store are searched, by {@code index-policy.json}. */
record IndexPolicy(List<PathMatcher> included, List<PathMatcher> excluded, boolean hidden) {
  static IndexPolicy of(Store store) {
    JsonNode policy = Policy.index(store);
    return new IndexPolicy(
        globs(policy.path("includeGlobs")),
        globs(policy.path("excludeGlobs")),
        policy.path("includeHidden").asBoolean(false));
  }

  /** {@code file} is a path from its project's folder. */
  boolean covers(String file) {
    Path path = Path.of(file.toLowerCase(Locale.ROOT));
    return ProjectFolder.isMarkdown(file)
        && (hidden || !("/" + file).contains("/."))
        && included.stream().anyMatch(glob -> glob.matches(path))
        && excluded.stream().noneMatch(glob -> glob.matches(path));
  }

  /**
   * In Java, a leading {@code **} stands for at least one folder, so each glob is also tried
   * without it.
   */
  private static List<PathMatcher> globs(JsonNode list) {
    try {
      return JsonAndYaml.strings(list).stream()
          .flatMap(glob -> Stream.of(glob, glob.replaceFirst("^\\*\\*/", "")))
          .map(
              glob ->
                  FileSystems.getDefault().getPathMatcher("glob:" + glob.toLowerCase(Locale.ROOT)))
          .toList();
    } catch (IllegalArgumentException e) {
      throw new RecollectException(
          "%s has a pattern that is no glob (%s); correct it"
              .formatted(Policy.INDEX, Texts.firstLine(String.valueOf(e.getMessage()))),
          e);
    }
  }
}
