package dev.recollect.feature.operation;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Locale;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The checks that stand before every operation: input limits, and whether this process may write.
 */
public final class Gate {
  /** Far above any pasted error or note, and far below what would strain the heap. */
  public static final int LONGEST_TEXT = 1_000_000;

  private final boolean writable;

  public Gate(boolean writable) {
    this.writable = writable;
  }

  public <Q extends Record, R> Operation<Q, R> reading(BiFunction<Caller, Q, R> handler) {
    return new Operation<>(
        (caller, request) -> {
          checkLimits(request);
          return handler.apply(caller, request);
        });
  }

  /** {@code instead} tells a caller that cannot write what to do. */
  public <Q extends Record, R> Operation<Q, R> writing(
      String instead, BiFunction<Caller, Q, R> handler) {
    return reading(
        (caller, request) -> {
          requireWritable(caller, instead);
          return handler.apply(caller, request);
        });
  }

  public void requireWritable(Caller caller, String instead) {
    if (!writable) {
      throw new RecollectException(
          "%s can only be read from here: another process holds its lock, or it is not writable. %s"
              .formatted(caller.environment().dataHome(), instead));
    }
  }

  /** Refuses a text that is too long, and names its field. */
  public static void limit(String field, String text, int longest) {
    if (text.length() > longest) {
      throw new UsageException(
          String.format(
              Locale.ROOT,
              "%s has %,d characters; the limit is %,d",
              field,
              text.length(),
              longest));
    }
  }

  private static void checkLimits(Record request) {
    for (RecordComponent field : request.getClass().getRecordComponents()) {
      try {
        checkLimits(field.getName(), field.getAccessor().invoke(request));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("a request record must be public", e);
      }
    }
  }

  private static void checkLimits(String name, @Nullable Object value) {
    if (value instanceof String text) {
      limit(name, text, LONGEST_TEXT);
    }
    if (value instanceof Collection<?> values) {
      values.forEach(element -> checkLimits(name, element));
    }
  }
}
