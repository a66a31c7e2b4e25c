package dev.recollect.base.model;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.util.Choices;

/** Who may read a solved issue, from the narrowest circle to the widest. */
public enum Tier {
  /** Its author. */
  PERSONAL,
  /** Its author's team. */
  PROJECT,
  /** Every signed-in caller. */
  PUBLIC;

  @JsonValue
  public String label() {
    return Choices.label(this);
  }

  public static Tier parse(String text) {
    return Choices.parse("tier", text, Tier.class);
  }
}
