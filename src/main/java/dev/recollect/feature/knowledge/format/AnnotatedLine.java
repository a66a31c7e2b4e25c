package dev.recollect.feature.knowledge.format;

import dev.recollect.base.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A line with the comments in it that carry metadata. Changing one comment leaves the rest of the
 * line as it is.
 */
public final class AnnotatedLine {
  /** {@code start} and {@code end} include the comment's marks. */
  private record Comment(int start, int end, String content) {
    boolean isNamed(String name) {
      return content.startsWith(name)
          && (name.endsWith(":")
              || content.length() == name.length()
              || content.charAt(name.length()) == ' ');
    }
  }

  private final String line;
  private final List<Comment> comments = new ArrayList<>();

  public AnnotatedLine(String line) {
    this.line = line;
    for (int from = 0, close = line.indexOf("-->"); close >= 0; close = line.indexOf("-->", from)) {
      // The nearest opening, so that an unclosed one in the text swallows nothing.
      int open = line.substring(from, close).lastIndexOf("<!--");
      if (open >= 0) {
        comments.add(
            new Comment(from + open, close + 3, contentOf(line.substring(from + open + 4, close))));
      }
      from = close + 3;
    }
  }

  public String line() {
    return line;
  }

  /** The line without its comments. */
  public String visible() {
    StringBuilder text = new StringBuilder();
    int from = 0;
    for (Comment comment : comments) {
      text.append(line.substring(from, comment.start()).stripTrailing());
      from = comment.end();
    }
    String shown = text.append(line, from, line.length()).toString().strip();
    return shown.startsWith("-\u00a0") ? shown.replace('\u00a0', ' ').strip() : shown;
  }

  /** What follows the name in the first comment that starts with it, as it is written. */
  public Optional<String> raw(String name) {
    return named(name)
        .findFirst()
        .map(comment -> comment.content().substring(name.length()).strip());
  }

  /** Like {@link #raw}, but only what is in quotes if it starts with one. */
  public Optional<String> value(String name) {
    return raw(name).map(AnnotatedLine::unquote);
  }

  public List<String> values(String name) {
    return named(name)
        .map(comment -> unquote(comment.content().substring(name.length()).strip()))
        .toList();
  }

  /** One {@code key:value} part of a comment that holds several. */
  public Optional<String> part(String name, String key) {
    return named(name)
        .flatMap(
            comment -> {
              int at = (" " + comment.content()).indexOf(" " + key + ":");
              if (at < 0) {
                return Stream.empty();
              }
              String rest = comment.content().substring(at + key.length() + 1);
              return Stream.of(rest.startsWith("\"") ? unquote(rest) : rest.split(" ", 2)[0]);
            })
        .findFirst();
  }

  /** Replaces the comment of this name, or adds it. {@code content} must hold no comment mark. */
  public AnnotatedLine with(String name, String content) {
    return named(name)
        .findFirst()
        .map(
            old ->
                new AnnotatedLine(
                    line.substring(0, old.start())
                        + "<!-- "
                        + content
                        + " -->"
                        + line.substring(old.end())))
        .orElseGet(() -> plus(content));
  }

  /** Sets a comment to a quoted value. */
  public AnnotatedLine withValue(String name, String value) {
    return with(name, name + " " + quote(value));
  }

  public AnnotatedLine plus(String content) {
    return new AnnotatedLine(line + " <!-- " + content + " -->");
  }

  public AnnotatedLine without(String name) {
    return named(name)
        .findFirst()
        .map(
            old ->
                new AnnotatedLine(
                        line.substring(0, old.start()).stripTrailing() + line.substring(old.end()))
                    .without(name))
        .orElse(this);
  }

  /** Other text before the same comments. */
  public AnnotatedLine withVisible(String text) {
    return new AnnotatedLine(
        text
            + comments.stream()
                .map(comment -> " " + line.substring(comment.start(), comment.end()))
                .collect(Collectors.joining()));
  }

  public static String quote(String value) {
    return '"'
        + Escapes.encode(Texts.oneLine(value)).replace('"', '\'').replace("-->", "-- >")
        + '"';
  }

  /** A value for {@link #part}, quoted only if it has to be. */
  public static String word(String value) {
    return value.matches("[\\w.@/+]+(?:-[\\w.@/+]+)*+") ? value : quote(value);
  }

  private static String contentOf(String comment) {
    return (comment.startsWith("\u00a0") ? comment.replace('\u00a0', ' ') : comment).strip();
  }

  private Stream<Comment> named(String name) {
    return comments.stream().filter(comment -> comment.isNamed(name));
  }

  private static String unquote(String value) {
    int close = value.indexOf('"', 1);
    return value.startsWith("\"") && close > 0 ? Escapes.decode(value.substring(1, close)) : value;
  }
}
