package dev.recollect.feature.knowledge.review;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Tier;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.issue.SolvedIssues;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.provenance.Fix;
import dev.recollect.feature.provenance.FixFinder;
import java.util.List;

/** Fixes that recurred, as solved issues that nobody has saved yet. */
final class FixDrafts {
  record Draft(
      String key,
      ProjectFolder projectFolder,
      List<Turn> sources,
      int cost,
      SolvedIssues.Draft issue)
      implements ReviewDraft {
    @Override
    public String text() {
      return "%s — fixed by: %s".formatted(issue.title(), issue.fix());
    }

    @Override
    public String reason() {
      return "the same fix worked %d times; approve to keep it, or publish it to the team"
          .formatted(sources.size());
    }
  }

  private FixDrafts() {}

  static List<Draft> of(StoreAccess access) {
    Candidates candidates = new Candidates(access);
    return new FixFinder(access.storage().archive())
        .recurring().stream()
            .map(found -> draftOf(access, found))
            .filter(draft -> !candidates.isDismissed(draft.key()))
            .toList();
  }

  private static Draft draftOf(StoreAccess access, FixFinder.Recurring found) {
    Fix fix = found.latest().fix();
    Stored turn = found.latest().turn();
    String repo = access.storage().projects().catalog().nameOf(turn.project());
    // Unless the agent said why it broke, the draft does not guess.
    return new Draft(
        EntryKeys.of("fix", String.valueOf(fix.fingerprint())),
        repo.isEmpty() ? access.global() : access.projectFolderFor(repo),
        found.times().stream().map(known -> (Turn) known.turn().item()).toList(),
        found.times().stream().mapToInt(known -> known.fix().steps()).sum(),
        new SolvedIssues.Draft(
            Texts.cut(Texts.oneLine(fix.error()), 100),
            fix.failed().isEmpty()
                ? fix.error()
                : "`%s` failed with:\n%s".formatted(fix.failed(), fix.error()),
            requireNonNullElse(
                fix.cause(),
                "Not recorded. The same fix worked %d times.".formatted(found.times().size())),
            fix.summary(),
            repo,
            null,
            Tier.PERSONAL));
  }
}
