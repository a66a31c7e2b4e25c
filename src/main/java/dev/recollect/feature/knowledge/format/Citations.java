package dev.recollect.feature.knowledge.format;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Json;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads and writes the {@code phren:cite} comment. */
public final class Citations {
  static final String NAME = "phren:cite";

  private Citations() {}

  /** Empty if there is none, or if its JSON is damaged. */
  static Optional<Note.Citation> in(AnnotatedLine line) {
    return json(line)
        .map(
            json ->
                new Note.Citation(
                    text(json, "created_at"),
                    text(json, "repo"),
                    text(json, "file"),
                    json.path("line").isInt() ? json.path("line").asInt() : null,
                    text(json, "commit"),
                    text(json, "supersedes"),
                    text(json, "task_item"),
                    json.get("anchor")));
  }

  /** Sets the citation's fields, and keeps any others that the comment has. */
  static AnnotatedLine set(AnnotatedLine line, Note.Citation cite) {
    ObjectNode json = json(line).orElseGet(Json.MAPPER::createObjectNode);
    json.remove(List.of("repo", "file", "line", "commit", "supersedes", "task_item", "anchor"));
    json.setAll(Json.MAPPER.<ObjectNode>valueToTree(cite));
    return line.with(
        NAME, NAME + " " + json.toString().replace("<", "\\u003c").replace(">", "\\u003e"));
  }

  private static Optional<ObjectNode> json(AnnotatedLine line) {
    try {
      return line.raw(NAME)
          .map(Json.MAPPER::readTree)
          .filter(JsonNode::isObject)
          .map(ObjectNode.class::cast);
    } catch (JacksonException _) {
      return Optional.empty();
    }
  }

  private static @Nullable String text(JsonNode json, String field) {
    return json.path(field).isString() ? json.path(field).asString() : null;
  }
}
