package dev.recollect.feature.knowledge.sync;

import dev.recollect.feature.knowledge.format.AnnotatedLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Merges two edits of one entry part by part, so that a new context here and a tick there do not
 * conflict.
 */
record EntryMerge(List<String> lines, boolean clashed) {
  private static final Pattern BOX = Pattern.compile("- \\[[ xX]] ");
  private static final Pattern COMMENT = Pattern.compile("<!--((?:(?!<!--).)*?)-->");
  private static final Pattern NAME = Pattern.compile("(?:phren:|recollect:)?[\\w-]*");

  /** When both sides changed any other part, such as a date or a rank, ours will do. */
  private static final Pattern MEANINGFUL =
      Pattern.compile(
          "text|line .*|comment (?:phren:status|phren:superseded_by|scope) .*", Pattern.DOTALL);

  static EntryMerge of(List<String> base, List<String> ours, List<String> theirs) {
    if (!ThreeWayMerge.clash(base, ours, theirs)) {
      return new EntryMerge(ThreeWayMerge.pick(base, ours, theirs), false);
    }
    Map<String, String> before = partsOf(base);
    Map<String, String> here = partsOf(ours);
    Map<String, String> there = partsOf(theirs);
    StringBuilder first = new StringBuilder();
    List<String> lines = new ArrayList<>();
    boolean clashed = false;
    for (String name :
        Stream.concat(here.keySet().stream(), there.keySet().stream()).distinct().toList()) {
      clashed |=
          MEANINGFUL.matcher(name).matches()
              && ThreeWayMerge.clash(before.get(name), here.get(name), there.get(name));
      String part =
          ThreeWayMerge.<@Nullable String>pick(before.get(name), here.get(name), there.get(name));
      if (part != null && (name.startsWith("line ") || name.equals("citation"))) {
        lines.addAll(name.equals("citation") ? 0 : lines.size(), List.of(part.split("\n", -1)));
      } else if (part != null) {
        first.append(part);
      }
    }
    lines.addFirst(first.toString());
    return new EntryMerge(lines, clashed);
  }

  private static Map<String, String> partsOf(List<String> lines) {
    Map<String, String> parts = new LinkedHashMap<>();
    if (lines.isEmpty()) {
      return parts;
    }
    String visible = new AnnotatedLine(lines.getFirst()).visible();
    Matcher box = BOX.matcher(visible);
    int text = box.lookingAt() ? box.end() : 0;
    parts.put("box", visible.substring(0, text));
    parts.put("text", visible.substring(text));
    Map<String, Integer> repeats = new HashMap<>();
    COMMENT
        .matcher(lines.getFirst())
        .results()
        .forEach(
            comment -> {
              String name =
                  NAME.matcher(comment.group(1).strip())
                      .results()
                      .findFirst()
                      .map(MatchResult::group)
                      .orElse("");
              parts.put(
                  "comment " + name + " " + repeats.merge(name, 1, Integer::sum),
                  " " + comment.group());
            });
    for (String line : lines.subList(1, lines.size())) {
      String label =
          Stream.of("Context:", "GitHub:")
              .filter(line.strip()::startsWith)
              .findFirst()
              .orElse("other");
      parts.merge(
          line.contains("<!-- phren:cite") ? "citation" : "line " + label,
          line,
          (earlier, later) -> earlier + "\n" + later);
    }
    return parts;
  }
}
