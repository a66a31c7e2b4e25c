package dev.recollect.feature.provenance;

import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.util.Json;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.SourceEntry;
import dev.recollect.component.git.Mainline;
import dev.recollect.component.git.Repository;
import dev.recollect.component.git.Worktree;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps, for each work tree, the commits that neither its HEAD nor the default branch has. Only the
 * commits between the old tips and the new are walked.
 */
final class UnmergedCommits {
  record Reach(List<String> shipped, List<String> all) {}

  private record Move(List<String> left, List<String> landed) {}

  private final Archive archive;

  UnmergedCommits(Archive archive) {
    this.archive = archive;
  }

  static boolean isShipped(Archive archive, WorktreeState clone, ItemId commit) {
    return archive.holds(clone.commits(), commit.hash())
        && !archive.holds(clone.unshipped(), commit.hash());
  }

  void update(WorktreeState clone, Worktree tree, boolean afresh) {
    Repository repository = new Repository(tree);
    Reach now = new Reach(Mainline.tips(tree), repository.tips().tips());
    Optional<Reach> before =
        archive.holdings(clone.reach()).stream()
            .filter(_ -> !afresh)
            .findFirst()
            .map(held -> Json.MAPPER.readValue(held.stamp(), Reach.class));
    if (before.equals(Optional.of(now))) {
      return;
    }
    Optional<Move> move = before.flatMap(old -> between(repository, old, now));
    List<String> left =
        move.map(Move::left)
            .or(() -> repository.commitsBetween(now.all(), now.shipped()))
            .orElse(List.of());
    List<Long> landed =
        move.map(found -> found.landed().stream().map(UnmergedCommits::nameOf).toList())
            .orElseGet(
                () -> archive.holdings(clone.unshipped()).stream().map(SourceEntry::name).toList());
    archive.write(
        transaction -> {
          landed.forEach(name -> transaction.release(clone.unshipped(), name));
          left.forEach(
              sha ->
                  transaction.hold(
                      clone.unshipped(), new SourceEntry(nameOf(sha), "", SourceEntry.NOTHING)));
          transaction.hold(
              clone.reach(),
              new SourceEntry(0, Json.MAPPER.writeValueAsString(now), SourceEntry.NOTHING));
        });
  }

  /** Empty when git has already collected an old tip. */
  private static Optional<Move> between(Repository repository, Reach old, Reach now) {
    Optional<List<String>> gained =
        repository.commitsBetween(
            without(now.all(), now.shipped()),
            Stream.concat(old.all().stream(), now.shipped().stream()).toList());
    Optional<List<String>> dropped =
        repository.commitsBetween(without(old.shipped(), now.shipped()), now.shipped());
    Optional<List<String>> landed =
        repository.commitsBetween(without(now.shipped(), old.shipped()), old.shipped());
    return gained.isEmpty() || dropped.isEmpty() || landed.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Move(
                Stream.concat(gained.get().stream(), dropped.get().stream()).toList(),
                landed.get()));
  }

  private static List<String> without(List<String> tips, List<String> others) {
    return tips.stream().filter(tip -> !others.contains(tip)).toList();
  }

  private static long nameOf(String sha) {
    return Commit.idOf(sha).hash();
  }
}
