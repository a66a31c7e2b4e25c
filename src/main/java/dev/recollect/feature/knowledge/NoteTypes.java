package dev.recollect.feature.knowledge;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Choices;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** phren's names for the kinds of note. */
public final class NoteTypes {
  private static final Map<String, Note.Kind> TYPES =
      Map.of(
          "claude",
          Note.Kind.INSTRUCTIONS,
          "findings",
          Note.Kind.FINDING,
          "notes",
          Note.Kind.NOTE,
          "skills",
          Note.Kind.SKILL,
          "tasks",
          Note.Kind.TASK,
          "canonical",
          Note.Kind.TRUTH,
          "review-queue",
          Note.Kind.REVIEW);

  private NoteTypes() {}

  public static String nameOf(Note.Kind kind) {
    return kind == Note.Kind.SKILL || kind == Note.Kind.TASK
        ? kind.label()
        : TYPES.entrySet().stream()
            .filter(type -> type.getValue() == kind)
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(kind.label());
  }

  /** Takes our own name for a kind too. */
  public static Note.Kind parse(String name) {
    return Optional.ofNullable(TYPES.get(name.strip().toLowerCase(Locale.ROOT)))
        .orElseGet(() -> Choices.parse("type", name, Note.Kind.class));
  }
}
