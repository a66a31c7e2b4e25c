package dev.recollect.feature.knowledge.review;

import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.issue.SolvedIssues;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.provenance.Fix;
import dev.recollect.feature.provenance.FixFinder;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

/** Fixes that recurred, as solved issues that nobody has saved yet. */
final class FixDrafts {
  record Draft(
      String key,
      ProjectFolder projectFolder,
      LocalDate date,
      int times,
      SolvedIssues.Draft issue) {
    String text() {
      return "%s — fixed by: %s".formatted(issue.title(), issue.fix());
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
    // The logs show what fixed it, but not why it broke; the draft does not guess.
    return new Draft(
        EntryKeys.of("fix", String.valueOf(fix.fingerprint())),
        repo.isEmpty() ? access.global() : access.projectFolderFor(repo),
        LocalDate.ofInstant(turn.item().time(), ZoneOffset.UTC),
        found.times().size(),
        new SolvedIssues.Draft(
            Texts.cut(Texts.oneLine(fix.error()), 100),
            "`%s` failed with:\n%s".formatted(fix.failed(), fix.error()),
            "Not recorded. The same fix worked %d times.".formatted(found.times().size()),
            fix.summary(),
            repo,
            null,
            Tier.PERSONAL));
  }
}
