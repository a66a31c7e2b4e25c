package dev.recollect.feature.operation;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.util.Json;
import dev.recollect.base.util.RecordType;
import dev.recollect.component.privacy.Masker;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Masks every text in a result, however deep. Files that people write hold secrets as they were
 * typed, and the reader may be an agent.
 */
record ResultMasker(Masker masker) {
  @SuppressWarnings("unchecked") // A masked value has the type that it had.
  <R> R mask(R result) {
    return (R) requireNonNull(masked(result));
  }

  /** The same object if it holds no secret. */
  private @Nullable Object masked(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case String text -> masker.mask(text);
      case Verbatim exact when exact.keepsItsText() -> value;
      case Record result -> {
        RecordType<?> type = RecordType.of(result.getClass());
        yield ifChanged(result, type.valuesOf(result), type::create);
      }
      case List<?> values -> ifChanged(values, values, list -> list);
      case Set<?> values -> ifChanged(values, values, LinkedHashSet::new);
      case Optional<?> one -> one.map(this::masked);
      case Map<?, ?> map -> ifChanged(map, map.values(), values -> withValues(map, values));
      case JsonNode json -> {
        String plain = json.toString();
        String safe = json.isString() ? masker.mask(json.asString()) : masker.maskReply(plain);
        yield json.isString()
            ? Json.MAPPER.valueToTree(safe)
            : safe.equals(plain) ? json : Json.MAPPER.readTree(safe);
      }
      default -> value;
    };
  }

  @SuppressWarnings("ReferenceEquality") // Comparing by value would walk each part again.
  private Object ifChanged(
      Object whole, Collection<?> parts, Function<List<@Nullable Object>, Object> rebuild) {
    List<@Nullable Object> safe = new ArrayList<>(parts.size());
    boolean changed = false;
    for (Object part : parts) {
      safe.add(masked(part));
      changed |= safe.getLast() != part;
    }
    return changed ? rebuild.apply(safe) : whole;
  }

  private static Map<Object, @Nullable Object> withValues(
      Map<?, ?> map, List<@Nullable Object> values) {
    Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
    Iterator<@Nullable Object> next = values.iterator();
    map.keySet().forEach(key -> copy.put(key, next.next()));
    return copy;
  }
}
