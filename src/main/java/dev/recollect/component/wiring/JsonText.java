package dev.recollect.component.wiring;

import dev.recollect.base.error.RecollectException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A JSON object that may have comments and trailing commas. An edit splices its text, and leaves
 * every other character where it was. A path is a list of keys and array indexes.
 */
public final class JsonText {
  private static final JsonMapper LENIENT =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private static final Pattern GAP = Pattern.compile("(?:\\s++|//[^\\n]*+|/\\*(?s:.*?)\\*/)*+");
  private static final Pattern INDENT = Pattern.compile("\\n([ \\t]+)\"");

  /** A value; {@code start} is that of its key, if it has one. */
  private record Span(String key, int start, int valueStart, int end, List<Span> children) {}

  private final String text;
  private final JsonNode tree;

  /** Takes a blank text for an empty object. */
  public JsonText(String text) {
    this.text = text.isBlank() ? "{}\n" : text;
    try {
      this.tree = LENIENT.readTree(this.text);
    } catch (JacksonException e) {
      // The parser's own message quotes the file, which may hold a key.
      throw new RecollectException(
          "it is not valid JSON"
              + (e.getLocation() == null ? "" : " (line " + e.getLocation().getLineNr() + ")"));
    }
    if (!tree.isObject()) {
      throw new RecollectException("it is not a JSON object");
    }
  }

  String text() {
    return text;
  }

  /** A missing node if there is nothing at the path. */
  public JsonNode get(List<String> path) {
    JsonNode node = tree;
    for (String step : path) {
      node =
          node.isArray() && step.matches("\\d+")
              ? node.path(Integer.parseInt(step))
              : node.path(step);
    }
    return node;
  }

  /** Sets a member, making the objects that lead to it. */
  public JsonText put(List<String> path, JsonNode value) {
    if (get(path).equals(value)) {
      return this;
    }
    if (!get(path).isMissingNode()) {
      Span old = span(path);
      return splice(old.valueStart(), old.end(), print(value, indentAt(old.start())));
    }
    List<String> parent = path.subList(0, path.size() - 1);
    if (isAbsent(parent)) {
      return put(parent, LENIENT.createObjectNode().set(path.getLast(), value));
    }
    if (!get(parent).isObject()) {
      throw new RecollectException("its '%s' is not an object".formatted(parent.getLast()));
    }
    return insert(span(parent), LENIENT.writeValueAsString(path.getLast()) + ": ", value);
  }

  /** Adds an element, making the array if need be. */
  JsonText append(List<String> path, JsonNode value) {
    if (isAbsent(path)) {
      return put(path, LENIENT.createArrayNode().add(value));
    }
    if (!get(path).isArray()) {
      throw new RecollectException("its '%s' is not a list".formatted(path.getLast()));
    }
    return insert(span(path), "", value);
  }

  JsonText remove(List<String> path) {
    if (get(path).isMissingNode()) {
      return this;
    }
    Span parent = span(path.subList(0, path.size() - 1));
    Span gone = span(path);
    int place = parent.children().indexOf(gone);
    StringBuilder edited = new StringBuilder(text);
    int comma = commaAfter(gone);
    if (comma >= 0) {
      edited.deleteCharAt(comma);
    }
    int from = endOfContentBefore(gone.start());
    boolean endsItsLine = edited.substring(gone.end()).lines().findFirst().orElse("").isBlank();
    // Whatever follows on the line must not end up inside a comment that ends the line before.
    boolean afterComment =
        text.substring(text.lastIndexOf('\n', from - 1) + 1, from).contains("//");
    boolean startsItsLine = text.substring(from, gone.start()).contains("\n");
    edited.delete(!endsItsLine && startsItsLine && afterComment ? gone.start() : from, gone.end());
    if (comma < 0 && place > 0) {
      edited.deleteCharAt(commaAfter(parent.children().get(place - 1)));
    }
    int close = parent.end() - 1 - (text.length() - edited.length());
    if (edited.substring(parent.valueStart() + 1, close).isBlank()) {
      edited.delete(parent.valueStart() + 1, close);
    }
    return new JsonText(edited.toString());
  }

  private boolean isAbsent(List<String> path) {
    return get(path).isMissingNode() || get(path).isNull();
  }

  private JsonText insert(Span container, String key, JsonNode value) {
    int close = container.end() - 1;
    int at = endOfContentBefore(close);
    String outer = indentAt(container.start());
    if (container.children().isEmpty()) {
      String inner = outer + indentUnit();
      return splice(at, close, newline() + inner + key + print(value, inner) + newline() + outer);
    }
    Span last = container.children().getLast();
    String inner = indentAt(last.start());
    String member =
        text.substring(at, close).contains("\n")
            ? newline() + inner + key + print(value, inner)
            : " " + key + LENIENT.writeValueAsString(value);
    return commaAfter(last) >= 0
        ? splice(at, at, member + ",")
        : splice(last.end(), at, "," + text.substring(last.end(), at) + member);
  }

  private JsonText splice(int from, int to, String replacement) {
    return new JsonText(text.substring(0, from) + replacement + text.substring(to));
  }

  private String print(JsonNode value, String indent) {
    Separators separators =
        Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER);
    DefaultIndenter lines = new DefaultIndenter(indentUnit(), newline() + indent);
    return LENIENT
        .writer()
        .with(
            new DefaultPrettyPrinter(separators).withObjectIndenter(lines).withArrayIndenter(lines))
        .writeValueAsString(value);
  }

  private String newline() {
    return text.contains("\r\n") ? "\r\n" : "\n";
  }

  private String indentUnit() {
    Matcher first = INDENT.matcher(text);
    return first.find() ? first.group(1) : "  ";
  }

  private String indentAt(int offset) {
    String line = text.substring(text.lastIndexOf('\n', offset) + 1, offset);
    return line.substring(0, line.length() - line.stripLeading().length());
  }

  private int endOfContentBefore(int offset) {
    return text.substring(0, offset).stripTrailing().length();
  }

  /** The offset of the comma that follows a value, or -1. */
  private int commaAfter(Span span) {
    Matcher gap = GAP.matcher(text).region(span.end(), text.length());
    return gap.lookingAt() && text.startsWith(",", gap.end()) ? gap.end() : -1;
  }

  private Span span(List<String> path) {
    try (JsonParser parser = LENIENT.createParser(text.toCharArray())) {
      parser.nextToken();
      Span span = read(parser, "", offset(parser));
      for (String step : path) {
        // Of two members with one name, the last counts.
        span =
            span.children().reversed().stream()
                .filter(child -> child.key().equals(step))
                .findFirst()
                .orElseThrow();
      }
      return span;
    }
  }

  private static Span read(JsonParser parser, String key, int start) {
    int valueStart = offset(parser);
    List<Span> children = new ArrayList<>();
    if (!parser.currentToken().isStructStart()) {
      int length = parser.getString().length();
      boolean quoted = parser.currentToken() == JsonToken.VALUE_STRING;
      int end = quoted ? (int) parser.currentLocation().getCharOffset() : valueStart + length;
      return new Span(key, start, valueStart, end, children);
    }
    while (!parser.nextToken().isStructEnd()) {
      int childStart = offset(parser);
      String name = Integer.toString(children.size());
      if (parser.currentToken() == JsonToken.PROPERTY_NAME) {
        name = parser.currentName();
        parser.nextToken();
      }
      children.add(read(parser, name, childStart));
    }
    return new Span(key, start, valueStart, offset(parser) + 1, children);
  }

  private static int offset(JsonParser parser) {
    return (int) parser.currentTokenLocation().getCharOffset();
  }
}
