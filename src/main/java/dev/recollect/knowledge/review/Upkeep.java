package dev.recollect.knowledge.review;

import static java.util.Objects.requireNonNull;

import dev.recollect.knowledge.anchor.Anchors;
import dev.recollect.knowledge.anchor.Standing;
import dev.recollect.knowledge.finding.Contradictions;
import dev.recollect.knowledge.finding.FindingRow;
import dev.recollect.knowledge.finding.Findings;
import dev.recollect.knowledge.finding.Rewrites;
import dev.recollect.knowledge.format.Finding;
import dev.recollect.knowledge.format.ReviewFile;
import dev.recollect.knowledge.impact.Impact;
import dev.recollect.knowledge.rules.Decay;
import dev.recollect.knowledge.store.Pen;
import dev.recollect.knowledge.store.Placed;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Note;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the findings that can no longer be trusted. It marks, queues and archives, and never
 * deletes.
 */
public record Upkeep(View view) {
  private static final String LAST_RUN = "last-maintenance.json";
  private static final Duration INTERVAL = Duration.ofDays(1);

  /** A finding that is past its age, or whose code has changed or gone. */
  public record Doubt(FindingRow finding, String reason, @Nullable Standing standing) {}

  /**
   * {@code restored} counts findings whose code is back, as after a change of branch, and {@code
   * archived} those that moved to topic files.
   */
  public record Report(
      String project,
      int stale,
      int invalidCitations,
      int restored,
      int contradictions,
      int archived) {}

  /** Changes nothing. For no project, those of all in view. */
  public List<Doubt> doubts(@Nullable String project) {
    Anchors anchors = new Anchors(view);
    List<Doubt> doubts = new ArrayList<>();
    for (Shelf shelf : view.shelves(project)) {
      Predicate<Finding> old = pastItsAge(shelf);
      for (Placed<Finding> one : new Findings(view).in(shelf)) {
        Finding finding = one.entry();
        Standing now =
            finding.isHistory() ? null : anchors.standing(shelf, finding.cite()).orElse(null);
        if (now != null && now.state() != Standing.State.CURRENT) {
          doubts.add(new Doubt(FindingRow.of(one, now), now.describe(), now));
        } else if (!finding.isHistory()
            && (finding.status() == Note.Status.STALE || old.test(finding))) {
          doubts.add(new Doubt(FindingRow.of(one), "past its age", null));
        }
      }
    }
    return doubts;
  }

  /** For no project, all in view that are not read-only. */
  public List<Report> run(@Nullable String project, boolean dryRun) {
    return view.writableShelves(project).stream().map(shelf -> maintain(shelf, dryRun)).toList();
  }

  /** Runs at most once a day, and only where the caller may write. */
  public List<Report> runIfDue() {
    String last = view.local().data(LAST_RUN).path("at").asString("");
    if (!view.memory().writable()
        || view.shelves().isEmpty()
        || last.compareTo(view.now().minus(INTERVAL).toString()) > 0) {
      return List.of();
    }
    view.local().put(LAST_RUN, Map.of("at", view.now()));
    return view.writableShelves(null).stream()
        .filter(view::mayWrite)
        .map(shelf -> maintain(shelf, false))
        .toList();
  }

  private Report maintain(Shelf shelf, boolean dryRun) {
    int archived = archive(shelf, dryRun);
    Anchors anchors = new Anchors(view);
    Predicate<Finding> old = pastItsAge(shelf);
    Map<Placed<Finding>, Mark> marks = new LinkedHashMap<>();
    for (Placed<Finding> one : new Findings(view).in(shelf)) {
      Finding finding = one.entry();
      if (!finding.isHistory()) {
        markFor(finding, anchors.standing(shelf, finding.cite()), old)
            .ifPresent(mark -> marks.put(one, mark));
      }
    }
    Contradictions contradictions = new Contradictions(view);
    int pairs =
        dryRun
            ? contradictions.detect(null, shelf)
            : view.write(
                shelf,
                "maintain",
                pen -> {
                  apply(pen, shelf, marks);
                  return contradictions.detect(pen, shelf);
                });
    ToIntFunction<Note.Status> count =
        status -> (int) marks.values().stream().filter(mark -> mark.status() == status).count();
    return new Report(
        shelf.name(),
        count.applyAsInt(Note.Status.STALE),
        count.applyAsInt(Note.Status.INVALID_CITATION),
        count.applyAsInt(Note.Status.ACTIVE),
        pairs,
        archived);
  }

  /** Moves what is past {@code retentionDays}, and was marked stale or retired before this run. */
  private int archive(Shelf shelf, boolean dryRun) {
    LocalDate oldest = view.today().minusDays(view.policy(shelf).retentionDays());
    Topics topics = new Topics(view, shelf);
    Supplier<List<Placed<Finding>>> due =
        () ->
            topics
                .movable()
                .filter(one -> one.entry().isHistory() || one.entry().status() == Note.Status.STALE)
                .filter(one -> one.entry().agesFrom().filter(oldest::isAfter).isPresent())
                .toList();
    return dryRun
        ? due.get().size()
        : view.write(
            shelf,
            "maintain",
            pen -> {
              List<Placed<Finding>> old = due.get();
              topics.move(pen, old);
              return old.size();
            });
  }

  private record Mark(Note.Status status, String reason) {}

  private static Optional<Mark> markFor(
      Finding finding, Optional<Standing> standing, Predicate<Finding> old) {
    boolean invalid = finding.status() == Note.Status.INVALID_CITATION;
    if (standing.isPresent() && (standing.get().state() == Standing.State.GONE) != invalid) {
      return Optional.of(
          invalid
              ? new Mark(Note.Status.ACTIVE, "")
              : new Mark(Note.Status.INVALID_CITATION, standing.get().describe()));
    }
    return finding.status() == Note.Status.ACTIVE && old.test(finding)
        ? Optional.of(new Mark(Note.Status.STALE, "past its age"))
        : Optional.empty();
  }

  private void apply(Pen pen, Shelf shelf, Map<Placed<Finding>, Mark> marks) {
    List<Placed<Finding>> marked = List.copyOf(marks.keySet());
    Rewrites.rewriteAll(
        pen,
        marked,
        one -> {
          Mark mark = requireNonNull(marks.get(one));
          return one.entry().bullet().withStatus(mark.status(), view.today(), mark.reason(), "");
        });
    List<ReviewFile.Proposal> proposals = new ArrayList<>();
    for (Placed<Finding> one : marked) {
      Mark mark = requireNonNull(marks.get(one));
      if (mark.status() == Note.Status.ACTIVE) {
        pen.edit(
            Shelf.REVIEW,
            file ->
                ReviewFile.read(file).stream()
                    .filter(item -> one.entry().key().equals(item.proposal().finding()))
                    .findFirst()
                    .map(item -> file.remove(item))
                    .orElse(file));
      } else {
        proposals.add(
            new ReviewFile.Proposal(
                mark.status() == Note.Status.STALE
                    ? ReviewFile.Section.STALE
                    : ReviewFile.Section.CONFLICTS,
                one.entry().text(),
                null,
                null,
                one.entry().key(),
                mark.reason(),
                null));
      }
    }
    ReviewQueue.enqueue(pen, shelf, proposals, view.today());
  }

  /** A finding without a date has no age. */
  private Predicate<Finding> pastItsAge(Shelf shelf) {
    Decay decay = view.policy(shelf).decay();
    Impact impact = new Impact(view);
    return finding ->
        finding
            .agesFrom()
            .filter(
                day ->
                    decay.isPastItsAge(
                        finding.bullet().tag(),
                        (double) (view.today().toEpochDay() - day.toEpochDay()),
                        impact.of(shelf.name(), finding.key(), finding.text()).isUseful()))
            .isPresent();
  }
}
