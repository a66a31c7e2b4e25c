package dev.recollect.feature.ranking;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import java.util.Locale;

/** One step in the making of a score. */
public record ScoreFactor(String name, Effect effect, double value) {
  public enum Effect {
    ADDS,
    MULTIPLIES,
    /** The hit was moved down by this many places. */
    DROPS;

    @JsonValue
    String label() {
      return Choices.label(this);
    }
  }

  public String describe() {
    return switch (effect) {
      case ADDS -> String.format(Locale.ROOT, "+%.3f %s", value, name);
      case MULTIPLIES -> String.format(Locale.ROOT, "×%.2f %s", value, name);
      case DROPS -> "down %s: %s".formatted(Texts.count(Math.round(value), "place"), name);
    };
  }
}
