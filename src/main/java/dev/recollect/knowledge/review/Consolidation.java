package dev.recollect.knowledge.review;

import static java.util.Objects.requireNonNull;

import dev.recollect.knowledge.finding.Findings;
import dev.recollect.knowledge.finding.Rewrites;
import dev.recollect.knowledge.format.Finding;
import dev.recollect.knowledge.format.FindingsFile;
import dev.recollect.knowledge.format.Keys;
import dev.recollect.knowledge.format.Markdown;
import dev.recollect.knowledge.store.Placed;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Note;
import dev.recollect.model.UsageException;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Shortens {@code FINDINGS.md} when asked to, and loses nothing: repeats become history, and old
 * findings move to topic files.
 */
public record Consolidation(View view) {
  private static final Pattern MARK = Pattern.compile("<!-- consolidated: .*-->\\s*");

  public record Report(String project, int repeats, int moved) {}

  /** phren's rule: at 25 findings since the last time, or at 10 after 60 days. */
  public record Advice(
      String project,
      int entriesSince,
      @Nullable LocalDate lastConsolidated,
      boolean recommended) {}

  public Advice advice(Shelf shelf) {
    Markdown file = shelf.read(Shelf.FINDINGS);
    LocalDate last = Keys.dateIn(file.line(file.find(0, MARK.asMatchPredicate()))).orElse(null);
    int since =
        (int)
            FindingsFile.read(file).stream()
                .filter(
                    one ->
                        !one.archived()
                            && (last == null || (one.date() != null && one.date().isAfter(last))))
                .count();
    return new Advice(
        shelf.name(),
        since,
        last,
        since >= 25 || (since >= 10 && last != null && last.plusDays(60).isBefore(view.today())));
  }

  /**
   * With {@code keep}, all but that many of the newest findings move to {@code reference/topics}.
   */
  public List<Report> run(@Nullable String project, @Nullable Integer keep, boolean dryRun) {
    if (keep != null && keep < 0) {
      throw new UsageException("keep must be 0 or more, not " + keep);
    }
    return view.writableShelves(project).stream()
        .map(
            shelf ->
                dryRun
                    ? new Report(shelf.name(), repeats(shelf).size(), surplus(shelf, keep).size())
                    : consolidate(shelf, keep))
        .toList();
  }

  private Report consolidate(Shelf shelf, @Nullable Integer keep) {
    Report report =
        view.write(
            shelf,
            "consolidate",
            pen -> {
              List<Placed<Finding>> repeats = repeats(shelf);
              Rewrites.rewriteAll(
                  pen,
                  repeats,
                  one ->
                      one.entry()
                          .bullet()
                          .withStatus(
                              Note.Status.SUPERSEDED,
                              view.today(),
                              "repeat_consolidated",
                              one.entry().text()));
              List<Placed<Finding>> surplus = surplus(shelf, keep);
              new Topics(view, shelf).move(pen, surplus);
              pen.edit(Shelf.FINDINGS, file -> file.size() == 0 ? file : stamped(file));
              return new Report(shelf.name(), repeats.size(), surplus.size());
            });
    view.announce("post-consolidate", shelf.name(), Map.of());
    return report;
  }

  /** Of those that say the same, one with a citation stays, else the newest. */
  private List<Placed<Finding>> repeats(Shelf shelf) {
    Set<String> seen = new HashSet<>();
    return new Findings(view)
        .in(shelf).stream()
            .filter(one -> !one.entry().isHistory())
            .sorted(
                Comparator.comparing(
                    one -> one.entry().cite() == null || !one.entry().cite().citesCode()))
            .filter(
                one ->
                    !seen.add(
                        one.entry().bullet().scope()
                            + " "
                            + one.entry().bullet().claim().wording()))
            .toList();
  }

  private List<Placed<Finding>> surplus(Shelf shelf, @Nullable Integer keep) {
    return keep == null
        ? List.of()
        : new Topics(view, shelf)
            .movable()
            .sorted(
                Comparator.comparing((Placed<Finding> one) -> one.entry().isHistory())
                    .thenComparing(
                        one -> requireNonNull(one.entry().date()), Comparator.reverseOrder()))
            .skip(keep)
            .sorted(Comparator.comparingInt(one -> one.entry().start()))
            .toList();
  }

  private Markdown stamped(Markdown file) {
    List<String> mark = List.of("<!-- consolidated: " + view.today() + " -->");
    int at = file.find(0, MARK.asMatchPredicate());
    return at < file.size()
        ? file.splice(at, at + 1, mark)
        : file.insertApart(file.line(0).startsWith("# ") ? 1 : 0, mark);
  }
}
