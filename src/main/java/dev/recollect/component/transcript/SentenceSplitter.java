package dev.recollect.component.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits prose into sentences, leaving out code blocks, headings, tables and quotations. */
public final class SentenceSplitter {
  private static final Pattern END =
      Pattern.compile("(?<=[.!?])(?<!\\b(?:e\\.g|i\\.e|vs|etc)\\.) +(?=[^\\p{Ll}])|(?<=[。！？])");
  private static final Pattern ITEM = Pattern.compile("(?:[-*•+]|\\d{1,2}[.)]) +");

  private SentenceSplitter() {}

  public static List<String> of(String text) {
    List<StringBuilder> blocks = new ArrayList<>();
    boolean fenced = false;
    boolean open = false;
    for (String line :
        TerminalOutput.plain(text).replace('\u00a0', ' ').lines().map(String::strip).toList()) {
      boolean fence = line.startsWith("```") || line.startsWith("~~~");
      fenced ^= fence;
      boolean prose = !fence && !fenced && !line.isEmpty() && "#|>$<".indexOf(line.charAt(0)) < 0;
      Matcher item = ITEM.matcher(line);
      // Commit messages are wrapped, so a line in lower case carries on the one before.
      if (prose && open && Character.isLowerCase(line.charAt(0))) {
        blocks.getLast().append(' ').append(line);
      } else if (prose) {
        blocks.add(new StringBuilder(item.lookingAt() ? line.substring(item.end()) : line));
      }
      open = prose;
    }
    return blocks.stream()
        .flatMap(END::splitAsStream)
        .map(sentence -> sentence.replace("**", "").strip())
        .filter(sentence -> !sentence.isEmpty())
        .toList();
  }
}
