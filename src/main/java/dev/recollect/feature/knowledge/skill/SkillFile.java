package dev.recollect.feature.knowledge.skill;

import dev.recollect.base.error.RecollectException;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A skill's text, taken apart. {@code errors} say why it could not be written as it is. */
public record SkillFile(String content, JsonNode frontmatter, String body, List<String> errors) {
  private static final Pattern FRONT =
      Pattern.compile("---[ \\t]*\\n(.*?)^---[ \\t]*$\\n?", Pattern.DOTALL | Pattern.MULTILINE);

  static SkillFile of(String text) {
    String content = MarkdownLines.of(text).text();
    Matcher front = FRONT.matcher(content);
    if (!front.lookingAt()) {
      return new SkillFile(
          content,
          JsonAndYaml.JSON.createObjectNode(),
          content,
          List.of("it must start with front matter between two --- lines"));
    }
    String body = content.substring(front.end());
    try {
      JsonNode fields = JsonAndYaml.parse("the front matter", "\n" + front.group(1));
      return new SkillFile(
          content,
          fields.isObject() ? fields : JsonAndYaml.JSON.createObjectNode(),
          body,
          faultsOf(fields));
    } catch (RecollectException e) {
      return new SkillFile(
          content,
          JsonAndYaml.JSON.createObjectNode(),
          body,
          List.of(String.valueOf(e.getMessage())));
    }
  }

  private static List<String> faultsOf(JsonNode fields) {
    List<String> faults = new ArrayList<>();
    Stream.of("name", "description")
        .filter(key -> JsonAndYaml.text(fields.path(key)).isEmpty())
        .forEach(key -> faults.add("`" + key + "` is required"));
    Stream.of("version", "license", "command")
        .filter(key -> fields.path(key).isContainer())
        .forEach(key -> faults.add("`" + key + "` must be text"));
    Stream.of("dependencies", "aliases")
        .filter(
            key ->
                fields.path(key).isObject()
                    || fields.path(key).valueStream().anyMatch(JsonNode::isContainer))
        .forEach(key -> faults.add("`" + key + "` must be a list of names"));
    if (fields.hasNonNull("hooks") && !fields.path("hooks").isObject()) {
      faults.add("`hooks` must be a map");
    }
    return faults;
  }
}
