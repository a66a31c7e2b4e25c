package dev.recollect.feature.knowledge.anchor;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Choices;
import org.jspecify.annotations.Nullable;

/**
 * How cited code has fared.
 *
 * @param file where it is now, or was last
 * @param line likewise; null for a whole file
 * @param commit the one that changed or removed it; null if that is not committed, or not known
 */
public record AnchorStatus(
    State state, @Nullable String file, @Nullable Integer line, @Nullable String commit) {
  /** Best first. */
  public enum State {
    CURRENT,
    CHANGED,
    GONE;

    @JsonValue
    public String label() {
      return Choices.label(this);
    }
  }

  /** A finding's status now, given the one in its file. */
  public Note.Status statusOf(Note.Status written) {
    if (written.isHistory()) {
      return written;
    }
    return state == State.GONE
        ? Note.Status.INVALID_CITATION
        : written == Note.Status.INVALID_CITATION ? Note.Status.ACTIVE : written;
  }

  public String place() {
    return file == null ? "a commit" : line == null ? file : file + ":" + line;
  }

  public String describe() {
    String by =
        commit == null ? "" : " commit " + commit.substring(0, Math.min(9, commit.length()));
    return switch (state) {
      case CURRENT -> "cites %s, which is current".formatted(place());
      case CHANGED ->
          "cites %s, which has changed%s".formatted(place(), by.isEmpty() ? "" : " in" + by);
      case GONE ->
          "cites %s, which is gone%s".formatted(place(), by.isEmpty() ? "" : " since" + by);
    };
  }

  AnchorStatus by(@Nullable String culprit) {
    return new AnchorStatus(state, file, line, culprit);
  }
}
