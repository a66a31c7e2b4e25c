package dev.recollect.feature.knowledge.format;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One line of a file. Unchanged lines are shared between versions, with whatever was parsed from
 * them.
 */
final class Line {
  final String text;
  final String ending;

  /** The bytes of a line that is not valid in its file's encoding. */
  final byte @Nullable [] original;

  private volatile @Nullable Object parsed;

  Line(String text, String ending, byte @Nullable [] original) {
    this.text = text;
    this.ending = ending;
    this.original = original;
  }

  <T> T parsedAs(Class<T> type, Function<String, T> parser) {
    Object known = parsed;
    if (type.isInstance(known)) {
      return type.cast(known);
    }
    T fresh = parser.apply(text);
    parsed = fresh;
    return fresh;
  }
}
