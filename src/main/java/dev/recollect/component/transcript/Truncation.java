package dev.recollect.component.transcript;

import dev.recollect.base.model.Remark;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Shortens text to its start and end. Secrets are masked later, by their shape and by the word
 * before them, so a cut never splits a word or leaves part of a key without its header.
 */
public final class Truncation {
  static final String GAP = "[…]";

  private static final int PROSE_END = 1_000_000;
  private static final String PEM_BEGIN = "-----BEGIN ";
  private static final String PEM_END = "-----END ";
  private static final List<String> BEFORE_A_SECRET =
      List.of(":", "=", ">", "bearer", "basic", "token", "password", "secret", "key", "-p", "-u");

  private Truncation() {}

  static String prose(String text) {
    return ends(text, PROSE_END, PROSE_END);
  }

  /** Together, a turn's remarks have the limit of one. */
  static List<Remark> remarks(List<Remark> all) {
    if (all.size() < 2
        || all.stream().mapToLong(remark -> remark.text().length()).sum() <= 2L * PROSE_END) {
      return all;
    }
    return all.stream()
        .map(Remark::voice)
        .distinct()
        .map(
            voice ->
                new Remark(
                    voice,
                    all.getLast().stepsBefore(),
                    prose(
                        all.stream()
                            .filter(remark -> remark.voice() == voice)
                            .map(Remark::text)
                            .collect(Collectors.joining("\n\n")))))
        .toList();
  }

  static String command(String text) {
    return ends(text, 6_000, 2_000);
  }

  public static String output(String text) {
    return ends(text, 600, 600);
  }

  /** Tools print the cause of a failure last. */
  static String failure(String text) {
    return ends(text, 1_000, 2_000);
  }

  public static String ends(String whole, int head, int tail) {
    String text = whole.strip();
    if (text.length() <= head + tail) {
      return text;
    }
    return join(
        text.substring(0, headEnd(text, head)),
        text.substring(tailStart(text, text.length() - tail)));
  }

  /** Joins the two ends of a text, without the part of a PEM block that either holds. */
  public static String join(String head, String tail) {
    int begin = head.lastIndexOf(PEM_BEGIN);
    String start = begin > head.lastIndexOf(PEM_END) ? head.substring(0, begin) : head;
    int close = tail.indexOf(PEM_END);
    int reopen = tail.indexOf(PEM_BEGIN);
    String end = close >= 0 && (reopen < 0 || close < reopen) ? tail.substring(close) : tail;
    return (start.strip() + "\n" + GAP + "\n" + end.strip()).strip();
  }

  private static int headEnd(String text, int limit) {
    for (int at = limit; at > limit / 2; at--) {
      if (text.charAt(at) == '\n') {
        return at;
      }
    }
    int at = limit;
    while (at > 0 && !Character.isWhitespace(text.charAt(at))) {
      at--;
    }
    return at;
  }

  private static int tailStart(String text, int limit) {
    int lineEnd = text.indexOf('\n', limit - 1, limit + (text.length() - limit) / 2);
    int at = lineEnd >= 0 ? lineEnd : limit - 1;
    while (at < text.length() && !startsAfresh(text, at)) {
      at++;
    }
    return at;
  }

  /** Whether a run of white space starts here that does not tie a value to its name. */
  private static boolean startsAfresh(String text, int at) {
    if (!Character.isWhitespace(text.charAt(at))) {
      return false;
    }
    if (text.charAt(at) == '\n') {
      return true;
    }
    int end = at;
    return !Character.isWhitespace(text.charAt(at - 1))
        && !text.startsWith("=", at + 1)
        && BEFORE_A_SECRET.stream()
            .noneMatch(
                word -> text.regionMatches(true, end - word.length(), word, 0, word.length()));
  }
}
