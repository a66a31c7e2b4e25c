package dev.recollect.feature.knowledge.store;

import dev.recollect.base.error.UsageException;
import dev.recollect.component.privacy.Masker;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * An edit of a text that someone typed secrets into. The editor may have been shown marks in their
 * place, and the file may be their only copy, so each secret that was left alone stays as it was.
 *
 * @param text what to store
 * @param maskedAny whether the edit brought a new secret, which is not stored
 */
record MaskedEdit(String text, boolean maskedAny) {
  /** How far beyond its line a mark's surroundings are compared. */
  private static final int FARTHEST = 500;

  /** How well the surroundings of two marks agree, in characters. */
  private record Match(
      MaskedText.Mark old,
      MaskedText.Mark edited,
      boolean sameLine,
      int before,
      int after,
      int beyond) {
    static final Comparator<Match> BEST_FIRST =
        Comparator.comparing(Match::sameLine)
            .thenComparingInt(Match::before)
            .thenComparingInt(Match::after)
            .thenComparingInt(Match::beyond)
            .reversed();
  }

  static MaskedEdit of(String stored, String given, Masker masker) {
    MaskedText old = MaskedText.of(stored, masker);
    if (old.marks().stream().noneMatch(MaskedText.Mark::hidesSecret)) {
      String masked = masker.mask(given);
      return new MaskedEdit(masked, !masked.equals(given));
    }
    MaskedText edited = MaskedText.of(given, masker);
    Map<MaskedText.Mark, MaskedText.Mark> origins = origins(old, edited);
    String shown = edited.shown();
    StringBuilder text = new StringBuilder();
    boolean maskedAny = false;
    int done = 0;
    for (MaskedText.Mark mark : edited.marks()) {
      MaskedText.Mark origin = origins.get(mark);
      if (origin != null) {
        text.append(shown, done, mark.start()).append(origin.hidden());
        done = afterLineBreaks(shown, mark.end(), origin.lineBreaks());
      } else if (old.marks().stream().anyMatch(one -> one.hidden().equals(mark.hidden()))) {
        text.append(shown, done, mark.start()).append(mark.hidden());
        done = mark.end();
      } else {
        maskedAny |= mark.hidesSecret();
      }
    }
    String result = text.append(shown, done, shown.length()).toString();
    // Otherwise an agent could read a secret by rewording what makes it look like one.
    if (!MaskedText.withoutMarks(masker.mask(result)).equals(MaskedText.withoutMarks(shown))) {
      throw new UsageException(
          "this change would uncover a masked secret; keep the words around its «REDACTED» mark, or take the mark out");
    }
    return new MaskedEdit(result, maskedAny);
  }

  /** For each mark that came back as a mark, the old one whose surroundings fit best. */
  private static Map<MaskedText.Mark, MaskedText.Mark> origins(MaskedText old, MaskedText edited) {
    List<Match> open =
        edited.marks().stream()
            .filter(mark -> !mark.hidesSecret())
            .flatMap(
                mark ->
                    old.marks().stream()
                        .filter(origin -> origin.label().equals(mark.label()))
                        .map(origin -> match(old.shown(), origin, edited.shown(), mark)))
            .sorted(Match.BEST_FIRST)
            .collect(Collectors.toCollection(ArrayList::new));
    Map<MaskedText.Mark, MaskedText.Mark> origins = new HashMap<>();
    while (!open.isEmpty()) {
      Match best = open.getFirst();
      if (open.stream()
          .takeWhile(rival -> Match.BEST_FIRST.compare(best, rival) == 0)
          .anyMatch(
              rival ->
                  rival.edited().equals(best.edited())
                      && !rival.old().hidden().equals(best.old().hidden()))) {
        throw new UsageException(
            "it is not clear which secret a «REDACTED» mark stands for; make this change in the file itself");
      }
      origins.put(best.edited(), best.old());
      open.removeIf(
          other -> other.old().equals(best.old()) || other.edited().equals(best.edited()));
    }
    return origins;
  }

  private static Match match(
      String oldText, MaskedText.Mark old, String text, MaskedText.Mark edited) {
    int oldEnd = old.start() + old.label().length();
    int before = agreement(oldText, old.start() - 1, text, edited.start() - 1, -1);
    int after = agreement(oldText, oldEnd, text, edited.end(), 1);
    int lineBefore = edited.start() - text.lastIndexOf('\n', edited.start()) - 1;
    int lineEnd = text.indexOf('\n', edited.end());
    int lineAfter = (lineEnd < 0 ? text.length() : lineEnd) - edited.end();
    return new Match(
        old,
        edited,
        before > lineBefore && after > lineAfter,
        Math.min(before, lineBefore),
        Math.min(after, lineAfter),
        before + after);
  }

  /** How many characters agree from these places on, in one direction. */
  private static int agreement(String one, int inOne, String other, int inOther, int step) {
    int count = 0;
    while (count < FARTHEST
        && charAt(one, inOne + count * step) == charAt(other, inOther + count * step)) {
      count++;
    }
    return count;
  }

  /** The ends of a text count as line breaks. */
  private static char charAt(String text, int index) {
    return index < 0 || index >= text.length() ? '\n' : text.charAt(index);
  }

  /** Passes over those that a secret of several lines left, unless the editor took them out. */
  private static int afterLineBreaks(String text, int from, int count) {
    int end = from;
    while (end < from + count && text.startsWith("\n", end)) {
      end++;
    }
    return end == from + count ? end : Math.max(from, end - 1);
  }
}
