package dev.recollect.feature.knowledge.extraction;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.util.Choices;

/** How a text was made. */
public enum ExtractionMethod {
  /** Written by the user's language model. */
  MODEL,
  /** Sentences picked from the source, word for word. */
  EXTRACTIVE;

  @JsonValue
  public String label() {
    return Choices.label(this);
  }
}
