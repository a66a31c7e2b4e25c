package dev.recollect.base.util;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** Finds the name that a mistyped one was meant to be. */
public final class Spelling {
  private static final int LONGEST = 100;

  private Spelling() {}

  /** The nearest name within one slip, or two for a long word. Swapping neighbours is one slip. */
  public static Optional<String> nearest(String typed, Collection<String> names) {
    String word = typed.strip().toLowerCase(Locale.ROOT);
    if (word.length() > LONGEST) {
      return Optional.empty();
    }
    ToIntFunction<String> slips = name -> slips(word, name.toLowerCase(Locale.ROOT));
    return names.stream()
        .filter(name -> slips.applyAsInt(name) <= (word.length() > 5 ? 2 : 1))
        .min(Comparator.comparingInt(slips));
  }

  private static int slips(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
