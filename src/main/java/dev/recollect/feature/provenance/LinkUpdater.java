package dev.recollect.feature.provenance;

import dev.recollect.base.concurrent.Background;
import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.archive.StateKey;
import dev.recollect.component.archive.Transaction;
import dev.recollect.component.archive.TurnLink;
import dev.recollect.component.git.Mainline;
import dev.recollect.component.git.Patches;
import dev.recollect.component.git.Worktree;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Brings traces, links and the main line up to the archive's last change. Used by the job thread
 * alone.
 */
public final class LinkUpdater {
  /**
   * Raise this with any change to what is traced or linked: everything is then worked out again.
   */
  static final int VERSION = 5;

  private static final StateKey<Progress> PROGRESS = new StateKey<>("provenance", Progress.class);
  private static final int ITEMS_PER_READ = 200;
  private static final int TURNS_PER_WRITE = 10_000;
  private static final int COMMITS_PER_PROCESS = 200;

  /**
   * Of the commits that hold no turn's work, only so many of the newest are read for what they
   * removed.
   */
  private static final int COMMITS_READ_FOR_REMOVALS = 5_000;

  record Progress(int version, long change) {}

  /** Told how far a stage is. It stops the work by throwing. */
  @FunctionalInterface
  public interface Meter {
    void advance(String stage, long done, long total);
  }

  /**
   * What must be linked again in a project: these commits, and all since its earliest changed turn.
   */
  private static final class Due {
    final Map<ItemId, Instant> commits = new HashMap<>();
    Instant since = LinkKeys.END_OF_TIME;
  }

  private final Archive archive;
  private final Background background;
  private final Map<WorktreeState, String> stamps = new HashMap<>();

  public LinkUpdater(Archive archive, Background background) {
    this.background = background;
    this.archive = archive;
  }

  /** Costs a few file look-ups when nothing has changed. */
  public void follow(List<WorktreeState> clones, boolean afresh, Meter meter) {
    long from =
        archive
            .state(PROGRESS)
            .filter(progress -> !afresh && progress.version() == VERSION)
            .map(Progress::change)
            .orElse(0L);
    long last = archive.lastChange();
    Map<Long, Due> due = trace(from, last, meter);
    stamps.keySet().retainAll(clones);
    for (WorktreeState clone : clones) {
      Due work = due.get(clone.project());
      clone
          .worktree()
          .ifPresent(tree -> land(clone, tree, afresh, work != null && !work.commits.isEmpty()));
    }
    due.forEach((project, work) -> link(project, work, clones, meter));
    if (from != last) {
      archive.write(transaction -> transaction.setState(PROGRESS, new Progress(VERSION, last)));
    }
  }

  private Map<Long, Due> trace(long from, long last, Meter meter) {
    Map<Long, Due> due = new HashMap<>();
    List<Consumer<Transaction>> writes = new ArrayList<>();
    FixMiner miner = new FixMiner(archive);
    for (long at = from; at < last; ) {
      meter.advance("Tracing work", at - from, last - from);
      Archive.Changes changes = archive.changesAfter(at, ITEMS_PER_READ);
      for (Stored stored : changes.written()) {
        if (stored.item() instanceof Commit) {
          addCommit(stored, due);
        } else if (stored.item() instanceof Turn turn) {
          Set<Long> traces = new HashSet<>();
          for (long project : stored.projects()) {
            traces.addAll(LinkKeys.ofWork(TurnChanges.of(stored, project)));
            addTurn(project, turn, due);
          }
          miner
              .completedBy(turn)
              .forEach(fix -> Collections.addAll(traces, LinkKeys.ANY_FIX, fix.fingerprint()));
          new FailingCommands(archive, stored.project()).tracesOf(turn).forEach(traces::add);
          if (!StatedRules.in(turn).isEmpty()) {
            traces.add(LinkKeys.ANY_RULE);
          }
          if (!traces.isEmpty()) {
            ItemId id = turn.id();
            Instant time = turn.time();
            writes.add(transaction -> transaction.setTraces(id, time, traces));
          }
        }
      }
      at = changes.upTo();
      if (writes.size() >= TURNS_PER_WRITE || at >= last) {
        write(writes);
      }
    }
    return due;
  }

  private static void addCommit(Stored commit, Map<Long, Due> due) {
    due.computeIfAbsent(commit.project(), _ -> new Due())
        .commits
        .put(commit.id(), commit.item().time());
  }

  private void addTurn(long project, Turn turn, Map<Long, Due> due) {
    Due work = due.computeIfAbsent(project, _ -> new Due());
    work.since = turn.time().isBefore(work.since) ? turn.time() : work.since;
    // Its commands may have committed in another repository.
    turn.commitsMade().stream()
        .flatMap(made -> LinkKeys.hashOf(made).stream())
        .flatMap(hash -> archive.idsStartingWith(SourceType.COMMIT, hash, 2).stream())
        .flatMap(id -> archive.get(id).stream())
        .forEach(commit -> addCommit(commit, due));
  }

  private void land(WorktreeState clone, Worktree tree, boolean afresh, boolean hasNewCommits) {
    String stamp = Mainline.stamp(tree);
    if (afresh || hasNewCommits || !stamp.equals(stamps.get(clone))) {
      try {
        new UnmergedCommits(archive).update(clone, tree, afresh);
        stamps.put(clone, stamp);
      } catch (RecollectException unreadable) {
        // Its outcomes stay as they were.
        background.failed(BackgroundJob.LINKING, unreadable);
      }
    }
  }

  private void link(long project, Due due, List<WorktreeState> clones, Meter meter) {
    if (due.since.isBefore(LinkKeys.END_OF_TIME)) {
      archive.scan(
          ItemSelection.ALL
              .ofType(SourceType.COMMIT)
              .inProject(project)
              .between(due.since.minusSeconds(60), null),
          stored -> due.commits.put(stored.id(), stored.item().time()));
    }
    List<ItemId> ids =
        due.commits.entrySet().stream()
            .sorted(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .toList();
    if (ids.isEmpty()) {
      return;
    }
    Instant firstTalk =
        archive.conversations(ItemSelection.ALL.inProject(project), Integer.MAX_VALUE).stream()
            .map(Archive.Conversation::start)
            .min(Comparator.naturalOrder())
            .orElse(LinkKeys.END_OF_TIME);
    Instant oldest =
        due.commits.getOrDefault(
            ids.get(Math.max(0, ids.size() - COMMITS_READ_FOR_REMOVALS)), Instant.EPOCH);
    Linker linker = new Linker(archive, project);
    Predicate<Commit> mayOutdate =
        commit -> !commit.time().isBefore(firstTalk) && !commit.time().isBefore(oldest);
    for (int from = 0; from < ids.size(); from += COMMITS_PER_PROCESS) {
      meter.advance("Linking commits", from, ids.size());
      List<Commit> commits =
          ids.subList(from, Math.min(ids.size(), from + COMMITS_PER_PROCESS)).stream()
              .flatMap(id -> archive.get(id).stream())
              .map(stored -> (Commit) stored.item())
              .sorted(CommitLinks.IN_ORDER)
              .toList();
      Map<String, Patches.Patch> patches =
          patchesOf(
              commits.stream()
                  .filter(mayOutdate.or(linker::needsPatch).or(Linker::namesRevertedCommit))
                  .toList(),
              clones);
      List<Consumer<Transaction>> writes = new ArrayList<>();
      for (Commit commit : commits) {
        Patches.Patch patch = patches.get(commit.sha());
        List<TurnLink> links = linker.link(commit, patch);
        Set<Long> traces = patch == null ? Set.of() : tracesOf(project, commit, patch, links);
        if (!traces.isEmpty()) {
          writes.add(transaction -> transaction.setTraces(commit.id(), commit.time(), traces));
        }
        if (!Set.copyOf(links).equals(Set.copyOf(archive.links(commit.id())))) {
          writes.add(transaction -> transaction.setLinks(commit.id(), links));
        }
      }
      write(writes);
    }
  }

  private Set<Long> tracesOf(
      long project, Commit commit, Patches.Patch patch, List<TurnLink> links) {
    Set<Long> traces = new HashSet<>();
    patch.dropped().forEach(name -> traces.add(LinkKeys.ofRemoval(project, name)));
    if (Linker.namesRevertedCommit(commit)
        || (RevertedChanges.admitsUndoing(commit)
            && links.stream().anyMatch(link -> LinkDetail.of(link).undoes()))) {
      traces.addAll(new RevertedChanges(archive, project).tracesOf(patch));
    }
    return traces;
  }

  private Map<String, Patches.Patch> patchesOf(List<Commit> commits, List<WorktreeState> clones) {
    Map<String, Patches.Patch> patches = new HashMap<>();
    for (WorktreeState clone : clones) {
      List<String> shas =
          commits.stream()
              .filter(
                  commit ->
                      !patches.containsKey(commit.sha())
                          && archive.holds(clone.commits(), commit.id().hash()))
              .map(Commit::sha)
              .toList();
      try {
        clone
            .worktree()
            .ifPresent(
                tree ->
                    new Patches(tree).of(shas).forEach(patch -> patches.put(patch.sha(), patch)));
      } catch (RecollectException unreadable) {
        // The commits are linked without their lines.
        background.failed(BackgroundJob.LINKING, unreadable);
      }
    }
    return patches;
  }

  private void write(List<Consumer<Transaction>> writes) {
    if (!writes.isEmpty()) {
      archive.write(transaction -> writes.forEach(write -> write.accept(transaction)));
      writes.clear();
    }
  }
}
