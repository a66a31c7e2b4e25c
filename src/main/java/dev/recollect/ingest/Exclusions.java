package dev.recollect.ingest;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.git.Worktree;
import dev.recollect.model.Project;
import dev.recollect.model.Turn;
import dev.recollect.project.Folders;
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
            .flatMap(folder -> Stream.of(folder, Folders.real(folder)))
            .distinct()
            .toList();
  }

  boolean covers(Worktree tree) {
    return covers(Folders.of(tree.root())) || covers(Folders.of(tree.commonDir()));
  }

  boolean covers(Worktree tree, String relativePath) {
    return !folders.isEmpty() && covers(Folders.of(tree.root()) + "/" + relativePath);
  }

  /** Whether the turn took place in an excluded folder or edited a file there. */
  boolean covers(Turn turn) {
    if (folders.isEmpty()) {
      return false;
    }
    String cwd = Folders.normalise(requireNonNullElse(turn.place().cwd(), ""));
    String top = turn.place().roots().stream().map(Project.Root::folder).findFirst().orElse(cwd);
    return Stream.concat(Stream.of(cwd), Stream.ofNullable(turn.place().origin()))
            .anyMatch(folder -> verdicts.computeIfAbsent(folder, this::coversFolder))
        || turn.files().stream().map(file -> Folders.resolve(top, file)).anyMatch(this::coversFile);
  }

  private boolean coversFile(String file) {
    return covers(file) || verdicts.computeIfAbsent(Folders.parentOf(file), this::coversFolder);
  }

  boolean coversFolder(String folder) {
    return covers(Folders.normalise(folder))
        || covers(Folders.real(folder))
        || Folders.upwards(folder).stream()
            .flatMap(above -> Folders.existing(above).stream())
            .findFirst()
            .flatMap(Worktree::containing)
            .filter(this::covers)
            .isPresent();
  }

  private boolean covers(String path) {
    return folders.stream().anyMatch(folder -> Folders.contains(folder, path));
  }
}
