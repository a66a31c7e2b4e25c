package dev.recollect.base.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Texts;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An item's permanent name: its source's letter and 16 hex digits, as in {@code t3fa9c21e0b7d4a65}.
 */
public record ItemId(SourceType type, long hash) {
  private static final Pattern WHOLE = Pattern.compile("[a-z][0-9a-f]{16}");

  /** The id of whatever these parts identify at the source. */
  public static ItemId of(SourceType type, String... parts) {
    return new ItemId(type, Hashes.of(type.label(), String.join("\0", parts)));
  }

  public static Optional<ItemId> tryParse(String text) {
    return Optional.of(text)
        .filter(WHOLE.asMatchPredicate())
        .flatMap(id -> SourceType.ofLetter(id.charAt(0)))
        .map(type -> new ItemId(type, Long.parseUnsignedLong(text.substring(1), 16)));
  }

  @JsonCreator
  public static ItemId parse(String text) {
    return tryParse(text)
        .orElseThrow(
            () ->
                new UsageException(
                    "'%s' is not an id; take one from a search result"
                        .formatted(Texts.cut(text, 60))));
  }

  @JsonValue
  @Override
  public String toString() {
    return type.letter() + Hashes.hex(hash);
  }
}
