package dev.recollect.component.git;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tips whose history counts as shipped: the work tree's HEAD and the default branch. */
public final class Mainline {
  private static final String REMOTE = "refs/remotes/origin/";
  private static final List<String> USUAL_NAMES = List.of("main", "master", "trunk");

  private Mainline() {}

  public static List<String> tips(Worktree tree) {
    return tips(tree, true);
  }

  /** The default branch's tips, here and on origin. */
  public static List<String> defaultTips(Worktree tree) {
    return tips(tree, false);
  }

  /**
   * The default branch is the one that origin names, else the first of the usual names that exists.
   */
  private static List<String> tips(Worktree tree, boolean withHead) {
    Stream<String> named =
        Git.in(tree.root(), "symbolic-ref", "--quiet", REMOTE + "HEAD")
            .run()
            .output()
            .lines()
            .filter(ref -> ref.startsWith(REMOTE))
            .map(ref -> ref.substring(REMOTE.length()));
    List<String> names = Stream.concat(named, USUAL_NAMES.stream()).toList();
    String questions =
        names.stream()
            .map(name -> "refs/heads/" + name + "\n" + REMOTE + name + "\n")
            .collect(Collectors.joining("", "HEAD\n", ""));
    List<String> answers =
        Git.in(tree.root(), "cat-file", "--batch-check=%(objectname)")
            .input(questions)
            .output()
            .lines()
            .toList();
    List<String> tips = new ArrayList<>(found(answers.subList(0, withHead ? 1 : 0)));
    IntStream.range(0, names.size())
        .mapToObj(i -> found(answers.subList(1 + 2 * i, 3 + 2 * i)))
        .filter(pair -> !pair.isEmpty())
        .findFirst()
        .ifPresent(tips::addAll);
    return tips.stream().distinct().sorted().toList();
  }

  /** Changes whenever {@link #tips} may have. Starts no process. */
  public static String stamp(Worktree tree) {
    Path common = tree.commonDir();
    // Git replaces a reference by renaming a file, which touches its folder.
    Stream<Path> current =
        Files.isDirectory(common.resolve("reftable"))
            ? Stream.of(tree.gitDir().resolve("reftable"))
            : tree.branch().stream().map(branch -> common.resolve("refs/heads/" + branch));
    return Stream.concat(
            current,
            Stream.of(
                tree.gitDir().resolve("HEAD"),
                common.resolve("packed-refs"),
                common.resolve("reftable"),
                common.resolve("refs/heads"),
                common.resolve(REMOTE)))
        .map(Mainline::version)
        .collect(Collectors.joining(" "));
  }

  /** Like {@link #stamp}, for every local branch. */
  public static String stampOfBranches(Worktree tree) {
    try (Stream<Path> folders =
        Files.find(
            tree.commonDir().resolve("refs/heads"),
            Integer.MAX_VALUE,
            (_, file) -> file.isDirectory())) {
      return stamp(tree) + folders.sorted().map(Mainline::version).toList();
    } catch (IOException | UncheckedIOException _) {
      return stamp(tree);
    }
  }

  private static List<String> found(List<String> answers) {
    return answers.stream().filter(answer -> !answer.contains(" ")).toList();
  }

  private static String version(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return attributes.lastModifiedTime() + "" + attributes.fileKey();
    } catch (IOException _) {
      return "-";
    }
  }
}
