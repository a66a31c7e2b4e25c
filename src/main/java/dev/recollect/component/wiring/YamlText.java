package dev.recollect.component.wiring;

import dev.recollect.base.error.RecollectException;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * Goose's {@code config.yaml}, whose extensions are added and cut out as whole lines. Each edit is
 * read back, and refused unless it changed nothing else.
 */
final class YamlText {
  private static final String EXTENSIONS = "extensions";
  private static final YAMLMapper YAML = new YAMLMapper();
  private static final Pattern HEADING =
      Pattern.compile("(?m)^" + EXTENSIONS + ":( *\\{ *})?[ \\t]*(?:#.*)?(?:\\R|\\z)");
  private static final Pattern INDENT = Pattern.compile("(?m)^( *)[^\\s#]");

  private YamlText() {}

  /** Missing if there is none of this name. */
  static JsonNode extension(String text, String name) {
    return parse(text).path(EXTENSIONS).path(name);
  }

  static String put(String text, String name, ObjectNode entry) {
    String newline = text.contains("\r\n") ? "\r\n" : "\n";
    String rest = cut(text, name);
    rest += rest.isEmpty() || rest.endsWith("\n") ? "" : newline;
    if (!HEADING.matcher(rest).find()) {
      rest += EXTENSIONS + ":" + newline;
    }
    MatchResult heading = HEADING.matcher(rest).results().findFirst().orElseThrow();
    String indent = indentAfter(rest, heading);
    StringBuilder lines = new StringBuilder(indent + name + ":" + newline);
    // JSON is YAML too, and needs no thought about quoting.
    entry.forEachEntry((key, value) -> lines.append(indent + "  " + key + ": " + value + newline));
    String head = heading.group(1) == null ? heading.group() : EXTENSIONS + ":" + newline;
    ObjectNode expected = parse(text);
    if (!expected.path(EXTENSIONS).isObject()) {
      expected.putObject(EXTENSIONS);
    }
    expected.withObjectProperty(EXTENSIONS).set(name, entry);
    return checked(
        rest.substring(0, heading.start()) + head + lines + rest.substring(heading.end()),
        expected);
  }

  /** A heading with nothing left under it goes too. */
  static String cut(String text, String name) {
    if (extension(text, name).isMissingNode()) {
      return text;
    }
    ObjectNode expected = parse(text);
    expected.withObjectProperty(EXTENSIONS).remove(name);
    MatchResult heading =
        HEADING.matcher(text).results().findFirst().orElseThrow(YamlText::unusual);
    String indent = indentAfter(text, heading);
    String below =
        text.substring(heading.end())
            .replaceFirst(
                "(?m)^%s[\"']?%s[\"']?:.*(?:\\s*?\\R%1$s .*)*+\\R?".formatted(indent, name), "");
    boolean wasLast = expected.path(EXTENSIONS).isEmpty();
    if (wasLast) {
      expected.remove(EXTENSIONS);
    }
    return checked(text.substring(0, wasLast ? heading.start() : heading.end()) + below, expected);
  }

  private static String indentAfter(String text, MatchResult heading) {
    Matcher next = INDENT.matcher(text);
    return next.find(heading.end()) && !next.group(1).isEmpty() ? next.group(1) : "  ";
  }

  private static String checked(String text, JsonNode expected) {
    // A second heading would hide the first from the parser.
    if (!parse(text).equals(expected)
        || text.lines().filter(line -> line.matches("[\"']?" + EXTENSIONS + "[\"']? *:.*")).count()
            > 1) {
      throw unusual();
    }
    return text;
  }

  private static RecollectException unusual() {
    return new RecollectException("its " + EXTENSIONS + " are not written one below the other");
  }

  private static ObjectNode parse(String text) {
    JsonNode tree;
    try {
      tree = YAML.readTree(text);
    } catch (JacksonException _) {
      throw new RecollectException("it is not valid YAML");
    }
    if (tree instanceof ObjectNode settings) {
      return settings;
    }
    if (tree.isMissingNode() || tree.isNull()) {
      return YAML.createObjectNode();
    }
    throw new RecollectException("it does not hold settings by name");
  }
}
