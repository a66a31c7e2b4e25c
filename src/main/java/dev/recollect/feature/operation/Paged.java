package dev.recollect.feature.operation;

import dev.recollect.base.error.UsageException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One page of a list.
 *
 * @param number counted from 1
 * @param more whether another page follows
 */
public record Paged<T>(List<T> items, int number, boolean more) {
  private static final int LAST_NUMBER = 1_000_000;

  /** Reads up to {@code limit} entries, after passing over {@code skip}. */
  @FunctionalInterface
  public interface Source<T> {
    List<T> read(int skip, int limit);
  }

  public static <T> Paged<T> read(int number, int size, Source<T> source) {
    if (number < 1 || number > LAST_NUMBER) {
      throw new UsageException(
          "the page must be from 1 to %d, not %d".formatted(LAST_NUMBER, number));
    }
    List<T> found = source.read((number - 1) * size, size + 1);
    return new Paged<>(found.stream().limit(size).toList(), number, found.size() > size);
  }

  public static <T> Paged<T> of(List<T> all, int number, int size) {
    return read(number, size, (skip, limit) -> all.stream().skip(skip).limit(limit).toList());
  }

  public <R> Paged<R> flatMap(Function<T, Stream<R>> change) {
    return new Paged<>(items.stream().flatMap(change).toList(), number, more);
  }
}
