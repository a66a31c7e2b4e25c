package dev.recollect.feature.provenance;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of a turn's work.
 *
 * @param commits those that hold it, oldest first
 * @param revertedBy the commit that undid it, when the outcome is {@link Outcome#REVERTED}
 */
public record TurnOutcome(
    List<CommitLink> commits, Outcome outcome, @Nullable CommitLink revertedBy) {
  public static final TurnOutcome UNKNOWN = new TurnOutcome(List.of(), Outcome.UNKNOWN, null);
}
