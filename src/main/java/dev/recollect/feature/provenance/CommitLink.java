package dev.recollect.feature.provenance;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.util.Choices;

/** A commit that holds a turn's work, or undid it, and how that is known. */
public record CommitLink(String sha, String subject, Basis basis, Certainty certainty) {
  /** Strongest first. */
  public enum Basis {
    /** Git printed the hash to a command of the turn, or a revert names the commit. */
    HASH,
    /** The turn made a commit with this subject at this time: a quiet one, or one since rebased. */
    SUBJECT,
    /** The commit has the lines that the turn wrote. */
    LINES,
    /** It followed the turn closely and changed the same files. */
    FILES;

    @JsonValue
    public String label() {
      return Choices.label(this);
    }
  }
}
