package dev.recollect.base.util;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.error.UsageException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Small operations on text. None splits a surrogate pair. */
public final class Texts {
  private Texts() {}

  /** At most {@code limit} characters, ending in an ellipsis if any were dropped. */
  public static String cut(String text, int limit) {
    return text.length() <= limit
        ? text
        : text.substring(0, boundary(text, limit - 1)).stripTrailing() + "…";
  }

  /** The nearest index at or before this one that is not inside a surrogate pair. */
  public static int boundary(String text, int index) {
    return index > 0 && index < text.length() && Character.isLowSurrogate(text.charAt(index))
        ? index - 1
        : index;
  }

  /** What a caller gave, stripped. An argument that is blank counts as left out. */
  public static Optional<String> given(@Nullable String text) {
    return Optional.ofNullable(text).map(String::strip).filter(value -> !value.isEmpty());
  }

  public static boolean isGiven(@Nullable String text) {
    return text != null && !text.isBlank();
  }

  /** One word for a POSIX shell, whatever it holds. */
  public static String shellWord(String word) {
    return word.matches("[\\w./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** The first line that is not blank. */
  public static String firstLine(String text) {
    return text.lines().map(String::strip).filter(line -> !line.isEmpty()).findFirst().orElse("");
  }

  /** The text with each run of white space, no-break spaces included, as one space. */
  public static String oneLine(String text) {
    StringBuilder line = new StringBuilder(text.length());
    boolean gap = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isSpace(c)) {
        gap = !line.isEmpty();
      } else {
        if (gap) {
          line.append(' ');
        }
        line.append(c);
        gap = false;
      }
    }
    return line.toString();
  }

  /** Like {@link String#strip}, and also of the no-break spaces that pasted text brings. */
  public static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  public static boolean startsWithAny(String text, List<String> openings) {
    for (String opening : openings) {
      if (text.startsWith(opening)) {
        return true;
      }
    }
    return false;
  }

  /** What follows the first {@code open}, up to the next {@code close} if there is one. */
  public static String between(String text, String open, String close) {
    int start = text.indexOf(open);
    if (start < 0) {
      return "";
    }
    int end = text.indexOf(close, start + open.length());
    return text.substring(start + open.length(), end < 0 ? text.length() : end).strip();
  }

  /** The number that follows a label, as in {@code Exit code 2}. */
  public static @Nullable Integer numberAfter(String label, String text) {
    int found = text.indexOf(label);
    if (found < 0) {
      return null;
    }
    int start = found + label.length();
    int end = text.startsWith("-", start) ? start + 1 : start;
    while (end < text.length() && Character.isDigit(text.charAt(end))) {
      end++;
    }
    try {
      // Windows reports statuses as unsigned 32-bit numbers.
      return (int) Long.parseLong(text, start, end, 10);
    } catch (NumberFormatException _) {
      return null;
    }
  }

  /** The length in UTF-8. */
  public static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }

  /** "1 turn", "2,048 turns". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  /** A text that only some actions need; {@code remedy} is the error without it. */
  public static String required(@Nullable String text, String remedy) {
    if (text == null || text.isBlank()) {
      throw new UsageException(remedy);
    }
    return text;
  }
}
