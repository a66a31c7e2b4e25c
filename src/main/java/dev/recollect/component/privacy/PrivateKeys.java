package dev.recollect.component.privacy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Base64;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * PEM, PGP and PuTTY private keys: whole, cut short, quoted line by line or escaped into one line.
 */
final class PrivateKeys {
  private static final String DASHES = "-----";
  private static final String LABEL = "PRIVATE_KEY";

  /** PEM lines have 64 characters or more, and names in code have far fewer. */
  private static final int KEY_LINE = 40;

  /** Room for the headers of an encrypted key. */
  private static final int BEFORE_FIRST_LINE = 160;

  /** Room for indentation, quotes, a diff's marks or a line number. */
  private static final int BETWEEN_LINES = 48;

  /** Enough base 64 to hold the longest title. */
  private static final int ENCODED_TITLE = 44;

  private PrivateKeys() {}

  static Stream<MaskRule> rules() {
    return Stream.of(
        MaskRule.of("-----begin ", PrivateKeys::find),
        MaskRule.of("private-lines: ", (text, _, end) -> putty(text, end)),
        MaskRule.of("ls0tls1crudjti", (text, start, _) -> encoded(text, start)));
  }

  private static @Nullable Secret putty(String text, int count) {
    int body = Chars.skip(text, Chars.skip(text, count, 4, Chars::isDigit), 2, Chars::isLineEnd);
    int end = endOfKeyLines(text, body);
    return end > body ? new Secret(body, end, LABEL) : null;
  }

  /** A PEM file in base 64, as manifests and CI variables hold it. A certificate is no secret. */
  private static @Nullable Secret encoded(String text, int start) {
    int headEnd = Chars.skip(text, start, ENCODED_TITLE, Chars::isAlphanumeric);
    byte[] head =
        Base64.getDecoder().decode(text.substring(start, headEnd - (headEnd - start) % 4));
    return new String(head, ISO_8859_1).contains("PRIVATE")
        ? new Secret(start, Chars.skip(text, headEnd, Chars::isBase64), LABEL)
        : null;
  }

  private static @Nullable Secret find(String text, int start, int afterBegin) {
    int title = titleEnd(text, afterBegin);
    if (!text.startsWith(DASHES, title) || text.indexOf("PRIVATE KEY", afterBegin, title) < 0) {
      return null;
    }
    int body = title + DASHES.length();
    int lines = endOfKeyLines(text, body);
    int near = Math.min(text.length(), lines + Chars.REACH);
    int footer = text.indexOf("-----END ", lines, near);
    if (footer >= 0
        && (lines > body || Chars.skip(text, body, footer - body, PrivateKeys::isBody) == footer)) {
      int end = titleEnd(text, footer + DASHES.length());
      return new Secret(start, Chars.skip(text, end, DASHES.length(), c -> c == '-'), LABEL);
    }
    int end = endOfCutLine(text, lines);
    return end > body ? new Secret(start, end, LABEL) : null;
  }

  private static int titleEnd(String text, int from) {
    return Chars.skip(text, from, 48, c -> Chars.isAlphanumeric(c) || c == ' ');
  }

  private static int endOfKeyLines(String text, int body) {
    int end = body;
    int gap = BEFORE_FIRST_LINE;
    int i = body;
    while (i < text.length() && i - end < gap && !text.startsWith(DASHES, i)) {
      int run = Chars.skip(text, i, Chars::isBase64);
      if (run - i >= KEY_LINE) {
        end = run;
        gap = BETWEEN_LINES;
      }
      i = Math.max(run, i + 1);
    }
    return end;
  }

  /** The last line of a key that was cut short may have any length. */
  private static int endOfCutLine(String text, int from) {
    int start =
        text.startsWith("\\n", from)
            ? from + 2
            : Chars.skip(text, from, BETWEEN_LINES, Character::isWhitespace);
    int end = Chars.skip(text, start, Chars::isBase64);
    return start > from && end - start >= 8 && Chars.at(text, end) != ' ' ? end : from;
  }

  private static boolean isBody(int c) {
    return Chars.isBase64(c) || Character.isWhitespace(c) || c == '\\' || c == '.';
  }
}
