package dev.recollect.knowledge;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.knowledge.anchor.Anchors;
import dev.recollect.knowledge.anchor.Standing;
import dev.recollect.knowledge.finding.FindingRow;
import dev.recollect.knowledge.finding.Findings;
import dev.recollect.knowledge.format.Finding;
import dev.recollect.knowledge.impact.Impact;
import dev.recollect.knowledge.store.Placed;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.operation.Paged;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Findings, with how far each can still be trusted and what good it has done. */
public record Appraisals(View view) {
  private static final int FINDINGS_PER_PAGE = 30;

  /** {@code standing} is null for a finding that cites no code, or none that is on this machine. */
  public record Appraised(
      FindingRow finding, @Nullable Standing standing, boolean isPastItsAge, Impact.Score impact) {}

  /** Those that hold {@code filter}, newest first. Only the page's own citations are checked. */
  public Paged<Appraised> page(Shelf shelf, boolean history, String filter, int number) {
    String wanted = filter.strip().toLowerCase(Locale.ROOT);
    List<Placed<Finding>> all =
        new Findings(view)
            .in(shelf).stream()
                .filter(
                    one ->
                        (history || !one.entry().isHistory())
                            && one.entry().text().toLowerCase(Locale.ROOT).contains(wanted))
                .sorted(
                    Comparator.comparing(
                            (Placed<Finding> one) ->
                                requireNonNullElse(one.entry().date(), LocalDate.MIN))
                        .reversed())
                .toList();
    Impact impact = new Impact(view);
    return Paged.of(all, number, FINDINGS_PER_PAGE)
        .flatMap(one -> Stream.of(appraise(one, impact)));
  }

  /** Those that were rated helpful, or shown in a session that completed a task; the best first. */
  public List<Appraised> mostUseful(int limit) {
    Impact impact = new Impact(view);
    ToDoubleFunction<Placed<Finding>> merit = one -> scoreOf(one, impact).factor();
    return view.shelves().stream()
        .flatMap(shelf -> new Findings(view).in(shelf).stream())
        .filter(one -> !one.entry().isHistory() && merit.applyAsDouble(one) > 1)
        .sorted(Comparator.comparingDouble(merit).reversed())
        .limit(limit)
        .map(one -> appraise(one, impact))
        .toList();
  }

  private Appraised appraise(Placed<Finding> placed, Impact impact) {
    Finding finding = placed.entry();
    Impact.Score score = scoreOf(placed, impact);
    LocalDate since = finding.agesFrom().orElse(null);
    Standing now = new Anchors(view).standing(placed.shelf(), finding.cite()).orElse(null);
    return new Appraised(
        FindingRow.of(placed, now),
        now,
        since != null
            && view.policy(placed.shelf())
                .decay()
                .isPastItsAge(
                    finding.bullet().tag(),
                    (double) ChronoUnit.DAYS.between(since, view.today()),
                    score.isUseful()),
        score);
  }

  private static Impact.Score scoreOf(Placed<Finding> placed, Impact impact) {
    return impact.of(placed.shelf().name(), placed.entry().key(), placed.entry().text());
  }
}
