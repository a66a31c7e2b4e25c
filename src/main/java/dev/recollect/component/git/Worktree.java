package dev.recollect.component.git;

import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A checkout of a repository. All three paths are real paths.
 *
 * @param commonDir the git directory that all worktrees of the repository share
 * @param gitDir this worktree's own git directory
 */
public record Worktree(Path root, Path commonDir, Path gitDir) {
  private static final String LINK = "gitdir:";
  private static final String BRANCH = "ref: refs/heads/";
  private static final int LONGEST_LINE = 8192;

  /** What HEAD names when the real references are in a reftable. */
  private static final String REFTABLE_STUB = ".invalid";

  /** The innermost checkout that holds the folder. Starts no process. */
  public static Optional<Worktree> containing(Path folder) {
    try {
      for (Path root = folder.toRealPath(); root != null; root = root.getParent()) {
        Path marker = root.resolve(".git");
        if (Files.isRegularFile(marker)) {
          // As in git, a broken link ends the search: the folder is not its parent's.
          String link = firstLine(marker).orElse("");
          return link.startsWith(LINK)
              ? at(root, root.resolve(link.substring(LINK.length()).strip()))
              : Optional.empty();
        }
        Optional<Worktree> found = at(root, marker);
        if (found.isPresent()) {
          return found;
        }
      }
      return Optional.empty();
    } catch (IOException | InvalidPathException _) {
      return Optional.empty();
    }
  }

  /** Empty when HEAD is detached. Starts a process only if the repository uses a reftable. */
  public Optional<String> branch() {
    Optional<String> branch =
        firstLine(gitDir.resolve("HEAD"))
            .filter(head -> head.startsWith(BRANCH))
            .map(head -> head.substring(BRANCH.length()));
    return branch.filter(REFTABLE_STUB::equals).isPresent()
        ? Git.in(root, "branch", "--show-current").run().output().lines().findFirst()
        : branch;
  }

  /**
   * The folder that the repository is known by: its main work tree, or what holds a bare clone. A
   * submodule's is its own top.
   */
  public Path mainFolder() {
    String name = String.valueOf(commonDir.getFileName());
    Path parent = commonDir.getParent();
    if (parent != null
        && name.startsWith(".")
        && (name.equals(".git")
            || name.equals(".bare")
            || Files.isRegularFile(parent.resolve(".git")))) {
      return parent;
    }
    return gitDir.equals(commonDir)
        ? root
        : commonDir.resolveSibling(name.replaceFirst("(?<=.)\\.git$", ""));
  }

  /** The tops of the linked work trees that git has a record of, which outlives their folders. */
  public List<String> linkedFolders() {
    try (Stream<Path> records = Files.list(commonDir.resolve("worktrees"))) {
      return records
          .flatMap(record -> firstLine(record.resolve("gitdir")).map(record::resolve).stream())
          .map(marker -> String.valueOf(marker.normalize().getParent()))
          .toList();
    } catch (IOException | InvalidPathException _) {
      return List.of();
    }
  }

  private static Optional<Worktree> at(Path root, Path link) throws IOException {
    if (!Files.isRegularFile(link.resolve("HEAD"))) {
      return Optional.empty();
    }
    Path gitDir = link.toRealPath();
    Path commonDir = firstLine(gitDir.resolve("commondir")).map(gitDir::resolve).orElse(gitDir);
    return Optional.of(new Worktree(root, commonDir.toRealPath(), gitDir));
  }

  private static Optional<String> firstLine(Path file) {
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try (InputStream stream = Files.newInputStream(file)) {
      return Optional.of(Texts.firstLine(TextFiles.decode(stream.readNBytes(LONGEST_LINE))));
    } catch (IOException _) {
      return Optional.empty();
    }
  }
}
