package dev.recollect.base.util;

import dev.recollect.base.error.UsageException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Reads an enum constant from what a person typed. */
public final class Choices {
  private Choices() {}

  /** The constant's name as users write it: {@code agent_turn}. */
  public static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Ignores case and takes a dash for an underscore; a miss lists the choices. */
  public static <E extends Enum<E>> E parse(String what, String text, Class<E> type) {
    String wanted = text.strip().replace('-', '_');
    for (E constant : type.getEnumConstants()) {
      if (constant.name().equalsIgnoreCase(wanted)) {
        return constant;
      }
    }
    String choices =
        Arrays.stream(type.getEnumConstants())
            .map(Choices::label)
            .collect(Collectors.joining(", "));
    throw new UsageException(
        "unknown %s '%s'; use one of: %s".formatted(what, Texts.cut(text, 60), choices));
  }
}
