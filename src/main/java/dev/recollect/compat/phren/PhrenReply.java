package dev.recollect.compat.phren;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one of phren's tools answers when it succeeds.
 *
 * @param message the same for people
 * @param data a record, list or map; its names are written in camel case
 */
public record PhrenReply(String message, @Nullable Object data) {
  /** {@code namesAndValues} alternate, and a null value is left out. */
  public static PhrenReply of(String message, @Nullable Object... namesAndValues) {
    Map<String, Object> data = new LinkedHashMap<>();
    for (int at = 0; at < namesAndValues.length; at += 2) {
      Object value = namesAndValues[at + 1];
      if (value != null) {
        data.put(String.valueOf(namesAndValues[at]), value);
      }
    }
    return new PhrenReply(message, data);
  }
}
