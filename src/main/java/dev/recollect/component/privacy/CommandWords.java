package dev.recollect.component.privacy;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The words of one shell command, read from the middle of any text.
 *
 * @param end where the reading stopped: at a pipe, a separator, a redirection or the line's end
 */
record CommandWords(String text, List<Word> words, int end) {
  private static final int REACH = 2 * Chars.REACH;

  /** With its quotes. */
  record Word(int start, int end) {}

  static CommandWords from(String text, int start) {
    List<Word> words = new ArrayList<>();
    int limit = Math.min(text.length(), start + REACH);
    int at = skipGap(text, start, limit);
    while (at < limit && !isEnd(text, at)) {
      int end = wordEnd(text, at, limit);
      words.add(new Word(at, end));
      at = skipGap(text, end, limit);
    }
    return new CommandWords(text, words, at);
  }

  String word(int index) {
    return index < words.size() ? text.substring(start(index), words.get(index).end()) : "";
  }

  int start(int index) {
    return words.get(index).start();
  }

  /** The word from this many characters on, unless it is an option or a variable. */
  @Nullable Secret secret(int index, int skipped) {
    if (index >= words.size() || word(index).startsWith("-", skipped)) {
      return null;
    }
    return SecretValues.at(text, start(index) + skipped, SecretValues.Bare.SHELL);
  }

  /** The part of the word after a separator, as in {@code user:password}. */
  @Nullable Secret secretAfter(int index, int skipped, String separator) {
    String word = word(index);
    int found = word.indexOf(separator, skipped);
    int from = found + separator.length();
    if (found < 0 || from == word.length()) {
      return null;
    }
    int quote = Chars.skip(word, skipped, 2, c -> c == '\\');
    if (!Chars.isQuote(word.charAt(quote))) {
      return SecretValues.at(text, start(index) + from, SecretValues.Bare.SHELL);
    }
    int closing = word.indexOf(word.substring(skipped, quote + 1), from);
    return SecretValues.between(
        text, start(index) + from, start(index) + (closing < 0 ? word.length() : closing));
  }

  private static int skipGap(String text, int from, int limit) {
    int at = Chars.skipBlanks(text, from);
    while (at < limit && (text.startsWith("\\\n", at) || text.startsWith("\\\r\n", at))) {
      at = Chars.skipBlanks(text, text.indexOf('\n', at) + 1);
    }
    return at;
  }

  private static int wordEnd(String text, int start, int limit) {
    int at = start;
    do {
      char c = text.charAt(at++);
      if (c == '"' || c == '\'') {
        int closing =
            Chars.skip(text, at, limit - at, other -> other != c && !Chars.isLineEnd(other));
        at = closing < limit && text.charAt(closing) == c ? closing + 1 : at;
      }
    } while (at < limit && !Chars.isBlank(text.charAt(at)) && !isEnd(text, at));
    return at;
  }

  /** In a string of JSON or code, a line ends with an escape. */
  private static boolean isEnd(String text, int at) {
    char c = text.charAt(at);
    return Chars.isLineEnd(c) || "|;&<>`".indexOf(c) >= 0 || text.startsWith("\\n ", at);
  }
}
