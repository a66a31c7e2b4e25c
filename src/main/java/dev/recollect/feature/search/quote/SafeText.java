package dev.recollect.feature.search.quote;

import dev.recollect.base.model.RecalledText;
import dev.recollect.base.util.Texts;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/**
 * Makes stored text safe to show: it can neither drive a terminal nor pass for the frame around it.
 */
public final class SafeText {
  private static final Pattern FRAME_LINE =
      Pattern.compile(
          "#{1,6} ?\\[|→ |[QA]: |"
              + Pattern.quote(RecalledText.HEADER.strip())
              + "|\\(Quoted from ");
  private static final Pattern FRAME_TAG =
      Pattern.compile("(?i)<(?=\\s{0,8}/?\\s{0,8}(?:" + RecalledText.TAG + "|system-reminder))");

  private SafeText() {}

  public static String line(String text) {
    return withoutTags(printable(Texts.oneLine(text)));
  }

  public static String block(String text) {
    StringJoiner lines = new StringJoiner("\n");
    for (String line : printable(text).split("\n", -1)) {
      lines.add(FRAME_LINE.matcher(line).lookingAt() ? "\\" + line : line);
    }
    return withoutTags(lines.toString());
  }

  public static String printable(String text) {
    return replaceControls(text, control -> control == '\r' ? "" : "\uFFFD");
  }

  /** JSON lets some control characters stand unescaped. Escaping them changes no value. */
  public static String printableJson(String json) {
    return replaceControls(json, "\\u%04x"::formatted);
  }

  private static String replaceControls(String text, IntFunction<String> replacement) {
    StringBuilder safe = new StringBuilder();
    int copied = 0;
    for (int at = 0; at < text.length(); at++) {
      if (isControl(text.charAt(at))) {
        safe.append(text, copied, at).append(replacement.apply(text.charAt(at)));
        copied = at + 1;
      }
    }
    return copied == 0 ? text : safe.append(text, copied, text.length()).toString();
  }

  /** Control characters, Unicode's own line breaks, and what changes the direction of text. */
  private static boolean isControl(char c) {
    return c < 0x2028
        ? Character.isISOControl(c) && c != '\n' && c != '\t'
        : c <= 0x202e || (c >= 0x2066 && c <= 0x2069);
  }

  private static String withoutTags(String text) {
    return text.indexOf('<') < 0 ? text : FRAME_TAG.matcher(text).replaceAll("&lt;");
  }
}
