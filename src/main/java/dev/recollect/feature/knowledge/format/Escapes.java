package dev.recollect.feature.knowledge.format;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fits any text on one line where it cannot be taken for metadata. The few characters at fault
 * become numeric character references, which Markdown renders as themselves and people hardly ever
 * type.
 */
public final class Escapes {
  private static final Pattern REFERENCE = Pattern.compile("&#(\\d{1,5});");

  private Escapes() {}

  public static String encode(String text) {
    StringBuilder line = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int c = text.codePointAt(at);
      boolean atEdge = at == 0 || at == text.length() - 1;
      if ((isUnprintable(c) && c != '\t')
          || (atEdge && Character.isWhitespace(c))
          || text.startsWith("<!--", at)
          || text.startsWith("[confidence ", at)
          || (c == '&' && REFERENCE.matcher(text).region(at, text.length()).lookingAt())) {
        line.append("&#").append(c).append(';');
      } else {
        line.appendCodePoint(c);
      }
      at += Character.charCount(c);
    }
    return line.toString();
  }

  public static String decode(String line) {
    return !line.contains("&#")
        ? line
        : REFERENCE
            .matcher(line)
            .replaceAll(
                reference -> {
                  int c = Integer.parseInt(reference.group(1));
                  boolean ours =
                      isUnprintable(c)
                          || Character.isWhitespace(c)
                          || c == '<'
                          || c == '['
                          || c == '&';
                  return Matcher.quoteReplacement(ours ? Character.toString(c) : reference.group());
                });
  }

  private static boolean isUnprintable(int c) {
    return Character.isISOControl(c)
        || c == 0x2028
        || c == 0x2029
        || Character.getType(c) == Character.SURROGATE;
  }
}
