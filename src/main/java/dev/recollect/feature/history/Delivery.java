package dev.recollect.feature.history;

import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.provenance.Certainty;
import dev.recollect.feature.provenance.CommitLink;
import dev.recollect.feature.provenance.CommitLinks;
import dev.recollect.feature.provenance.Outcome;
import dev.recollect.feature.provenance.TurnOutcome;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What became of a conversation's changes.
 *
 * @param outcome that of its last change
 * @param commits the subjects of the commits that hold its work, oldest first
 */
public record Delivery(Outcome outcome, List<String> commits) {
  private static final int MOST_SHOWN = 2;
  private static final int LONGEST_SUBJECT = 90;
  private static final Pattern PULL_NUMBER = Pattern.compile(" \\(#\\d+\\)$");

  /** A link that is merely likely proves nothing, so it is not reported. */
  static Delivery of(List<Stored> turns, CommitLinks links) {
    Set<String> subjects = new LinkedHashSet<>();
    Outcome last = Outcome.UNKNOWN;
    for (Stored stored : turns) {
      Turn turn = (Turn) stored.item();
      TurnOutcome turnOutcome = links.of(stored);
      List<String> proven =
          Stream.concat(
                  turnOutcome.commits().stream()
                      .filter(link -> link.certainty() == Certainty.PROVEN)
                      .map(CommitLink::subject)
                      .limit(1),
                  turn.commitsMade().stream().map(Turn.CommitMade::subject))
              .filter(subject -> !subject.isBlank())
              .toList();
      subjects.addAll(proven);
      if (turnOutcome.outcome() == Outcome.UNCOMMITTED && turn.commitsMade().isEmpty()) {
        last = Outcome.UNCOMMITTED;
      } else if (!proven.isEmpty() && !onlyCommitsShippedWork(turn, turnOutcome.outcome(), last)) {
        last =
            turnOutcome.outcome() == Outcome.UNCOMMITTED ? Outcome.UNKNOWN : turnOutcome.outcome();
      } else if (last == Outcome.UNCOMMITTED
          && !(turnOutcome.commits().isEmpty() && turn.commitsMade().isEmpty())) {
        last = Outcome.UNKNOWN;
      }
    }
    // A squash merge repeats a subject, with the pull request's number.
    subjects.removeAll(
        subjects.stream()
            .filter(PULL_NUMBER.asPredicate())
            .map(subject -> PULL_NUMBER.matcher(subject).replaceFirst(""))
            .toList());
    return new Delivery(last, List.copyOf(subjects));
  }

  /**
   * After a squash merge, the turn that edited is seen to ship, and the one that committed is not.
   */
  private static boolean onlyCommitsShippedWork(Turn turn, Outcome own, Outcome earlier) {
    return earlier == Outcome.SHIPPED && own == Outcome.UNKNOWN && turn.files().isEmpty();
  }

  /**
   * Empty if nothing is known. Edits that no commit holds may have been reworked and committed, so
   * they prove nothing.
   */
  public Optional<String> describe() {
    if (commits.isEmpty()) {
      return Optional.empty();
    }
    String state =
        switch (outcome) {
          case SHIPPED -> "Merged into the main line";
          case REVERTED -> "Committed, then reverted";
          case UNMERGED -> "Committed on a branch that this clone's main line lacks";
          case UNCOMMITTED -> "Committed before its last edits";
          case UNKNOWN -> "Committed";
        };
    int more = commits.size() - MOST_SHOWN;
    return Optional.of(
        state
            + ": "
            + commits.stream()
                .skip(Math.max(0, more))
                .map(subject -> '"' + Texts.cut(subject, LONGEST_SUBJECT) + '"')
                .collect(Collectors.joining(", "))
            + (more > 0 ? " and %d earlier".formatted(more) : ""));
  }
}
