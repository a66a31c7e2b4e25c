package dev.recollect.feature.indexing;

import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Project;
import dev.recollect.base.util.Hashes;
import dev.recollect.component.archive.SourceEntry;
import dev.recollect.component.git.Mainline;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.project.FolderNames;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads the commits of every repository that a conversation worked in, visited or not, so that its
 * turns' outcomes are known from anywhere. While no branch moves, it starts no process.
 */
record NamedRepositories(Storage storage, IndexRun indexRun) {
  /** Holds, for each clone, how its branches looked when its commits were last read. */
  private static final long HOLDER = Hashes.of("branches");

  void read() {
    Map<Long, String> stamps =
        storage.archive().holdings(HOLDER).stream()
            .collect(Collectors.toMap(SourceEntry::name, SourceEntry::stamp));
    Map<Path, Worktree> clones = new LinkedHashMap<>();
    List<IndexedWorktrees.Checkout> known = storage.checkouts().all();
    known.forEach(
        checkout ->
            checkout.worktree().ifPresent(tree -> clones.putIfAbsent(tree.commonDir(), tree)));
    storage.projects().catalog().all().stream()
        .flatMap(NamedRepositories::worktreesOf)
        .forEach(tree -> clones.putIfAbsent(tree.commonDir(), tree));
    for (Worktree tree : clones.values()) {
      SourceEntry now =
          new SourceEntry(
              CommitSource.holderOf(tree.commonDir()),
              Hashes.hex(Hashes.of(Mainline.stampOfBranches(tree))),
              SourceEntry.NOTHING);
      boolean isRead =
          known.contains(IndexedWorktrees.Checkout.of(tree))
              && now.stamp().equals(stamps.get(now.name()));
      if ((indexRun.reread() || !isRead) && !indexRun.exclusions().covers(tree)) {
        read(tree, now);
      }
    }
    indexRun.batch().flush();
  }

  private void read(Worktree tree, SourceEntry stamp) {
    storage.checkouts().addNamed(tree);
    try {
      new CommitSource(storage.archive(), storage.projects(), indexRun, tree).read();
    } catch (RecollectException unreadable) {
      indexRun.warnings().add(unreadable.getMessage());
      storage.background().failed(BackgroundJob.LINKING, unreadable);
    }
    indexRun.batch().add(transaction -> transaction.hold(HOLDER, stamp));
  }

  /** The project's work trees that exist, main ones first, since linked ones come and go. */
  private static Stream<Worktree> worktreesOf(Project project) {
    List<String> gitFolders = project.aliasesOf(Project.Kind.GIT_FOLDER);
    return Stream.concat(
            gitFolders.stream().map(FolderNames::parentOf),
            project.aliasesOf(Project.Kind.WORKTREE).stream())
        .flatMap(folder -> FolderNames.existing(folder).flatMap(Worktree::containing).stream())
        .filter(tree -> gitFolders.contains(FolderNames.of(tree.commonDir())));
  }
}
