package dev.recollect.component.transcript;

import dev.recollect.base.model.Turn;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Whose turn it is: a conversation or one of its subagents, working in some place. */
public record TurnContext(String session, @Nullable String subagent, Turn.Place place) {
  public boolean isSubagent() {
    return subagent != null;
  }

  public boolean isSameAs(TurnContext other) {
    return session.equals(other.session) && Objects.equals(subagent, other.subagent);
  }
}
