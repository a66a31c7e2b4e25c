package dev.recollect.feature.knowledge.format;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.yaml.YAMLMapper;
import tools.jackson.dataformat.yaml.YAMLWriteFeature;

/** The store's JSON and YAML, whose names are in camel case. */
public final class JsonAndYaml {
  public static final JsonMapper JSON =
      JsonMapper.builder()
          .changeDefaultPropertyInclusion(
              all -> all.withValueInclusion(JsonInclude.Include.NON_NULL))
          .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .defaultPrettyPrinter(
              new DefaultPrettyPrinter(
                  Separators.createDefaultInstance()
                      .withObjectNameValueSpacing(Separators.Spacing.AFTER)))
          .build();

  /** Loaded on first use, since many requests read no YAML. */
  private static final class Yaml {
    static final YAMLMapper MAPPER =
        YAMLMapper.builder()
            .disable(YAMLWriteFeature.WRITE_DOC_START_MARKER, YAMLWriteFeature.SPLIT_LINES)
            .enable(
                YAMLWriteFeature.MINIMIZE_QUOTES,
                YAMLWriteFeature.ALWAYS_QUOTE_NUMBERS_AS_STRINGS,
                YAMLWriteFeature.INDENT_ARRAYS_WITH_INDICATOR)
            .build();
  }

  private JsonAndYaml() {}

  /** A missing node for a blank text. An error names the file and the line. */
  public static JsonNode parse(String name, String text) {
    ObjectMapper mapper = name.endsWith(".json") ? JSON : Yaml.MAPPER;
    try {
      return text.isBlank() ? JSON.missingNode() : mapper.readTree(text);
    } catch (JacksonException e) {
      throw new RecollectException(
          "%s, line %d, does not parse (%s); correct it and try again"
              .formatted(
                  name,
                  e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNr()),
                  Texts.cut(
                      Texts.firstLine(e.getOriginalMessage())
                          .replaceFirst(" \\([^(]*\\[Source: .*", ""),
                      120)),
          e);
    }
  }

  public static String indented(Object value) {
    return JSON.writerWithDefaultPrettyPrinter().writeValueAsString(value);
  }

  /** The strings of a list; one string counts as a list of one. */
  public static List<String> strings(JsonNode node) {
    return (node.isArray() ? node.valueStream() : Stream.of(node))
        .filter(value -> value.isValueNode() && !value.isNull())
        .map(JsonNode::asString)
        .toList();
  }

  public static Optional<String> text(JsonNode node) {
    return node.isArray()
        ? Optional.empty()
        : strings(node).stream().filter(text -> !text.isBlank()).findFirst();
  }

  /** Sets one top-level key of a YAML file, and leaves the lines of the others alone. */
  public static MarkdownLines withYamlKey(MarkdownLines file, String key, Object value) {
    int start = startOf(file, key);
    return file.splice(
        start,
        endOf(file, start),
        Yaml.MAPPER.writeValueAsString(Map.of(key, value)).lines().toList());
  }

  /** Adds to a top-level list, by one line where it is written a line to an item. */
  public static MarkdownLines withYamlItem(
      MarkdownLines file, String key, List<String> present, String item) {
    int end = endOf(file, startOf(file, key));
    String last = file.line(end - 1);
    return !present.isEmpty() && last.strip().startsWith("- ")
        ? file.insert(
            end,
            List.of(
                last.substring(0, last.indexOf('-'))
                    + "- "
                    + Yaml.MAPPER.writeValueAsString(item).strip()))
        : withYamlKey(file, key, Stream.concat(present.stream(), Stream.of(item)).toList());
  }

  public static MarkdownLines withoutYamlKey(MarkdownLines file, String key) {
    return file.remove(startOf(file, key), endOf(file, startOf(file, key)));
  }

  private static int startOf(MarkdownLines file, String key) {
    return file.find(0, line -> line.startsWith(key + ":") || line.startsWith('"' + key + "\":"));
  }

  private static int endOf(MarkdownLines file, int start) {
    int end = Math.min(file.size(), start + 1);
    for (int at = end; at < file.size() && file.line(at).matches("|[ \\t#].*|- .*"); at++) {
      end = file.line(at).isBlank() || file.line(at).strip().startsWith("#") ? end : at + 1;
    }
    return end;
  }
}
