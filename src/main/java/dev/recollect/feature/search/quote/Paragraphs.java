package dev.recollect.feature.search.quote;

import dev.recollect.base.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Cuts Markdown into passages that can be quoted alone: at line ends, or else between sentences.
 */
public final class Paragraphs {
  /** In bytes. Enough for a statement with its reason; about eight fit into a reply. */
  private static final int LENGTH = 420;

  private static final Pattern HEADING = Pattern.compile("#{1,6} .*|\\*\\*[^*]++\\*\\*:?\\s*");

  /** Blank lines, rules and the line under a table's head say nothing. */
  private static final Pattern EMPTY = Pattern.compile("[\\s|:-]*+");

  private static final Pattern FILE_LINK =
      Pattern.compile(
          "\\[([^\\]\\n]{1,200})]\\((?:file://)?/[^)\\s]{1,400}?(?:(?::|#L)(\\d{1,6}))?\\)");

  /** What an agent says before it reaches for a tool. */
  public static final Pattern ANNOUNCEMENT =
      Pattern.compile(
          "(?:(?:Good|Great|Perfect|OK)[!.,] )?(?:(?:Now,? l|L)et me (?!know)|Now I (?:have|understand)\\b|I now have )[^`]{0,100}");

  private Paragraphs() {}

  public static List<String> of(String text) {
    int length = (int) ((long) LENGTH * text.length() / Math.max(1, Texts.bytes(text)));
    List<String> passages = new ArrayList<>();
    StringBuilder open = new StringBuilder();
    for (String line : (Iterable<String>) text.lines()::iterator) {
      if (EMPTY.matcher(line).matches()) {
        continue;
      }
      boolean isHeading = HEADING.matcher(line).matches();
      String separator = "\n";
      for (String part :
          line.length() <= length * 1.3 ? List.of(line) : sentencesOf(line, length)) {
        // A heading or a lead-in stays with what it introduces.
        boolean isFull = open.length() + part.length() > length && open.length() > length * 0.3;
        if (isFull || (isHeading && open.length() > length * 0.45)) {
          passages.add(open.toString());
          open.setLength(0);
        }
        open.append(open.isEmpty() ? "" : separator).append(part);
        separator = " ";
      }
    }
    if (!passages.isEmpty() && open.length() < length * 0.2 && !open.isEmpty()) {
      passages.add(passages.removeLast() + "\n" + open);
    } else if (!open.isEmpty()) {
      passages.add(open.toString());
    }
    return passages;
  }

  /** The sentences of a line. One that is longer than this is cut between words. */
  static List<String> sentencesOf(String line, int longest) {
    List<String> parts = new ArrayList<>();
    for (String sentence : splitAtStops(line)) {
      int start = 0;
      while (sentence.length() - start > longest * 1.3) {
        int space = sentence.lastIndexOf(' ', start + longest);
        int end = space > start + longest / 2 ? space : Texts.boundary(sentence, start + longest);
        parts.add(sentence.substring(start, end).strip());
        start = end;
      }
      parts.add(sentence.substring(start).strip());
    }
    parts.removeIf(String::isEmpty);
    return parts;
  }

  private static List<String> splitAtStops(String line) {
    List<String> sentences = new ArrayList<>();
    int start = 0;
    for (int at = 0; at < line.length(); at++) {
      boolean ends =
          switch (line.charAt(at)) {
            case '.', '!', '?', ';' -> line.startsWith(" ", at + 1);
            case '。', '！', '？' -> true;
            default -> false;
          };
      if (ends) {
        sentences.add(line.substring(start, at + 1));
        start = at + 1;
        while (line.startsWith(" ", start)) {
          start++;
        }
      }
    }
    sentences.add(line.substring(start));
    return sentences;
  }

  /**
   * A passage without what costs bytes and tells nothing: a table's padding, a link's long path,
   * "Let me check".
   */
  static String compact(String passage) {
    String text =
        passage
            .lines()
            .filter(line -> line.equals(passage) || !ANNOUNCEMENT.matcher(line).matches())
            .map(line -> line.startsWith("|") ? Texts.oneLine(line) : line.stripTrailing())
            .collect(Collectors.joining("\n"));
    return FILE_LINK
        .matcher(text)
        .replaceAll(
            link ->
                Matcher.quoteReplacement(
                    link.group(2) == null || link.group(1).endsWith(link.group(2))
                        ? link.group(1)
                        : link.group(1) + ":" + link.group(2)))
        .strip();
  }
}
