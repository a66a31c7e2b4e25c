package dev.recollect.frontend.client;

import java.util.ArrayList;
import java.util.List;

/**
 * Splits a command line as Windows programs do. Java's own launcher does so too, but turns what the
 * system's code page lacks into {@code ?}, and a word with {@code *} into file names.
 */
final class WindowsArguments {
  /** Where {@code recollect.cmd} puts its arguments, since variables arrive unharmed. */
  static final String VARIABLE = "RECOLLECT_WINDOWS_ARGUMENTS";

  private WindowsArguments() {}

  static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    int at = 0;
    while (at < line.length()) {
      if (isSpace(line.charAt(at))) {
        at++;
      } else {
        StringBuilder word = new StringBuilder();
        at = readWord(line, at, word);
        words.add(word.toString());
      }
    }
    return List.copyOf(words);
  }

  /** Returns where the word ends. */
  private static int readWord(String line, int start, StringBuilder word) {
    boolean quoted = false;
    int backslashes = 0;
    int at = start;
    while (at < line.length() && (quoted || !isSpace(line.charAt(at)))) {
      char next = line.charAt(at++);
      // Backslashes escape only before a quote: each pair is one, and an odd one keeps the quote.
      if (next == '"') {
        word.setLength(word.length() - (backslashes + 1) / 2);
      }
      if (next != '"' || backslashes % 2 == 1) {
        word.append(next);
      } else if (quoted && line.startsWith("\"", at)) {
        word.append(line.charAt(at++));
      } else {
        quoted = !quoted;
      }
      backslashes = next == '\\' ? backslashes + 1 : 0;
    }
    return at;
  }

  private static boolean isSpace(char character) {
    return character == ' ' || character == '\t';
  }
}
