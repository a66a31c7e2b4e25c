package dev.recollect.feature.operation;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.RecordType;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The limits on the size of a request's texts. */
public final class RequestLimits {
  /** Far above any pasted error or note, and far below what would strain the heap. */
  public static final int LONGEST_TEXT = 1_000_000;

  private RequestLimits() {}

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

  static void check(Operation<?> operation) {
    check("the request", operation, LONGEST_TEXT);
  }

  private static void check(String name, @Nullable Object value, int longest) {
    switch (value) {
      case String text -> limit(name, text, longest);
      case Collection<?> values -> values.forEach(element -> check(name, element, longest));
      case Record request -> {
        RecordType<?> type = RecordType.of(request.getClass());
        List<@Nullable Object> values = type.valuesOf(request);
        for (int at = 0; at < values.size(); at++) {
          RecordComponent field = type.components().get(at);
          Longest own = field.getAnnotation(Longest.class);
          check(field.getName(), values.get(at), own == null ? LONGEST_TEXT : own.value());
        }
      }
      case null, default -> {}
    }
  }

  /** A field's own limit in characters, in place of {@link #LONGEST_TEXT}. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.RECORD_COMPONENT)
  public @interface Longest {
    int value();
  }

  /** A number that was given, which must be at least {@code least}, or else the fallback. */
  public static int atLeast(int least, String name, @Nullable Integer given, int fallback) {
    if (given != null && given < least) {
      throw new UsageException("%s must be %d or more, not %d".formatted(name, least, given));
    }
    return requireNonNullElse(given, fallback);
  }
}
