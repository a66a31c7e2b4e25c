package dev.recollect.component.transcript;

import dev.recollect.base.model.RecalledText;
import dev.recollect.base.util.Texts;
import java.util.List;
import java.util.Locale;

/** Finds the text that a program, Recollect included, put among a person's or a tool's words. */
public final class InjectedText {
  private InjectedText() {}

  /** The content of the first element of this name, or nothing. */
  public static String inside(String text, String tag) {
    return Texts.between(text, "<" + tag + ">", "</" + tag + ">");
  }

  /** The text without these elements. A tag that is never closed is somebody's own words. */
  public static String without(String text, String tag) {
    int start = text.indexOf('<') < 0 ? -1 : openingOf(text, tag, 0);
    if (start < 0) {
      return text;
    }
    String close = "</" + tag + ">";
    StringBuilder rest = new StringBuilder();
    int from = 0;
    while (start >= 0) {
      int end = text.indexOf(close, start);
      if (end < 0) {
        break;
      }
      rest.append(text, from, start);
      from = end + close.length();
      start = openingOf(text, tag, from);
    }
    return rest.append(text, from, text.length()).toString();
  }

  public static String withoutRecalled(String text) {
    return without(text, RecalledText.TAG);
  }

  /** Also drops a reply of Recollect's, which runs from its header to the end of the output. */
  static String outputWithoutRecalled(String output) {
    String text = withoutRecalled(output);
    int header = text.indexOf(RecalledText.HEADER);
    return header < 0 ? text : text.substring(0, header);
  }

  /** Each agent joins the names of an MCP server and its tool in a way of its own. */
  static boolean isRecallTool(String tool) {
    return List.of(tool.toLowerCase(Locale.ROOT).split("[_./]+")).contains("recollect");
  }

  private static int openingOf(String text, String tag, int from) {
    String open = "<" + tag;
    int at = text.indexOf(open, from);
    while (at >= 0
        && !text.startsWith(">", at + open.length())
        && !text.startsWith(" ", at + open.length())) {
      at = text.indexOf(open, at + 1);
    }
    return at;
  }
}
