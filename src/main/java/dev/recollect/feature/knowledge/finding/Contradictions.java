package dev.recollect.feature.knowledge.finding;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.FindingLine;
import dev.recollect.feature.knowledge.rules.FindingClaim;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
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
public record Contradictions(StoreAccess access) {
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
    for (ProjectFolder projectFolder : access.projectFolders(project)) {
      List<LocatedEntry<Finding>> live = live(projectFolder);
      Set<String> named =
          live.stream()
              .flatMap(one -> one.entry().bullet().conflicts().stream())
              .collect(Collectors.toSet());
      for (LocatedEntry<Finding> one : live) {
        boolean marked = one.entry().status() == Note.Status.CONTRADICTED;
        List<LocatedEntry<Finding>> others =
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

  public Resolved resolve(EntryRef first, EntryRef second, Resolution resolution) {
    Findings findings = new Findings(access);
    ProjectFolder projectFolder = findings.find(first).projectFolder();
    return access.write(
        projectFolder,
        "resolve_contradiction",
        writer -> {
          LocatedEntry<Finding> a = findings.find(first);
          LocatedEntry<Finding> b = findings.find(second);
          if (!b.projectFolder().equals(projectFolder) || a.entry().key().equals(b.entry().key())) {
            throw new UsageException(
                "a contradiction is between two different findings of one project");
          }
          settle(writer, a, b, resolution, Resolution.KEEP_B);
          settle(writer, b, a, resolution, Resolution.KEEP_A);
          return new Resolved(
              FindingRow.of(findings.keyed(projectFolder, a.entry().key())),
              FindingRow.of(findings.keyed(projectFolder, b.entry().key())));
        });
  }

  /**
   * Marks the plain contradictions that came in by an editor or a pull, and says how many pairs
   * there are. With no writer, it only counts.
   */
  public int detect(@Nullable StoreWriter writer, ProjectFolder projectFolder) {
    List<Finding> open =
        live(projectFolder).stream()
            .map(LocatedEntry::entry)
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
            == FindingClaim.Relation.CONTRADICTION) {
          pairs++;
          if (writer != null) {
            mark(writer, projectFolder, denial.key(), other.key(), other.text());
            mark(writer, projectFolder, other.key(), denial.key(), denial.text());
          }
        }
      }
    }
    return pairs;
  }

  static FindingLine marked(
      FindingLine bullet, List<SavedFinding.Related> related, LocalDate today) {
    FindingLine next = bullet;
    for (SavedFinding.Related other : related) {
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

  void markOlder(
      StoreWriter writer,
      ProjectFolder projectFolder,
      List<SavedFinding.Related> related,
      String key,
      String text) {
    related.stream()
        .filter(other -> other.relation() == FindingClaim.Relation.CONTRADICTION)
        .forEach(other -> mark(writer, projectFolder, other.finding().stableId(), key, text));
  }

  /** Frees the findings that disagreed with one which has gone or changed. */
  void release(StoreWriter writer, LocatedEntry<Finding> gone) {
    Findings findings = new Findings(access);
    for (LocatedEntry<Finding> other : opponents(gone, live(gone.projectFolder()))) {
      FindingRewriter.rewrite(
          writer,
          findings.keyed(gone.projectFolder(), other.entry().key()),
          bullet -> freed(bullet, gone.entry(), ""));
    }
  }

  /**
   * Sets a finding that was superseded, and is said to hold after all, against what replaced it.
   */
  void opposeSuccessor(StoreWriter writer, LocatedEntry<Finding> revived) {
    List<Finding> others =
        new Findings(access)
            .in(revived.projectFolder()).stream()
                .map(LocatedEntry::entry)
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
          mark(writer, revived.projectFolder(), finding.key(), successor.key(), successor.text());
          mark(writer, revived.projectFolder(), successor.key(), finding.key(), finding.text());
          access
              .caller()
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
  void reconsider(StoreWriter writer, LocatedEntry<Finding> edited) {
    Findings findings = new Findings(access);
    Finding finding = edited.entry();
    if (finding.isHistory()) {
      return;
    }
    release(writer, edited);
    List<SavedFinding.Related> related =
        FindingDeduplicator.relatedTo(finding.bullet().claim(), live(edited.projectFolder()));
    FindingRewriter.rewrite(
        writer,
        findings.keyed(edited.projectFolder(), finding.key()),
        bullet -> marked(cleared(bullet.withConflicts(List.of()), ""), related, access.today()));
    markOlder(writer, edited.projectFolder(), related, finding.key(), finding.text());
  }

  private void settle(
      StoreWriter writer,
      LocatedEntry<Finding> one,
      LocatedEntry<Finding> other,
      Resolution resolution,
      Resolution losing) {
    Findings findings = new Findings(access);
    LocatedEntry<Finding> now = findings.keyed(one.projectFolder(), one.entry().key());
    String reason = RESOLVED + Choices.label(resolution);
    if (resolution == Resolution.RETRACT_BOTH) {
      findings.retire(
          writer,
          now,
          bullet ->
              bullet.withStatus(
                  Note.Status.RETRACTED,
                  access.today(),
                  "contradiction_retracted_both",
                  other.entry().text()));
    } else if (resolution == losing) {
      findings.supersede(writer, now, other.entry().text(), reason);
    } else {
      FindingRewriter.rewrite(
          writer,
          now,
          bullet -> {
            FindingLine free = freed(bullet, other.entry(), reason);
            return free.status() == Note.Status.CONTRADICTED
                ? free
                : free.withStatus(Note.Status.ACTIVE, access.today(), reason, "");
          });
    }
  }

  private void mark(
      StoreWriter writer,
      ProjectFolder projectFolder,
      String key,
      String otherKey,
      String otherText) {
    FindingRewriter.rewrite(
        writer,
        new Findings(access).keyed(projectFolder, key),
        bullet -> contradicted(bullet, otherKey, otherText, access.today()));
  }

  private static FindingLine contradicted(
      FindingLine bullet, String key, String text, LocalDate today) {
    return bullet
        .withStatus(Note.Status.CONTRADICTED, today, "conflicts_with", text)
        .withConflicts(plus(bullet.conflicts(), key))
        .marked(line -> line.withValue("phren:contradicts", FindingLine.linkTo(text)));
  }

  private FindingLine freed(FindingLine bullet, Finding from, String reason) {
    List<String> left = bullet.conflicts().stream().filter(key -> !key.equals(from.key())).toList();
    return left.isEmpty()
        ? cleared(bullet.withConflicts(left), reason)
        : bullet.withConflicts(left);
  }

  private FindingLine cleared(FindingLine bullet, String reason) {
    return bullet.status() != Note.Status.CONTRADICTED
        ? bullet
        : bullet
            .marked(line -> line.without("phren:contradicts").without("conflicts_with:"))
            .withStatus(Note.Status.ACTIVE, access.today(), reason, "");
  }

  private List<LocatedEntry<Finding>> live(ProjectFolder projectFolder) {
    return new Findings(access)
        .in(projectFolder).stream().filter(one -> !one.entry().isHistory()).toList();
  }

  private static List<LocatedEntry<Finding>> opponents(
      LocatedEntry<Finding> one, List<LocatedEntry<Finding>> live) {
    return live.stream()
        .filter(
            other ->
                !other.entry().key().equals(one.entry().key())
                    && (names(one.entry(), other.entry()) || names(other.entry(), one.entry())))
        .toList();
  }

  /** phren links by the start of the text, where we link by key. */
  private static boolean names(Finding one, Finding other) {
    FindingLine bullet = one.bullet();
    return bullet.conflicts().isEmpty()
        ? bullet.status() == Note.Status.CONTRADICTED
            && bullet.contradicts().stream().anyMatch(link -> isLinkTo(link, other))
        : bullet.conflicts().contains(other.key());
  }

  private static List<String> plus(List<String> keys, String key) {
    return Stream.concat(keys.stream(), Stream.of(key)).distinct().toList();
  }
}
