package dev.recollect.feature.indexing;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Commit;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Json;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.SourceEntry;
import dev.recollect.component.git.HistoryDepth;
import dev.recollect.component.git.Repository;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.project.Projects;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** Reads the commits that a clone's branches have gained, and prunes those that they have lost. */
final class CommitSource {
  /** The name of the holding whose stamp is the history as last read. */
  private static final long HISTORY = 0;

  private final Archive archive;
  private final Projects projects;
  private final IndexRun indexRun;
  private final Worktree tree;
  private final long holder;

  CommitSource(Archive archive, Projects projects, IndexRun indexRun, Worktree tree) {
    this.archive = archive;
    this.projects = projects;
    this.indexRun = indexRun;
    this.tree = tree;
    this.holder = holderOf(tree.commonDir());
  }

  static long holderOf(Path commonDir) {
    return Hashes.of("commits", commonDir.toString());
  }

  /** Where a clone's history is noted, apart from its many commits so that it is cheap to read. */
  static long historyHolderOf(Path commonDir) {
    return Hashes.of("history", commonDir.toString());
  }

  static boolean isRead(Archive archive, Worktree tree) {
    return lastRead(archive, tree).equals(Optional.of(new Repository(tree).tips()));
  }

  private static Optional<HistoryDepth> lastRead(Archive archive, Worktree tree) {
    return archive.holdings(historyHolderOf(tree.commonDir())).stream()
        .findFirst()
        .map(held -> Json.MAPPER.readValue(held.stamp(), HistoryDepth.class));
  }

  void read() {
    Repository repository = new Repository(tree);
    HistoryDepth now = repository.tips();
    long historyHolder = historyHolderOf(tree.commonDir());
    Optional<HistoryDepth> before = lastRead(archive, tree).filter(_ -> !indexRun.reread());
    if (before.equals(Optional.of(now))) {
      return;
    }
    long project = projects.identify(tree).id();
    Difference difference =
        before
            .filter(old -> old.boundary().equals(now.boundary()))
            .flatMap(old -> between(repository, old.tips(), now.tips()))
            .orElseGet(() -> againstHoldings(repository, now.tips()));
    AtomicInteger done = new AtomicInteger();
    repository.readCommits(
        difference.gained(),
        commit -> {
          indexRun
              .jobs()
              .advance("Reading commits", done.incrementAndGet(), difference.gained().size());
          indexRun.batch().put(project, commit);
          indexRun.batch().add(transaction -> transaction.hold(holder, holdingOf(commit.sha())));
        });
    if (indexRun.prune()) {
      difference.lost().forEach(holding -> indexRun.batch().release(holder, holding));
    }
    // With lost commits left in place, the next pass must compare against the holdings to find
    // them.
    HistoryDepth reached =
        indexRun.prune() || difference.lost().isEmpty()
            ? now
            : new HistoryDepth(now.tips(), "unpruned");
    indexRun
        .batch()
        .add(
            transaction ->
                transaction.hold(
                    historyHolder,
                    new SourceEntry(
                        HISTORY, Json.MAPPER.writeValueAsString(reached), SourceEntry.NOTHING)));
  }

  private record Difference(List<String> gained, List<SourceEntry> lost) {}

  /** Empty when git has already collected an old tip. */
  private static Optional<Difference> between(
      Repository repository, List<String> oldTips, List<String> tips) {
    return repository
        .commitsBetween(oldTips, tips)
        .flatMap(
            lost ->
                repository
                    .commitsBetween(tips, oldTips)
                    .map(
                        gained ->
                            new Difference(
                                gained, lost.stream().map(CommitSource::holdingOf).toList())));
  }

  private Difference againstHoldings(Repository repository, List<String> tips) {
    Set<SourceEntry> lost = new HashSet<>(archive.holdings(holder));
    List<String> gained = new ArrayList<>();
    List<String> all =
        repository
            .commitsBetween(tips, List.of())
            .orElseThrow(
                () ->
                    new RecollectException(
                        "git cannot list the history of %s; try `git fsck` there"
                            .formatted(tree.root())));
    for (String sha : all) {
      if (!lost.remove(holdingOf(sha)) || indexRun.reread()) {
        gained.add(sha);
      }
    }
    return new Difference(gained, List.copyOf(lost));
  }

  private static SourceEntry holdingOf(String sha) {
    long hash = Commit.idOf(sha).hash();
    return new SourceEntry(hash, "", hash);
  }
}
