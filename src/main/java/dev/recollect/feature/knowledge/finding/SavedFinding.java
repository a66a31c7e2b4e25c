package dev.recollect.feature.knowledge.finding;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.rules.FindingClaim;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of adding a finding.
 *
 * @param added false for a true repeat, and {@code finding} is then the one that was there
 */
public record SavedFinding(
    FindingRow finding, boolean added, List<Related> related, @Nullable FindingRow superseded) {
  /** An older finding that the new one resembles, corrects or contradicts. */
  public record Related(FindingClaim.Relation relation, double similarity, FindingRow finding) {}

  /** A few lines for the writer, with what to do about each related finding. */
  public String describe() {
    List<String> lines =
        new ArrayList<>(
            List.of(
                "%s in %s (id %s): %s"
                    .formatted(
                        added ? "Saved" : "Already known",
                        finding.project(),
                        finding.recallId(),
                        brief(finding))));
    if (superseded != null) {
      lines.add("It supersedes %s: %s".formatted(superseded.recallId(), brief(superseded)));
    }
    for (Related other : related) {
      String verb =
          switch (other.relation()) {
            case CONTRADICTION -> "It likely contradicts";
            case CORRECTION -> "It likely corrects";
            case POSSIBLE_CONFLICT -> "It may conflict with";
            case REPEAT, SIMILAR, UNRELATED -> "It resembles";
          };
      lines.add("%s %s: %s".formatted(verb, other.finding().recallId(), brief(other.finding())));
    }
    if (related.stream().anyMatch(other -> other.relation() != FindingClaim.Relation.SIMILAR)) {
      lines.add("Supersede or retract whichever no longer holds.");
    }
    return String.join("\n", lines);
  }

  private static String brief(FindingRow row) {
    return Texts.cut(Texts.oneLine(row.text()), 160);
  }
}
