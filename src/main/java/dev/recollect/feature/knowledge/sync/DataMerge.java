package dev.recollect.feature.knowledge.sync;

import dev.recollect.base.error.RecollectException;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Merges two edits of a JSON or YAML file key by key, and lists as sets. */
final class DataMerge {
  /** These differ between machines without anyone disagreeing. */
  private static final Set<String> OURS = Set.of("sourcePath", "updatedAt");

  private boolean clashed;

  private DataMerge() {}

  static MergeResult of(String path, MarkdownLines base, MarkdownLines ours, MarkdownLines theirs) {
    try {
      DataMerge merge = new DataMerge();
      JsonNode here = JsonAndYaml.parse(path, ours.text());
      JsonNode merged =
          merge.merge(
              "",
              JsonAndYaml.parse(path, base.text()),
              here,
              JsonAndYaml.parse(path, theirs.text()));
      if (merged.equals(here)) {
        return new MergeResult(ours, List.of(), merge.clashed);
      }
      if (path.endsWith(".json")) {
        return new MergeResult(
            ours.splice(0, ours.size(), JsonAndYaml.indented(merged).lines().toList()),
            List.of(),
            merge.clashed);
      }
      if (merged.isObject() && here.isObject()) {
        MarkdownLines file = ours;
        for (String key : keys(here, merged)) {
          file =
              !merged.has(key)
                  ? JsonAndYaml.withoutYamlKey(file, key)
                  : merged.path(key).equals(here.path(key))
                      ? file
                      : JsonAndYaml.withYamlKey(file, key, merged.path(key));
        }
        if (JsonAndYaml.parse(path, file.text()).equals(merged)) {
          return new MergeResult(file, List.of(), merge.clashed);
        }
      }
    } catch (RecollectException _) {
      // A side that does not parse is for a person to look at.
    }
    return MergeResult.unmerged(ours);
  }

  private JsonNode merge(String key, JsonNode base, JsonNode ours, JsonNode theirs) {
    if (!ThreeWayMerge.clash(base, ours, theirs)) {
      return ThreeWayMerge.pick(base, ours, theirs);
    }
    if (ours.isObject() && theirs.isObject()) {
      ObjectNode merged = JsonAndYaml.JSON.createObjectNode();
      for (String name : keys(ours, theirs)) {
        JsonNode value = merge(name, base.path(name), ours.path(name), theirs.path(name));
        if (!value.isMissingNode()) {
          merged.set(name, value);
        }
      }
      return merged;
    }
    if (ours.isArray() && theirs.isArray()) {
      return JsonAndYaml.JSON
          .createArrayNode()
          .addAll(
              Stream.concat(ours.valueStream(), theirs.valueStream())
                  .distinct()
                  .filter(item -> !holds(base, item) || (holds(ours, item) && holds(theirs, item)))
                  .toList());
    }
    clashed |= !OURS.contains(key);
    return ours;
  }

  private static boolean holds(JsonNode list, JsonNode item) {
    return list.valueStream().anyMatch(item::equals);
  }

  private static List<String> keys(JsonNode one, JsonNode other) {
    return Stream.concat(one.propertyNames().stream(), other.propertyNames().stream())
        .distinct()
        .toList();
  }
}
