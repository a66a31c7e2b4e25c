package dev.recollect.feature.knowledge.admin;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.store.Policy;
import java.nio.file.FileSystems;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A group of a store's settings, and the values that each takes. */
public enum SettingsGroup {
  PROACTIVITY(
      "proactivity",
      Field.choice("level", Policy.Proactivity.values()),
      Field.choice("scope", "base", "findings", "tasks")),
  TASK_MODE("taskMode", Field.choice("mode", Policy.TaskMode.values())),
  FINDING_SENSITIVITY("findingSensitivity", Field.choice("level", Policy.Sensitivity.values())),
  RETENTION(
      "retention",
      Field.days("ttlDays"),
      Field.days("retentionDays"),
      Field.share("autoAcceptThreshold"),
      Field.share("minInjectConfidence"),
      new Field(
          "decay",
          "an object of d30, d60, d90 and d120, each from 0 to 1",
          value ->
              value.isObject()
                  && value.properties().stream()
                      .allMatch(
                          day ->
                              day.getKey().matches("d(?:30|60|90|120)")
                                  && Field.isShare(day.getValue())))),
  WORKFLOW(
      "workflow",
      Field.share("lowConfidenceThreshold"),
      Field.list(
          "riskySections",
          "Review, Stale or Conflicts",
          section -> section.matches("Review|Stale|Conflicts")),
      Field.choice("taskMode", Policy.TaskMode.values()),
      Field.choice("findingSensitivity", Policy.Sensitivity.values())),
  ACCESS("access", Field.names("admins"), Field.names("contributors"), Field.names("readers")),
  INDEX(
      "index",
      Field.list("includeGlobs", "globs", Field::isGlob),
      Field.list("excludeGlobs", "globs", Field::isGlob),
      new Field("includeHidden", "true or false", JsonNode::isBoolean)),
  TOPIC(
      "topic",
      new Field("domain", "text", JsonNode::isString),
      new Field(
          "topics",
          "a list of {slug, label, description, keywords}, each slug in lower case",
          value ->
              value.isArray()
                  && value
                      .valueStream()
                      .allMatch(
                          topic ->
                              topic
                                  .path("slug")
                                  .stringValue("")
                                  .matches("[a-z0-9][a-z0-9_-]{0,63}"))));

  private record Field(String name, String expected, Predicate<JsonNode> accepts) {
    static Field choice(String name, String... words) {
      return new Field(
          name,
          "one of " + String.join(", ", words),
          value -> List.of(words).contains(value.stringValue("")));
    }

    static Field choice(String name, Enum<?>[] choices) {
      return choice(name, Stream.of(choices).map(Choices::label).toArray(String[]::new));
    }

    static Field days(String name) {
      return new Field(
          name, "a whole number of days, from 1", value -> value.isInt() && value.asInt() > 0);
    }

    static Field share(String name) {
      return new Field(name, "a number from 0 to 1", Field::isShare);
    }

    static Field names(String name) {
      return list(name, "names", member -> !member.isBlank());
    }

    static Field list(String name, String of, Predicate<String> item) {
      return new Field(
          name,
          "a list of " + of,
          value ->
              value.isArray()
                  && value
                      .valueStream()
                      .allMatch(one -> one.isString() && item.test(one.asString())));
    }

    static boolean isShare(JsonNode value) {
      return value.isNumber() && value.asDouble() >= 0 && value.asDouble() <= 1;
    }

    static boolean isGlob(String glob) {
      try {
        FileSystems.getDefault().getPathMatcher("glob:" + glob);
        return true;
      } catch (IllegalArgumentException _) {
        return false;
      }
    }
  }

  private final String label;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<Field> fields;

  SettingsGroup(String label, Field... fields) {
    this.label = label;
    this.fields = List.of(fields);
  }

  public static SettingsGroup parse(String text) {
    return Stream.of(values())
        .filter(domain -> domain.label.equalsIgnoreCase(text.replaceAll("[-_ ]", "")))
        .findFirst()
        .orElseThrow(
            () ->
                new UsageException(
                    "unknown domain '%s'; use one of: %s"
                        .formatted(
                            Texts.cut(text, 40),
                            Stream.of(values())
                                .map(SettingsGroup::label)
                                .collect(Collectors.joining(", ")))));
  }

  public String label() {
    return label;
  }

  /** What each setting takes, in words. */
  Map<String, String> schema() {
    return fields.stream()
        .collect(
            Collectors.toMap(Field::name, Field::expected, (one, _) -> one, LinkedHashMap::new));
  }

  /** One name stands for a list of one, and null for the default. */
  ObjectNode checked(JsonNode settings) {
    if (!settings.isObject() || settings.isEmpty()) {
      throw new UsageException(
          "settings must be an object with any of: " + String.join(", ", schema().keySet()));
    }
    ObjectNode checked = JsonAndYaml.JSON.createObjectNode();
    for (Map.Entry<String, JsonNode> given : settings.properties()) {
      Field field =
          fields.stream()
              .filter(one -> one.name().equalsIgnoreCase(given.getKey()))
              .findFirst()
              .orElseThrow(
                  () ->
                      new UsageException(
                          "%s has no setting '%s'; use: %s"
                              .formatted(
                                  label,
                                  Texts.cut(given.getKey(), 40),
                                  String.join(", ", schema().keySet()))));
      checked.set(
          field.name(),
          Stream.of(given.getValue(), JsonAndYaml.JSON.createArrayNode().add(given.getValue()))
              .filter(value -> value.isNull() || field.accepts().test(value))
              .findFirst()
              .orElseThrow(
                  () ->
                      new UsageException(
                          "%s must be %s, not %s"
                              .formatted(
                                  field.name(),
                                  field.expected(),
                                  Texts.cut(given.getValue().toString(), 60)))));
    }
    return checked;
  }
}
