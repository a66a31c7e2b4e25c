package dev.recollect.feature.knowledge.sync;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Merges two edits of one list, as diff3 does. */
final class ThreeWayMerge {
  /** A stretch that both sides changed, and not alike. */
  record Clash<T>(List<T> base, List<T> ours, List<T> theirs) {}

  private ThreeWayMerge() {}

  /** The side that changed; ours if both did. */
  static <T extends @Nullable Object> T pick(T base, T ours, T theirs) {
    return Objects.equals(base, ours) ? theirs : ours;
  }

  static boolean clash(@Nullable Object base, @Nullable Object ours, @Nullable Object theirs) {
    return !Objects.equals(base, ours)
        && !Objects.equals(base, theirs)
        && !Objects.equals(ours, theirs);
  }

  static <T> List<T> merge(
      List<T> base, List<T> ours, List<T> theirs, Function<Clash<T>, List<T>> settle) {
    if (!clash(base, ours, theirs)) {
      return pick(base, ours, theirs);
    }
    int[] inOurs = positions(base, ours);
    int[] inTheirs = positions(base, theirs);
    List<T> merged = new ArrayList<>();
    int from = 0;
    int fromOurs = 0;
    int fromTheirs = 0;
    for (int at = 0; at <= base.size(); at++) {
      if (inOurs[at] >= 0 && inTheirs[at] >= 0) {
        merged.addAll(
            stretch(
                base.subList(from, at),
                ours.subList(fromOurs, inOurs[at]),
                theirs.subList(fromTheirs, inTheirs[at]),
                settle));
        merged.addAll(base.subList(at, Math.min(at + 1, base.size())));
        from = at + 1;
        fromOurs = inOurs[at] + 1;
        fromTheirs = inTheirs[at] + 1;
      }
    }
    return merged;
  }

  /** What both sides start and end with is no part of the clash. */
  private static <T> List<T> stretch(
      List<T> base, List<T> ours, List<T> theirs, Function<Clash<T>, List<T>> settle) {
    if (!clash(base, ours, theirs)) {
      return pick(base, ours, theirs);
    }
    int shorter = Math.min(ours.size(), theirs.size());
    int head =
        (int) IntStream.range(0, shorter).takeWhile(i -> ours.get(i).equals(theirs.get(i))).count();
    int tail =
        (int)
            IntStream.range(0, shorter - head)
                .takeWhile(i -> ours.reversed().get(i).equals(theirs.reversed().get(i)))
                .count();
    List<T> merged = new ArrayList<>(ours.subList(0, head));
    merged.addAll(
        settle.apply(
            new Clash<>(
                base,
                ours.subList(head, ours.size() - tail),
                theirs.subList(head, theirs.size() - tail))));
    merged.addAll(ours.subList(ours.size() - tail, ours.size()));
    return merged;
  }

  /** Where each element of the base is in the edit, or -1; one more slot pairs the two ends. */
  private static <T> int[] positions(List<T> base, List<T> edit) {
    int[] positions = new int[base.size() + 1];
    Arrays.fill(positions, -1);
    int at = 0;
    int shift = 0;
    for (AbstractDelta<T> delta : DiffUtils.diff(base, edit).getDeltas()) {
      for (; at < delta.getSource().getPosition(); at++) {
        positions[at] = at + shift;
      }
      at += delta.getSource().size();
      shift += delta.getTarget().size() - delta.getSource().size();
    }
    for (; at <= base.size(); at++) {
      positions[at] = at + shift;
    }
    return positions;
  }
}
