package dev.recollect.component.privacy;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;

/** Finds the literals of all rules in one pass: Aho and Corasick's automaton, as a full table. */
final class LiteralMatcher {
  private static final int ASCII = 128;
  private static final int SPARE_COLUMNS = 16;

  /** The start of the next state's row, complemented if a literal ends there. */
  private final int[] transitions;

  private final MaskRule[][] endingAt;

  LiteralMatcher(List<MaskRule> rules) {
    int most = 1 + rules.stream().mapToInt(rule -> rule.literal().length()).sum();
    char[] table = new char[most * ASCII];
    List<List<MaskRule>> ending = new ArrayList<>();
    ending.add(new ArrayList<>());
    for (MaskRule rule : rules) {
      int state = 0;
      for (int i = 0; i < rule.literal().length(); i++) {
        int cell = state * ASCII + column(rule.literal().charAt(i));
        if (table[cell] == 0) {
          table[cell] = (char) ending.size();
          ending.add(new ArrayList<>());
        }
        state = table[cell];
      }
      ending.get(state).add(rule);
    }
    addFallbacks(table, ending);
    transitions = new int[ending.size() * ASCII];
    Arrays.setAll(
        transitions, i -> ending.get(table[i]).isEmpty() ? table[i] * ASCII : ~(table[i] * ASCII));
    endingAt =
        ending.stream().map(list -> list.toArray(MaskRule[]::new)).toArray(MaskRule[][]::new);
  }

  /**
   * Adds what the rules find. Literals deep inside a secret are passed over, to keep time linear;
   * one near its end may announce a secret that goes further.
   */
  void scan(String text, List<Secret> found) {
    int row = 0;
    int coveredFrom = 0;
    int coveredTo = 0;
    for (int i = 0; i < text.length(); i++) {
      row = transitions[row + column(text.charAt(i))];
      if (row >= 0) {
        continue;
      }
      row = ~row;
      for (MaskRule rule : endingAt[row / ASCII]) {
        int start = i + 1 - rule.literal().length();
        if ((start >= coveredFrom && start < coveredTo - Chars.REACH)
            || !text.regionMatches(true, start, rule.literal(), 0, rule.literal().length())) {
          continue;
        }
        int known = found.size();
        rule.search().find(text, start, i + 1, found);
        for (; known < found.size(); known++) {
          Secret secret = found.get(known);
          if (secret.end() > coveredTo) {
            coveredFrom = secret.start();
            coveredTo = secret.end();
          }
        }
      }
    }
  }

  /** Other characters share the columns of control characters, so a match must be confirmed. */
  private static int column(char c) {
    return c < ASCII ? c : SPARE_COLUMNS + (Character.toLowerCase(Character.toUpperCase(c)) & 15);
  }

  private static void addFallbacks(char[] table, List<List<MaskRule>> ending) {
    int[] fallback = new int[ending.size()];
    Queue<Integer> queue = new ArrayDeque<>(List.of(0));
    while (!queue.isEmpty()) {
      int state = queue.remove();
      for (int c = 0; c < ASCII; c++) {
        int child = table[state * ASCII + c];
        char shorter = state == 0 ? 0 : table[fallback[state] * ASCII + c];
        if (child == 0) {
          table[state * ASCII + c] = shorter;
        } else {
          fallback[child] = shorter;
          ending.get(child).addAll(ending.get(shorter));
          queue.add(child);
        }
      }
      System.arraycopy(table, state * ASCII + 'a', table, state * ASCII + 'A', 26);
    }
  }
}
