package dev.recollect.feature.knowledge.review;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.recollect.base.model.Note;
import dev.recollect.feature.knowledge.anchor.AnchorStatus;
import dev.recollect.feature.knowledge.anchor.Anchors;
import dev.recollect.feature.knowledge.finding.Contradictions;
import dev.recollect.feature.knowledge.finding.FindingRewriter;
import dev.recollect.feature.knowledge.finding.FindingRow;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.ReviewFile;
import dev.recollect.feature.knowledge.impact.Impact;
import dev.recollect.feature.knowledge.rules.TrustDecay;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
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
public record StaleFindings(StoreAccess access) {
  private static final String LAST_RUN = "last-maintenance.json";
  private static final Duration INTERVAL = Duration.ofDays(1);

  /** A finding that is past its age, or whose code has changed or gone. */
  public record StaleFinding(
      FindingRow finding,
      String reason,
      @JsonProperty("standing") @Nullable AnchorStatus anchorStatus) {}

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
  public List<StaleFinding> doubts(@Nullable String project) {
    Anchors anchors = new Anchors(access);
    List<StaleFinding> doubts = new ArrayList<>();
    for (ProjectFolder projectFolder : access.projectFolders(project)) {
      Predicate<Finding> old = pastItsAge(projectFolder);
      for (LocatedEntry<Finding> one : new Findings(access).in(projectFolder)) {
        Finding finding = one.entry();
        AnchorStatus now =
            finding.isHistory()
                ? null
                : anchors.statusOf(projectFolder, finding.cite()).orElse(null);
        if (now != null && now.state() != AnchorStatus.State.CURRENT) {
          doubts.add(new StaleFinding(FindingRow.of(one, now), now.describe(), now));
        } else if (!finding.isHistory()
            && (finding.status() == Note.Status.STALE || old.test(finding))) {
          doubts.add(new StaleFinding(FindingRow.of(one), "past its age", null));
        }
      }
    }
    return doubts;
  }

  /** For no project, all in view that are not read-only. */
  public List<Report> run(@Nullable String project, boolean dryRun) {
    return access.writableProjectFolders(project).stream()
        .map(projectFolder -> maintain(projectFolder, dryRun))
        .toList();
  }

  /** Runs at most once a day, and only where the caller may write. */
  public List<Report> runIfDue() {
    String last = access.local().data(LAST_RUN).path("at").asString("");
    if (!access.storage().writable()
        || access.projectFolders().isEmpty()
        || last.compareTo(access.now().minus(INTERVAL).toString()) > 0) {
      return List.of();
    }
    access.local().put(LAST_RUN, Map.of("at", access.now()));
    return access.writableProjectFolders(null).stream()
        .filter(access::mayWrite)
        .map(projectFolder -> maintain(projectFolder, false))
        .toList();
  }

  private Report maintain(ProjectFolder projectFolder, boolean dryRun) {
    int archived = archive(projectFolder, dryRun);
    Anchors anchors = new Anchors(access);
    Predicate<Finding> old = pastItsAge(projectFolder);
    Map<LocatedEntry<Finding>, Mark> marks = new LinkedHashMap<>();
    for (LocatedEntry<Finding> one : new Findings(access).in(projectFolder)) {
      Finding finding = one.entry();
      if (!finding.isHistory()) {
        markFor(finding, anchors.statusOf(projectFolder, finding.cite()), old)
            .ifPresent(mark -> marks.put(one, mark));
      }
    }
    Contradictions contradictions = new Contradictions(access);
    int pairs =
        dryRun
            ? contradictions.detect(null, projectFolder)
            : access.write(
                projectFolder,
                "maintain",
                writer -> {
                  apply(writer, projectFolder, marks);
                  return contradictions.detect(writer, projectFolder);
                });
    ToIntFunction<Note.Status> count =
        status -> (int) marks.values().stream().filter(mark -> mark.status() == status).count();
    return new Report(
        projectFolder.name(),
        count.applyAsInt(Note.Status.STALE),
        count.applyAsInt(Note.Status.INVALID_CITATION),
        count.applyAsInt(Note.Status.ACTIVE),
        pairs,
        archived);
  }

  /** Moves what is past {@code retentionDays}, and was marked stale or retired before this run. */
  private int archive(ProjectFolder projectFolder, boolean dryRun) {
    LocalDate oldest = access.today().minusDays(access.policy(projectFolder).retentionDays());
    Topics topics = new Topics(access, projectFolder);
    Supplier<List<LocatedEntry<Finding>>> due =
        () ->
            topics
                .movable()
                .filter(one -> one.entry().isHistory() || one.entry().status() == Note.Status.STALE)
                .filter(one -> one.entry().agesFrom().filter(oldest::isAfter).isPresent())
                .toList();
    return dryRun
        ? due.get().size()
        : access.write(
            projectFolder,
            "maintain",
            writer -> {
              List<LocatedEntry<Finding>> old = due.get();
              topics.move(writer, old);
              return old.size();
            });
  }

  private record Mark(Note.Status status, String reason) {}

  private static Optional<Mark> markFor(
      Finding finding, Optional<AnchorStatus> anchorStatus, Predicate<Finding> old) {
    boolean invalid = finding.status() == Note.Status.INVALID_CITATION;
    if (anchorStatus.isPresent()
        && (anchorStatus.get().state() == AnchorStatus.State.GONE) != invalid) {
      return Optional.of(
          invalid
              ? new Mark(Note.Status.ACTIVE, "")
              : new Mark(Note.Status.INVALID_CITATION, anchorStatus.get().describe()));
    }
    return finding.status() == Note.Status.ACTIVE && old.test(finding)
        ? Optional.of(new Mark(Note.Status.STALE, "past its age"))
        : Optional.empty();
  }

  private void apply(
      StoreWriter writer, ProjectFolder projectFolder, Map<LocatedEntry<Finding>, Mark> marks) {
    List<LocatedEntry<Finding>> marked = List.copyOf(marks.keySet());
    FindingRewriter.rewriteAll(
        writer,
        marked,
        one -> {
          Mark mark = requireNonNull(marks.get(one));
          return one.entry().bullet().withStatus(mark.status(), access.today(), mark.reason(), "");
        });
    List<ReviewFile.Proposal> proposals = new ArrayList<>();
    for (LocatedEntry<Finding> one : marked) {
      Mark mark = requireNonNull(marks.get(one));
      if (mark.status() == Note.Status.ACTIVE) {
        writer.edit(
            ProjectFolder.REVIEW,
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
    ReviewQueue.enqueue(writer, projectFolder, proposals, access.today());
  }

  /** A finding without a date has no age. */
  private Predicate<Finding> pastItsAge(ProjectFolder projectFolder) {
    TrustDecay decay = access.policy(projectFolder).decay();
    Impact impact = new Impact(access);
    return finding ->
        finding
            .agesFrom()
            .filter(
                day ->
                    decay.isPastItsAge(
                        finding.bullet().tag(),
                        (double) (access.today().toEpochDay() - day.toEpochDay()),
                        impact.of(projectFolder.name(), finding.key(), finding.text()).isUseful()))
            .isPresent();
  }
}
