package dev.recollect.component.privacy;

import java.util.List;

/** Long random-looking words with nothing else to mark them as secrets. */
final class HighEntropy {
  private static final int SHORTEST = 32;
  private static final double BITS_PER_CHARACTER = 4.0;

  /** Random base 64 changes between cases and digits at 0.64 of its characters; names, far less. */
  private static final double CHANGES_PER_CHARACTER = 0.4;

  private HighEntropy() {}

  static void scan(String text, List<Secret> found) {
    int start = 0;
    while (start < text.length()) {
      int end = Chars.skip(text, start, c -> Chars.isUrlSafe(c) || c == '+' || c == '/');
      if (end - start >= SHORTEST && isRandom(text, start, end)) {
        found.add(new Secret(start, Chars.skip(text, end, 2, c -> c == '='), "HIGH_ENTROPY"));
      }
      start = end + 1;
    }
  }

  private static boolean isRandom(String text, int start, int end) {
    int[] counts = new int[128];
    int kinds = 0;
    int changes = 0;
    int previous = 0;
    for (int i = start; i < end; i++) {
      char c = text.charAt(i);
      counts[c]++;
      int kind = Chars.isLower(c) ? 1 : Chars.isUpper(c) ? 2 : Chars.isDigit(c) ? 4 : previous;
      kinds |= kind;
      changes += kind == previous ? 0 : 1;
      previous = kind;
    }
    double length = end - start;
    double nats = 0;
    for (int count : counts) {
      nats -= count == 0 ? 0 : count / length * Math.log(count / length);
    }
    // Hashes and UUIDs have letters of one case only.
    return kinds == 7
        && changes / length > CHANGES_PER_CHARACTER
        && nats / Math.log(2) > BITS_PER_CHARACTER;
  }
}
