package dev.recollect.knowledge.finding;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.recollect.knowledge.format.Bullet;
import dev.recollect.knowledge.format.Finding;
import dev.recollect.knowledge.rules.Claim;
import dev.recollect.knowledge.store.Pen;
import dev.recollect.knowledge.store.Placed;
import dev.recollect.knowledge.store.Ref;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Choices;
import dev.recollect.model.Note;
import dev.recollect.model.Texts;
import dev.recollect.model.UsageException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Findings that disagree. A plain contradiction gives both the status {@code contradicted}. A
 * likely correction or a possible conflict changes no status, and is only listed until someone
 * resolves it.
 */
public record Contradictions(View view) {
  private static final String RESOLVED = "contradiction_resolved_";

  public enum Resolution {
    KEEP_A,
    KEEP_B,
    KEEP_BOTH,
    RETRACT_BOTH
  }

  /** A finding, with those that it disagrees with as far as they are known. */
  public record Conflict(@JsonUnwrapped FindingRow finding, List<FindingRow> conflictsWith) {}

  public record Resolved(FindingRow a, FindingRow b) {}

  /** For no project, those of all in view. */
  public List<Conflict> list(@Nullable String project) {
    List<Conflict> conflicts = new ArrayList<>();
    for (Shelf shelf : view.shelves(project)) {
      List<Placed<Finding>> live = live(shelf);
      Set<String> named =
          live.stream()
              .flatMap(one -> one.entry().bullet().conflicts().stream())
              .collect(Collectors.toSet());
      for (Placed<Finding> one : live) {
        boolean marked = one.entry().status() == Note.Status.CONTRADICTED;
        List<Placed<Finding>> others =
            marked
                    || named.contains(one.entry().key())
                    || !one.entry().bullet().conflicts().isEmpty()
                ? opponents(one, live)
                : List.of();
        if (marked || !others.isEmpty()) {
          conflicts.add(
              new Conflict(FindingRow.of(one), others.stream().map(FindingRow::of).toList()));
        }
      }
    }
    return conflicts;
  }

  public Resolved resolve(Ref first, Ref second, Resolution resolution) {
    Findings findings = new Findings(view);
    Shelf shelf = findings.find(first).shelf();
    return view.write(
        shelf,
        "resolve_contradiction",
        pen -> {
          Placed<Finding> a = findings.find(first);
          Placed<Finding> b = findings.find(second);
          if (!b.shelf().equals(shelf) || a.entry().key().equals(b.entry().key())) {
            throw new UsageException(
                "a contradiction is between two different findings of one project");
          }
          settle(pen, a, b, resolution, Resolution.KEEP_B);
          settle(pen, b, a, resolution, Resolution.KEEP_A);
          return new Resolved(
              FindingRow.of(findings.keyed(shelf, a.entry().key())),
              FindingRow.of(findings.keyed(shelf, b.entry().key())));
        });
  }

  /**
   * Marks the plain contradictions that came in by an editor or a pull, and says how many pairs
   * there are. With no pen, it only counts.
   */
  public int detect(@Nullable Pen pen, Shelf shelf) {
    List<Finding> open =
        live(shelf).stream()
            .map(Placed::entry)
            .filter(
                one ->
                    one.status() == Note.Status.ACTIVE
                        && one.bullet()
                            .marks()
                            .value("phren:status_reason")
                            .filter(reason -> reason.startsWith(RESOLVED))
                            .isEmpty())
            .toList();
    Map<Boolean, List<Finding>> sides =
        open.stream().collect(Collectors.partitioningBy(one -> one.bullet().claim().denies()));
    int pairs = 0;
    for (Finding denial : requireNonNull(sides.get(true))) {
      for (Finding other : requireNonNull(sides.get(false))) {
        if (denial.bullet().claim().relationTo(other.bullet().claim())
            == Claim.Relation.CONTRADICTION) {
          pairs++;
          if (pen != null) {
            mark(pen, shelf, denial.key(), other.key(), other.text());
            mark(pen, shelf, other.key(), denial.key(), denial.text());
          }
        }
      }
    }
    return pairs;
  }

  static Bullet marked(Bullet bullet, List<Saved.Related> related, LocalDate today) {
    Bullet next = bullet;
    for (Saved.Related other : related) {
      FindingRow row = other.finding();
      next =
          switch (other.relation()) {
            case CONTRADICTION -> contradicted(next, row.stableId(), row.text(), today);
            case CORRECTION, POSSIBLE_CONFLICT ->
                next.withConflicts(plus(next.conflicts(), row.stableId()));
            case REPEAT, SIMILAR, UNRELATED -> next;
          };
    }
    return next;
  }

  void markOlder(Pen pen, Shelf shelf, List<Saved.Related> related, String key, String text) {
    related.stream()
        .filter(other -> other.relation() == Claim.Relation.CONTRADICTION)
        .forEach(other -> mark(pen, shelf, other.finding().stableId(), key, text));
  }

  /** Frees the findings that disagreed with one which has gone or changed. */
  void release(Pen pen, Placed<Finding> gone) {
    Findings findings = new Findings(view);
    for (Placed<Finding> other : opponents(gone, live(gone.shelf()))) {
      Rewrites.rewrite(
          pen,
          findings.keyed(gone.shelf(), other.entry().key()),
          bullet -> freed(bullet, gone.entry(), ""));
    }
  }

  /**
   * Sets a finding that was superseded, and is said to hold after all, against what replaced it.
   */
  void opposeSuccessor(Pen pen, Placed<Finding> revived) {
    List<Finding> others =
        new Findings(view)
            .in(revived.shelf()).stream()
                .map(Placed::entry)
                .filter(one -> !one.key().equals(revived.entry().key()))
                .collect(Collectors.toCollection(ArrayList::new));
    Optional<Finding> next = successorOf(revived.entry(), others);
    while (next.isPresent() && next.get().isHistory()) {
      others.remove(next.get());
      next = successorOf(next.get(), others);
    }
    next.ifPresent(
        successor -> {
          Finding finding = revived.entry();
          mark(pen, revived.shelf(), finding.key(), successor.key(), successor.text());
          mark(pen, revived.shelf(), successor.key(), finding.key(), finding.text());
          view.caller()
              .feedback()
              .notice(
                  "it now contradicts the finding that superseded it; settle the two in review");
        });
  }

  /** Either may hold the link, and either may have been reworded since. */
  private static Optional<Finding> successorOf(Finding old, List<Finding> others) {
    return old.status() != Note.Status.SUPERSEDED
        ? Optional.empty()
        : others.stream()
            .filter(
                one ->
                    old.bullet().supersededBy().filter(link -> isLinkTo(link, one)).isPresent()
                        || one.bullet()
                            .marks()
                            .value("phren:supersedes")
                            .filter(link -> isLinkTo(link, old))
                            .isPresent())
            .min(Comparator.comparing(Finding::isHistory));
  }

  private static boolean isLinkTo(String link, Finding finding) {
    return !link.isEmpty() && Texts.oneLine(finding.text()).replace('"', '\'').contains(link);
  }

  /** Judges an edited finding anew. */
  void reconsider(Pen pen, Placed<Finding> edited) {
    Findings findings = new Findings(view);
    Finding finding = edited.entry();
    if (finding.isHistory()) {
      return;
    }
    release(pen, edited);
    List<Saved.Related> related =
        Admission.relatedTo(finding.bullet().claim(), live(edited.shelf()));
    Rewrites.rewrite(
        pen,
        findings.keyed(edited.shelf(), finding.key()),
        bullet -> marked(cleared(bullet.withConflicts(List.of()), ""), related, view.today()));
    markOlder(pen, edited.shelf(), related, finding.key(), finding.text());
  }

  private void settle(
      Pen pen,
      Placed<Finding> one,
      Placed<Finding> other,
      Resolution resolution,
      Resolution losing) {
    Findings findings = new Findings(view);
    Placed<Finding> now = findings.keyed(one.shelf(), one.entry().key());
    String reason = RESOLVED + Choices.label(resolution);
    if (resolution == Resolution.RETRACT_BOTH) {
      findings.retire(
          pen,
          now,
          bullet ->
              bullet.withStatus(
                  Note.Status.RETRACTED,
                  view.today(),
                  "contradiction_retracted_both",
                  other.entry().text()));
    } else if (resolution == losing) {
      findings.supersede(pen, now, other.entry().text(), reason);
    } else {
      Rewrites.rewrite(
          pen,
          now,
          bullet -> {
            Bullet free = freed(bullet, other.entry(), reason);
            return free.status() == Note.Status.CONTRADICTED
                ? free
                : free.withStatus(Note.Status.ACTIVE, view.today(), reason, "");
          });
    }
  }

  private void mark(Pen pen, Shelf shelf, String key, String otherKey, String otherText) {
    Rewrites.rewrite(
        pen,
        new Findings(view).keyed(shelf, key),
        bullet -> contradicted(bullet, otherKey, otherText, view.today()));
  }

  private static Bullet contradicted(Bullet bullet, String key, String text, LocalDate today) {
    return bullet
        .withStatus(Note.Status.CONTRADICTED, today, "conflicts_with", text)
        .withConflicts(plus(bullet.conflicts(), key))
        .marked(line -> line.withValue("phren:contradicts", Bullet.linkTo(text)));
  }

  private Bullet freed(Bullet bullet, Finding from, String reason) {
    List<String> left = bullet.conflicts().stream().filter(key -> !key.equals(from.key())).toList();
    return left.isEmpty()
        ? cleared(bullet.withConflicts(left), reason)
        : bullet.withConflicts(left);
  }

  private Bullet cleared(Bullet bullet, String reason) {
    return bullet.status() != Note.Status.CONTRADICTED
        ? bullet
        : bullet
            .marked(line -> line.without("phren:contradicts").without("conflicts_with:"))
            .withStatus(Note.Status.ACTIVE, view.today(), reason, "");
  }

  private List<Placed<Finding>> live(Shelf shelf) {
    return new Findings(view).in(shelf).stream().filter(one -> !one.entry().isHistory()).toList();
  }

  private static List<Placed<Finding>> opponents(Placed<Finding> one, List<Placed<Finding>> live) {
    return live.stream()
        .filter(
            other ->
                !other.entry().key().equals(one.entry().key())
                    && (names(one.entry(), other.entry()) || names(other.entry(), one.entry())))
        .toList();
  }

  /** phren links by the start of the text, where we link by key. */
  private static boolean names(Finding one, Finding other) {
    Bullet bullet = one.bullet();
    return bullet.conflicts().isEmpty()
        ? bullet.status() == Note.Status.CONTRADICTED
            && bullet.contradicts().stream().anyMatch(link -> isLinkTo(link, other))
        : bullet.conflicts().contains(other.key());
  }

  private static List<String> plus(List<String> keys, String key) {
    return Stream.concat(keys.stream(), Stream.of(key)).distinct().toList();
  }
}
