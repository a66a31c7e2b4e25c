package dev.recollect.ingest;

import dev.recollect.archive.Holding;
import dev.recollect.git.Mainline;
import dev.recollect.git.Worktree;
import dev.recollect.model.Hashes;
import dev.recollect.model.Project;
import dev.recollect.model.RecollectException;
import dev.recollect.project.Folders;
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
record NamedRepositories(Memory memory, Pass pass) {
  /** Holds, for each clone, how its branches looked when its commits were last read. */
  private static final long HOLDER = Hashes.of("branches");

  void read() {
    Map<Long, String> stamps =
        memory.archive().holdings(HOLDER).stream()
            .collect(Collectors.toMap(Holding::name, Holding::stamp));
    Map<Path, Worktree> clones = new LinkedHashMap<>();
    List<Checkouts.Checkout> known = memory.checkouts().all();
    known.forEach(
        checkout ->
            checkout.worktree().ifPresent(tree -> clones.putIfAbsent(tree.commonDir(), tree)));
    memory.projects().catalog().all().stream()
        .flatMap(NamedRepositories::worktreesOf)
        .forEach(tree -> clones.putIfAbsent(tree.commonDir(), tree));
    for (Worktree tree : clones.values()) {
      Holding now =
          new Holding(
              CommitSource.holderOf(tree.commonDir()),
              Hashes.hex(Hashes.of(Mainline.stampOfBranches(tree))),
              Holding.NOTHING);
      boolean isRead =
          known.contains(Checkouts.Checkout.of(tree)) && now.stamp().equals(stamps.get(now.name()));
      if ((pass.reread() || !isRead) && !pass.exclusions().covers(tree)) {
        read(tree, now);
      }
    }
    pass.batch().flush();
  }

  private void read(Worktree tree, Holding stamp) {
    memory.checkouts().addNamed(tree);
    try {
      new CommitSource(memory.archive(), memory.projects(), pass, tree).read();
    } catch (RecollectException unreadable) {
      pass.warnings().add(unreadable.getMessage());
    }
    pass.batch().add(transaction -> transaction.hold(HOLDER, stamp));
  }

  /** The project's work trees that exist, main ones first, since linked ones come and go. */
  private static Stream<Worktree> worktreesOf(Project project) {
    List<String> gitFolders = project.aliasesOf(Project.Kind.GIT_FOLDER);
    return Stream.concat(
            gitFolders.stream().map(Folders::parentOf),
            project.aliasesOf(Project.Kind.WORKTREE).stream())
        .flatMap(folder -> Folders.existing(folder).flatMap(Worktree::containing).stream())
        .filter(tree -> gitFolders.contains(Folders.of(tree.commonDir())));
  }
}
