package dev.recollect.feature.provenance;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.util.Choices;

/** What became of the code that a turn wrote. */
public enum Outcome {
  SHIPPED,
  REVERTED,
  /** It is committed, on a branch that the main line does not have. */
  UNMERGED,
  UNCOMMITTED,
  UNKNOWN;

  @JsonValue
  public String label() {
    return Choices.label(this);
  }
}
