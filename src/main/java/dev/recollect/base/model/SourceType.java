package dev.recollect.base.model;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.util.Choices;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Where an item came from. Each source is ranked in its own way. */
public enum SourceType {
  AGENT_TURN('t'),
  CODE('c'),
  COMMIT('g'),
  NOTE('n'),
  ISSUE('i');

  private final char letter;

  SourceType(char letter) {
    this.letter = letter;
  }

  /** The first character of this source's ids. */
  public char letter() {
    return letter;
  }

  @JsonValue
  public String label() {
    return Choices.label(this);
  }

  public static Optional<SourceType> ofLetter(char letter) {
    return Arrays.stream(values()).filter(type -> type.letter == letter).findFirst();
  }

  public static SourceType parse(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "agent", "turn", "turns" -> AGENT_TURN;
      case "commits" -> COMMIT;
      case "notes" -> NOTE;
      case "issues" -> ISSUE;
      default -> Choices.parse("source type", text, SourceType.class);
    };
  }
}
