package dev.recollect.feature.provenance;

import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.TurnLink;
import dev.recollect.feature.provenance.CommitLink.Basis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the links between turns and commits, as one caller sees them. Starts no process. */
public final class CommitLinks {
  /** A rebase gives many commits one time; a revert may follow within its target's second. */
  static final Comparator<Commit> IN_ORDER =
      Comparator.comparing(Commit::time)
          .thenComparing(Commit::authorTime)
          .thenComparingInt(commit -> commit.subject().split("Revert \"|Reapply \"", -1).length);

  private static final int MOST_BY_FILES = 3;

  /** A turn behind a commit. {@code exact} says that the commit has all it wrote in those files. */
  public record Source(Stored turn, CommitLink link, boolean exact) {}

  private record LinkedCommit(Commit commit, long project, LinkDetail detail) {}

  private final Archive archive;
  private final Duration window;
  private final Supplier<List<WorktreeState>> findClones;
  private @Nullable List<WorktreeState> clones;

  /**
   * @param window how soon a commit must follow a turn to be linked by its files alone
   * @param clones the work trees whose branches decide what has shipped
   */
  public CommitLinks(Archive archive, Duration window, Supplier<List<WorktreeState>> clones) {
    this.archive = archive;
    this.window = window;
    this.findClones = clones;
  }

  public TurnOutcome of(Stored stored) {
    if (!(stored.item() instanceof Turn turn)
        || (turn.commitsMade().isEmpty() && turn.files().isEmpty())) {
      return TurnOutcome.UNKNOWN;
    }
    List<LinkedCommit> all = linkedTo(turn);
    List<LinkedCommit> holding = holding(turn, all);
    List<CommitLink> commits =
        holding.stream().map(linked -> linked.detail().to(linked.commit())).toList();
    if (holding.isEmpty()) {
      boolean couldBeCommitted =
          turn.files().stream().anyMatch(path -> !TurnChanges.isOutside(path))
              && clonesOf(stored.project()).findAny().isPresent();
      return couldBeCommitted
          ? new TurnOutcome(commits, Outcome.UNCOMMITTED, null)
          : TurnOutcome.UNKNOWN;
    }
    List<LinkedCommit> inEffect = new ArrayList<>();
    LinkedCommit undoer = null;
    for (LinkedCommit linked : all) {
      LinkDetail detail = linked.detail();
      if (detail.basis() == Basis.FILES || !isShipped(linked)) {
        continue;
      }
      if (!detail.undoes()) {
        inEffect.add(linked);
      } else if (inEffect.removeIf(
          held ->
              detail.target() == null
                  ? held.project() == linked.project()
                  : held.commit().id().equals(detail.target()))) {
        undoer = linked;
      }
    }
    return inEffect.isEmpty() && undoer != null
        ? new TurnOutcome(commits, Outcome.REVERTED, undoer.detail().to(undoer.commit()))
        : new TurnOutcome(
            commits, inEffect.isEmpty() ? unproven(turn, holding, all) : Outcome.SHIPPED, null);
  }

  /** The outcome of committed work whose lines were not seen to reach the main line. */
  private Outcome unproven(Turn turn, List<LinkedCommit> holding, List<LinkedCommit> all) {
    LinkedCommit first = holding.getFirst();
    if (first.detail().basis() == Basis.FILES) {
      // A partial clone has no better evidence to give.
      return isShipped(first) && clonesOf(first.project()).allMatch(WorktreeState::isPartial)
          ? Outcome.SHIPPED
          : Outcome.UNKNOWN;
    }
    boolean onBranch =
        holding.stream()
            .anyMatch(
                linked ->
                    clonesOf(linked.project())
                        .anyMatch(
                            clone -> archive.holds(clone.commits(), linked.commit().id().hash())));
    // A squash merge shows only in the lines, which a turn that merely committed does not have, and
    // any shipped commit to the same files may be one.
    return onBranch && !turn.files().isEmpty() && all.stream().noneMatch(this::isShipped)
        ? Outcome.UNMERGED
        : Outcome.UNKNOWN;
  }

  private boolean isShipped(LinkedCommit linked) {
    return isShipped(linked.project(), linked.commit().id());
  }

  boolean isShipped(long project, ItemId commit) {
    return clonesOf(project).anyMatch(clone -> UnmergedCommits.isShipped(archive, clone, commit));
  }

  /** The turns whose work a commit holds, oldest first. */
  public List<Source> behind(Commit commit) {
    List<Source> sources = new ArrayList<>();
    long project = archive.get(commit.id()).map(Stored::project).orElse(Project.NONE);
    for (TurnLink link : archive.links(commit.id())) {
      LinkDetail detail = LinkDetail.of(link);
      archive
          .get(link.turn())
          .filter(_ -> !detail.undoes())
          .map(turn -> turn.seenFrom(project))
          .filter(
              turn ->
                  detail.basis() != Basis.FILES || of(turn).commits().contains(detail.to(commit)))
          .ifPresent(turn -> sources.add(new Source(turn, detail.to(commit), detail.exact())));
    }
    sources.sort(Comparator.comparing(source -> source.turn().item().time()));
    return sources;
  }

  private List<LinkedCommit> linkedTo(Turn turn) {
    return archive.links(turn.id()).stream()
        .flatMap(
            link ->
                archive
                    .get(link.commit())
                    .map(
                        commit ->
                            new LinkedCommit(
                                (Commit) commit.item(), commit.project(), LinkDetail.of(link)))
                    .stream())
        .sorted(
            Comparator.comparing(LinkedCommit::commit, IN_ORDER)
                .thenComparing(linked -> linked.detail().undoes()))
        .toList();
  }

  /**
   * Files are the last resort. An edit is in the first commit of its file; later ones hold other
   * work.
   */
  private List<LinkedCommit> holding(Turn turn, List<LinkedCommit> all) {
    List<LinkedCommit> known =
        all.stream()
            .filter(linked -> !linked.detail().undoes() && linked.detail().basis() != Basis.FILES)
            .toList();
    if (!known.isEmpty()) {
      return known;
    }
    Set<String> uncommitted = new HashSet<>(turn.files());
    List<LinkedCommit> guessed = new ArrayList<>();
    for (LinkedCommit linked : all) {
      if (!linked.detail().undoes()
          && guessed.size() < MOST_BY_FILES
          && linked.commit().authorTime().isBefore(turn.endTime().plus(window))
          && uncommitted.removeAll(new HashSet<>(linked.commit().files()))) {
        guessed.add(linked);
      }
    }
    return guessed;
  }

  Stream<WorktreeState> clonesOf(long project) {
    if (clones == null) {
      clones = findClones.get();
    }
    return clones.stream().filter(clone -> clone.project() == project);
  }
}
