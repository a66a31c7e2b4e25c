package dev.recollect.feature.injection;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.search.quote.SafeText;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A part of what a hook says, and the memories that it holds. Its text is safe to show. */
record Passage(String text, List<Memory> memories) {
  static final Passage NONE = new Passage("", List.of());

  /** One line that quotes an item. */
  static Passage line(String text, ItemId id, InjectionReason reason) {
    return new Passage(
        "%s (id %s)".formatted(SafeText.line(text), id), List.of(new Memory(id, reason)));
  }

  /** Those that fit in so many bytes, a line break between them. */
  static Passage joined(List<Passage> parts, int room) {
    Passage all = NONE;
    for (Passage part : parts) {
      if (!part.isEmpty() && Texts.bytes(part.text) <= all.leaves(room)) {
        all =
            new Passage(
                all.isEmpty() ? part.text : all.text + "\n" + part.text,
                Stream.concat(all.memories.stream(), part.memories.stream()).toList());
      }
    }
    return all;
  }

  boolean isNewTo(Set<ItemId> held) {
    return memories.stream().noneMatch(memory -> held.contains(memory.id()));
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  /** The bytes that remain for another after this. */
  int leaves(int room) {
    return isEmpty() ? room : room - Texts.bytes(text) - 1;
  }
}
