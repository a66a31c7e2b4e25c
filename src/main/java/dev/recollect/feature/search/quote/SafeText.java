package dev.recollect.feature.search.quote;

import dev.recollect.base.model.RecalledText;
import dev.recollect.base.util.Texts;
import java.util.regex.Pattern;

/**
 * Makes stored text safe to show: it can neither drive a terminal nor pass for the frame around it.
 */
public final class SafeText {
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069\\u2028\\u2029&&[^\\n\\t]]");
  private static final Pattern FRAME_LINE =
      Pattern.compile(
          "(?m)^(?=#{1,6} ?\\[|→ |[QA]: |"
              + Pattern.quote(RecalledText.HEADER.strip())
              + "|\\(Quoted from )");
  private static final Pattern FRAME_TAG =
      Pattern.compile("(?i)<(?=\\s{0,8}/?\\s{0,8}(?:" + RecalledText.TAG + "|system-reminder))");

  private SafeText() {}

  public static String line(String text) {
    return withoutTags(printable(Texts.oneLine(text)));
  }

  public static String block(String text) {
    return withoutTags(FRAME_LINE.matcher(printable(text)).replaceAll("\\\\"));
  }

  public static String printable(String text) {
    return CONTROL.matcher(text).replaceAll(match -> match.group().equals("\r") ? "" : "\uFFFD");
  }

  /** JSON lets some control characters stand unescaped. Escaping them changes no value. */
  public static String printableJson(String json) {
    return CONTROL
        .matcher(json)
        .replaceAll(match -> "\\\\u%04x".formatted((int) match.group().charAt(0)));
  }

  private static String withoutTags(String text) {
    return FRAME_TAG.matcher(text).replaceAll("&lt;");
  }
}
