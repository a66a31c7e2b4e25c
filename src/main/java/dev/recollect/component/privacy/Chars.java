package dev.recollect.component.privacy;

import java.util.function.IntPredicate;

/** Character classes, and scans that are safe at the ends of a text. */
final class Chars {
  /** How far a rule may read and still mask nothing. */
  static final int REACH = 256;

  private Chars() {}

  static char at(String text, int index) {
    return index >= 0 && index < text.length() ? text.charAt(index) : '\n';
  }

  /** The end of the run of such characters. */
  static int skip(String text, int from, IntPredicate kind) {
    return skip(text, from, text.length(), kind);
  }

  static int skip(String text, int from, int most, IntPredicate kind) {
    int end = from;
    while (end < text.length() && end - from < most && kind.test(text.charAt(end))) {
      end++;
    }
    return end;
  }

  /** The start of the run of such characters that ends here. */
  static int skipBack(String text, int to, int most, IntPredicate kind) {
    int start = to;
    while (start > 0 && to - start < most && kind.test(text.charAt(start - 1))) {
      start--;
    }
    return start;
  }

  static int skipBlanks(String text, int from) {
    return skip(text, from, REACH, Chars::isBlank);
  }

  /** Whether a word starts here, also just after an escape such as {@code \n} or {@code %3D}. */
  static boolean startsWord(String text, int index) {
    return !isAlphanumeric(at(text, index - 1))
        || at(text, index - 2) == '\\'
        || at(text, index - 3) == '%';
  }

  static boolean isBlank(int c) {
    return c == ' ' || c == '\t' || c == '\u00a0' || c == '\u202f' || c == '\u3000';
  }

  static boolean isLineEnd(int c) {
    return c == '\n' || c == '\r';
  }

  static boolean isQuote(int c) {
    return c == '"' || c == '\'' || c == '`';
  }

  static boolean isUpper(int c) {
    return c >= 'A' && c <= 'Z';
  }

  static boolean isLower(int c) {
    return c >= 'a' && c <= 'z';
  }

  static boolean isLetter(int c) {
    return isLower(c) || isUpper(c);
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  static boolean isAlphanumeric(int c) {
    return isLetter(c) || isDigit(c);
  }

  static boolean isUrlSafe(int c) {
    return isAlphanumeric(c) || c == '_' || c == '-';
  }

  static boolean isDotted(int c) {
    return isUrlSafe(c) || c == '.';
  }

  static boolean isBase64(int c) {
    return isAlphanumeric(c) || c == '+' || c == '/' || c == '=';
  }

  static boolean isAnyBase64(int c) {
    return isBase64(c) || isUrlSafe(c);
  }

  /** Of a password's hash, with its parameters and salt. */
  static boolean isCrypt(int c) {
    return isBase64(c) || c == '.' || c == '$' || c == ',';
  }

  static boolean isUpperOrDigit(int c) {
    return isUpper(c) || isDigit(c);
  }

  /** Whether an unquoted value can hold the character. */
  static boolean isBare(int c) {
    return c > ' '
        && !isQuote(c)
        && c != '\\'
        && c != '«'
        && c != '\u00a0'
        && c < '\u2000'
        && !isWide(c);
  }

  /** Of a script that is written without spaces, or half an emoji: it may touch the next word. */
  static boolean isWide(int c) {
    return c >= '\u2000'
        ? Character.isLetterOrDigit(c) || Character.isSurrogate((char) c)
        : c >= '\u0e00' && c < '\u0f00';
  }

  static boolean isSpacedLetter(int c) {
    return Character.isLetter(c) && !isWide(c);
  }

  static boolean isColon(int c) {
    return c == ':' || c == '：';
  }
}
