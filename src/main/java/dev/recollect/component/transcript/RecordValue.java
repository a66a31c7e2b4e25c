package dev.recollect.component.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A part of a record. A missing part, or one of another type than asked for, reads as empty, so a
 * changed format costs a field and not a file. Valid only while its record is being handled.
 */
public final class RecordValue {
  public static final RecordValue MISSING = new RecordValue(null);

  private final @Nullable Object content;

  /** Takes a map or list of values, a string or a supplier of one, a number or a boolean. */
  public RecordValue(@Nullable Object content) {
    this.content = content;
  }

  public boolean exists() {
    return content != null;
  }

  public boolean isObject() {
    return content instanceof Map;
  }

  public boolean isArray() {
    return content instanceof List;
  }

  public boolean isText() {
    return content instanceof String || content instanceof Supplier;
  }

  public boolean isTrue() {
    return content instanceof Boolean flag && flag;
  }

  public RecordValue get(String key) {
    return content instanceof Map<?, ?> fields && fields.get(key) instanceof RecordValue value
        ? value
        : MISSING;
  }

  public RecordValue or(RecordValue other) {
    return exists() ? this : other;
  }

  public List<String> keys() {
    return content instanceof Map<?, ?> fields
        ? fields.keySet().stream().map(String.class::cast).toList()
        : List.of();
  }

  /** The elements of an array. A lone value counts as an array of one. */
  @SuppressWarnings("unchecked")
  public List<RecordValue> items() {
    if (content instanceof List<?> items) {
      return (List<RecordValue>) items;
    }
    return exists() ? List.of(this) : List.of();
  }

  public String text() {
    return switch (content) {
      case String text -> text;
      case Supplier<?> undecoded -> (String) undecoded.get();
      case null, default -> "";
    };
  }

  public String text(String key) {
    return get(key).text();
  }

  public @Nullable String textOrNull(String key) {
    String text = text(key);
    return text.isBlank() ? null : text;
  }

  /** An id, which some builds write as a number. */
  public String id() {
    return content instanceof Number number ? Long.toString(number.longValue()) : text();
  }

  @Nullable Number number() {
    return content instanceof Number number ? number : null;
  }

  public @Nullable Integer integer() {
    return content instanceof Number number ? Integer.valueOf(number.intValue()) : null;
  }

  /** The texts of a message's content, which is a string, a block or an array of either. */
  public List<String> texts() {
    List<String> texts = new ArrayList<>(1);
    for (RecordValue block : items()) {
      String text = block.isText() ? block.text() : block.text("text");
      if (!text.isEmpty() && !block.get("thought").isTrue()) {
        texts.add(text);
      }
    }
    return texts;
  }

  public String joinedText() {
    List<String> texts = texts();
    return texts.size() == 1 ? texts.getFirst() : String.join("\n", texts);
  }
}
