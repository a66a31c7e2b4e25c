package dev.recollect.feature.knowledge;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.feature.knowledge.anchor.AnchorStatus;
import dev.recollect.feature.knowledge.anchor.Anchors;
import dev.recollect.feature.knowledge.finding.FindingRow;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.impact.Impact;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.Paged;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Findings, with how far each can still be trusted and what good it has done. */
public record FindingScores(StoreAccess access) {
  private static final int FINDINGS_PER_PAGE = 30;

  /**
   * {@code anchorStatus} is null for a finding that cites no code, or none that is on this machine.
   */
  public record ScoredFinding(
      FindingRow finding,
      @Nullable AnchorStatus anchorStatus,
      boolean isPastItsAge,
      Impact.Score impact,
      boolean hasConversation) {}

  public record Browse(String project, boolean history, String filter, int page)
      implements KnowledgeOperation<Paged<ScoredFinding>> {
    @Override
    public Paged<ScoredFinding> run(StoreAccess access) {
      return new FindingScores(access)
          .page(access.projectFolderFor(project), history, filter, page);
    }
  }

  public record MostUseful(int limit) implements KnowledgeOperation<List<ScoredFinding>> {
    @Override
    public List<ScoredFinding> run(StoreAccess access) {
      return new FindingScores(access).mostUseful(limit);
    }
  }

  /** Those that hold {@code filter}, newest first. Only the page's own citations are checked. */
  private Paged<ScoredFinding> page(
      ProjectFolder projectFolder, boolean history, String filter, int number) {
    String wanted = filter.strip().toLowerCase(Locale.ROOT);
    List<LocatedEntry<Finding>> all =
        new Findings(access)
            .in(projectFolder).stream()
                .filter(
                    one ->
                        (history || !one.entry().isHistory())
                            && one.entry().text().toLowerCase(Locale.ROOT).contains(wanted))
                .sorted(
                    Comparator.comparing(
                            (LocatedEntry<Finding> one) ->
                                requireNonNullElse(one.entry().date(), LocalDate.MIN))
                        .reversed())
                .toList();
    Impact impact = new Impact(access);
    return Paged.of(all, number, FINDINGS_PER_PAGE)
        .flatMap(one -> Stream.of(appraise(one, impact)));
  }

  /** Those that were rated helpful, or shown in a session that completed a task; the best first. */
  private List<ScoredFinding> mostUseful(int limit) {
    Impact impact = new Impact(access);
    ToDoubleFunction<LocatedEntry<Finding>> merit = one -> scoreOf(one, impact).factor();
    return access.projectFolders().stream()
        .flatMap(projectFolder -> new Findings(access).in(projectFolder).stream())
        .filter(one -> !one.entry().isHistory() && merit.applyAsDouble(one) > 1)
        .sorted(Comparator.comparingDouble(merit).reversed())
        .limit(limit)
        .map(one -> appraise(one, impact))
        .toList();
  }

  private ScoredFinding appraise(LocatedEntry<Finding> located, Impact impact) {
    Finding finding = located.entry();
    Impact.Score score = scoreOf(located, impact);
    LocalDate since = finding.agesFrom().orElse(null);
    AnchorStatus now =
        new Anchors(access).statusOf(located.projectFolder(), finding.cite()).orElse(null);
    FindingRow row = FindingRow.of(located, now);
    return new ScoredFinding(
        row,
        now,
        since != null
            && access
                .policy(located.projectFolder())
                .decay()
                .isPastItsAge(
                    finding.bullet().tag(),
                    (double) ChronoUnit.DAYS.between(since, access.today()),
                    score.isUseful()),
        score,
        // It may name a session of phren's, or a conversation on another machine.
        row.session() != null
            && access
                .storage()
                .archive()
                .sessionsStartingWith(row.session())
                .contains(row.session()));
  }

  private static Impact.Score scoreOf(LocatedEntry<Finding> located, Impact impact) {
    return impact.of(located.projectFolder().name(), located.entry().key(), located.entry().text());
  }
}
