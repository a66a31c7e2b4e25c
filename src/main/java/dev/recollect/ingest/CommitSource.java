package dev.recollect.ingest;

import dev.recollect.archive.Archive;
import dev.recollect.archive.Holding;
import dev.recollect.git.History;
import dev.recollect.git.Repository;
import dev.recollect.git.Worktree;
import dev.recollect.model.Commit;
import dev.recollect.model.Hashes;
import dev.recollect.model.Json;
import dev.recollect.model.RecollectException;
import dev.recollect.project.Projects;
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
  private final Pass pass;
  private final Worktree tree;
  private final long holder;

  CommitSource(Archive archive, Projects projects, Pass pass, Worktree tree) {
    this.archive = archive;
    this.projects = projects;
    this.pass = pass;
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

  private static Optional<History> lastRead(Archive archive, Worktree tree) {
    return archive.holdings(historyHolderOf(tree.commonDir())).stream()
        .findFirst()
        .map(held -> Json.MAPPER.readValue(held.stamp(), History.class));
  }

  void read() {
    Repository repository = new Repository(tree);
    History now = repository.tips();
    long historyHolder = historyHolderOf(tree.commonDir());
    Optional<History> before = lastRead(archive, tree).filter(_ -> !pass.reread());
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
          pass.jobs()
              .advance("Reading commits", done.incrementAndGet(), difference.gained().size());
          pass.batch().put(project, commit);
          pass.batch().add(transaction -> transaction.hold(holder, holdingOf(commit.sha())));
        });
    if (pass.prune()) {
      difference.lost().forEach(holding -> pass.batch().release(holder, holding));
    }
    // With lost commits left in place, the next pass must compare against the holdings to find
    // them.
    History reached =
        pass.prune() || difference.lost().isEmpty() ? now : new History(now.tips(), "unpruned");
    pass.batch()
        .add(
            transaction ->
                transaction.hold(
                    historyHolder,
                    new Holding(
                        HISTORY, Json.MAPPER.writeValueAsString(reached), Holding.NOTHING)));
  }

  private record Difference(List<String> gained, List<Holding> lost) {}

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
    Set<Holding> lost = new HashSet<>(archive.holdings(holder));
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
      if (!lost.remove(holdingOf(sha)) || pass.reread()) {
        gained.add(sha);
      }
    }
    return new Difference(gained, List.copyOf(lost));
  }

  private static Holding holdingOf(String sha) {
    long hash = Commit.idOf(sha).hash();
    return new Holding(hash, "", hash);
  }
}
