package dev.recollect.feature.knowledge.format;

import dev.recollect.base.util.Hashes;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names the entries of one file. An entry without an id is named after its text, and a repeated id
 * gets a new one.
 */
public final class EntryKeys {
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d{2}-\\d{2}");
  private final Set<String> taken = new HashSet<>();

  /** Eight hex digits, the shape of phren's ids. */
  public static String of(String... parts) {
    return Hashes.hex(Hashes.of(parts)).substring(0, 8);
  }

  String unique(String wanted) {
    String key = wanted;
    while (!taken.add(key)) {
      key = of(key, String.valueOf(taken.size()));
    }
    return key;
  }

  /** The first real date in a text. */
  public static Optional<LocalDate> dateIn(String text) {
    Matcher date = DATE.matcher(text);
    try {
      return date.find() ? Optional.of(LocalDate.parse(date.group())) : Optional.empty();
    } catch (DateTimeException _) {
      return Optional.empty();
    }
  }
}
