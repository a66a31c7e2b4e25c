package dev.recollect.component.transcript;

/** Turns what a program wrote to a terminal into plain text. */
public final class TerminalOutput {
  private static final char ESCAPE = 0x1B;
  private static final char BELL = 0x07;

  private TerminalOutput() {}

  /** The text without escape sequences and control characters, with newlines as line ends. */
  public static String plain(String text) {
    int at = 0;
    while (at < text.length() && isPlain(text.charAt(at))) {
      at++;
    }
    if (at == text.length()) {
      return text;
    }
    StringBuilder plain = new StringBuilder(text.length()).append(text, 0, at);
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == ESCAPE) {
        at = afterSequence(text, at);
      } else if (isPlain(c)) {
        plain.append(c);
      } else if (c == '\r' && !text.startsWith("\n", at) && !text.startsWith("\r", at)) {
        plain.append('\n');
      }
    }
    return plain.toString();
  }

  private static boolean isPlain(char c) {
    return c >= ' ' || c == '\n' || c == '\t';
  }

  /** Follows ECMA-48. A sequence that is not closed ends with its line. */
  private static int afterSequence(String text, int start) {
    boolean isString = text.startsWith("]", start);
    boolean isControl = text.startsWith("[", start);
    for (int at = isString || isControl ? start + 1 : start; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '\n' || c == ESCAPE) {
        return at;
      }
      if (isString ? c == BELL : c >= (isControl ? '@' : '0')) {
        return at + 1;
      }
    }
    return text.length();
  }
}
