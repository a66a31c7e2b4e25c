package dev.recollect.component.privacy;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The cells of a Markdown table's column of passwords, tokens or keys. */
final class TableSecrets {
  private static final int MOST_ROWS = 200;

  private TableSecrets() {}

  static Stream<MaskRule> rules() {
    return Stream.of("password |", "password|", "token |", "secret |", "key |")
        .map(heading -> new MaskRule(heading, TableSecrets::find));
  }

  private static void find(String text, int start, int end, List<Secret> found) {
    int line = Chars.skipBack(text, start, Chars.REACH, c -> c != '\n');
    int next = endOfLine(text, end) + 1;
    // Only a head has the line of dashes under it.
    if (!text.startsWith("|", line)
        || !text.startsWith(
            "-", Chars.skip(text, Math.min(next, text.length()), 4, c -> "|: ".indexOf(c) >= 0))) {
      return;
    }
    long column = text.substring(line, start).chars().filter(c -> c == '|').count();
    boolean isPassword = text.regionMatches(true, start, "password", 0, "password".length());
    for (int row = 0; row < MOST_ROWS && text.startsWith("|", next); row++) {
      int rowEnd = endOfLine(text, next);
      int cell = next;
      for (int i = 0; i < column; i++) {
        cell = Math.min(rowEnd, Chars.skip(text, cell, rowEnd - cell, c -> c != '|') + 1);
      }
      int from = Chars.skip(text, cell, rowEnd - cell, c -> c == ' ' || c == '`');
      Secret value =
          SecretValues.between(
              text,
              from,
              Chars.skip(text, from, rowEnd - from, c -> c > ' ' && c != '|' && c != '`'));
      Optional.ofNullable(
              isPassword ? ValueShapes.ifPassword(text, value) : ValueShapes.ifRandom(text, value))
          .ifPresent(found::add);
      next = rowEnd + 1;
    }
  }

  private static int endOfLine(String text, int from) {
    return Chars.skip(text, from, Chars.REACH, c -> c != '\n');
  }
}
