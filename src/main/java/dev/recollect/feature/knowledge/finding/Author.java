package dev.recollect.feature.knowledge.finding;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.util.Choices;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who or what made a finding. */
public enum Author {
  HUMAN,
  AGENT,
  HOOK,
  EXTRACT,
  CONSOLIDATION,
  UNKNOWN;

  @JsonValue
  public String label() {
    return Choices.label(this);
  }

  public static Author of(@Nullable String label) {
    return Stream.of(values())
        .filter(one -> one.name().equalsIgnoreCase(label))
        .findFirst()
        .orElse(UNKNOWN);
  }
}
