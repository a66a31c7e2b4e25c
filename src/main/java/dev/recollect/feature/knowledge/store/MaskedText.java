package dev.recollect.feature.knowledge.store;

import dev.recollect.base.util.Texts;
import dev.recollect.component.privacy.Masker;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A text as it is shown, and what each of its marks stands for. */
record MaskedText(String shown, List<Mark> marks) {
  private static final Pattern MARK = Pattern.compile("(?:«REDACTED:[^«»\\n]*+»)++");

  /**
   * @param end after the line breaks that a secret of several lines leaves behind
   * @param hidden the mark itself, if the text had one there
   */
  record Mark(int start, int end, String label, String hidden) {
    boolean hidesSecret() {
      return !hidden.equals(label);
    }

    int lineBreaks() {
      return end - start - label.length();
    }
  }

  /** Masking keeps every line break, so the two texts are compared line by line. */
  static MaskedText of(String text, Masker masker) {
    String shown = masker.mask(text);
    List<String> plainLines = List.of(text.split("\n", -1));
    List<String> shownLines = List.of(shown.split("\n", -1));
    List<Mark> marks = new ArrayList<>();
    int lineStart = 0;
    for (int at = 0; at < shownLines.size(); at++) {
      readLine(plainLines.get(at), shownLines.get(at), lineStart, marks);
      lineStart += shownLines.get(at).length() + 1;
    }
    return new MaskedText(shown, List.copyOf(marks));
  }

  /** What a masked text still says, whatever its marks are labelled. */
  static String withoutMarks(String shown) {
    return Texts.oneLine(MARK.matcher(shown).replaceAll(" "));
  }

  private static void readLine(String plain, String shown, int lineStart, List<Mark> marks) {
    List<MatchResult> found = MARK.matcher(shown).results().toList();
    List<String> between = List.of(MARK.split(shown, -1));
    int at = found.isEmpty() ? plain.length() - shown.length() : plain.indexOf(between.getFirst());
    if (at > 0) {
      Mark above = marks.removeLast();
      String rest = "\n".repeat(lineStart - above.end()) + plain.substring(0, at);
      marks.add(new Mark(above.start(), lineStart, above.label(), above.hidden() + rest));
    }
    for (int index = 0; index < found.size(); index++) {
      MatchResult mark = found.get(index);
      String after = between.get(index + 1);
      int from = at + between.get(index).length();
      at =
          index == found.size() - 1
              ? plain.length() - after.length()
              : plain.indexOf(after, from + 1);
      marks.add(
          new Mark(
              lineStart + mark.start(),
              lineStart + mark.end(),
              mark.group(),
              plain.substring(from, at)));
    }
  }
}
