package dev.recollect.feature.provenance;

import dev.recollect.base.model.Project;
import dev.recollect.base.util.Hashes;
import dev.recollect.component.git.PartialClone;
import dev.recollect.component.git.Worktree;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A work tree, as provenance needs to know it.
 *
 * @param commits the holder of its repository's commits in the archive
 */
public record WorktreeState(long project, Path root, long commits) {
  /** The holders to release when a work tree is let go. */
  public static List<Long> holdersOf(Path root) {
    WorktreeState clone = new WorktreeState(Project.NONE, root, 0);
    return List.of(clone.unshipped(), clone.reach());
  }

  /** The holder of the commits that are off this work tree's main line. */
  long unshipped() {
    return Hashes.of("unshipped", root.toString());
  }

  /** The holder of how far that is known. */
  long reach() {
    return Hashes.of("mainline", root.toString());
  }

  boolean isPartial() {
    return worktree().flatMap(PartialClone::of).isPresent();
  }

  Optional<Worktree> worktree() {
    return Worktree.containing(root).filter(tree -> tree.root().equals(root));
  }
}
