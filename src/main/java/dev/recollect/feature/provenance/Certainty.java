package dev.recollect.feature.provenance;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.util.Choices;

/** How far a link can be trusted. */
public enum Certainty {
  PROVEN,
  LIKELY;

  @JsonValue
  public String label() {
    return Choices.label(this);
  }
}
