package dev.recollect.feature.indexing;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Project;
import dev.recollect.base.model.Turn;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.project.FolderNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The folders that are kept out. Excluding a repository's main folder excludes its other worktrees
 * too.
 */
final class Exclusions {
  private final List<String> folders;
  private final Map<String, Boolean> verdicts = new HashMap<>();

  Exclusions(List<String> folders) {
    this.folders =
        folders.stream()
            .flatMap(folder -> Stream.of(folder, FolderNames.real(folder)))
            .distinct()
            .toList();
  }

  boolean covers(Worktree tree) {
    return covers(FolderNames.of(tree.root())) || covers(FolderNames.of(tree.commonDir()));
  }

  boolean covers(Worktree tree, String relativePath) {
    return !folders.isEmpty() && covers(FolderNames.of(tree.root()) + "/" + relativePath);
  }

  /** Whether the turn took place in an excluded folder or edited a file there. */
  boolean covers(Turn turn) {
    if (folders.isEmpty()) {
      return false;
    }
    String cwd = FolderNames.normalise(requireNonNullElse(turn.place().cwd(), ""));
    String top = turn.place().roots().stream().map(Project.Root::folder).findFirst().orElse(cwd);
    return Stream.concat(Stream.of(cwd), Stream.ofNullable(turn.place().origin()))
            .anyMatch(folder -> verdicts.computeIfAbsent(folder, this::coversFolder))
        || turn.files().stream()
            .map(file -> FolderNames.resolve(top, file))
            .anyMatch(this::coversFile);
  }

  private boolean coversFile(String file) {
    return covers(file) || verdicts.computeIfAbsent(FolderNames.parentOf(file), this::coversFolder);
  }

  boolean coversFolder(String folder) {
    return covers(FolderNames.normalise(folder))
        || covers(FolderNames.real(folder))
        || FolderNames.upwards(folder).stream()
            .flatMap(above -> FolderNames.existing(above).stream())
            .findFirst()
            .flatMap(Worktree::containing)
            .filter(this::covers)
            .isPresent();
  }

  private boolean covers(String path) {
    return folders.stream().anyMatch(folder -> FolderNames.contains(folder, path));
  }
}
