package dev.recollect.feature.knowledge.anchor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Note;
import dev.recollect.component.git.Git;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.project.FolderNames;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows an anchor that is no longer where it was, through git. */
final class AnchorTracker {
  private static final int MOST_FILES = 200;
  private static final int MOST_COMMITS = 40;

  private final Path root;
  private final NormalizedFileCache sources;
  private final Anchor anchor;
  private final Note.Citation cite;
  private final String file;

  /** Null if this clone lacks the commit, as after a squash merge. */
  private final @Nullable String base;

  AnchorTracker(Path root, NormalizedFileCache sources, Anchor anchor, Note.Citation cite) {
    this.root = root;
    this.sources = sources;
    this.anchor = anchor;
    this.cite = cite;
    this.file = requireNonNull(cite.file());
    this.base =
        anchor.base() != null && NormalizedFileCache.hasCommit(root, anchor.base())
            ? anchor.base()
            : null;
  }

  /**
   * {@code atHome} is what became of it in the file that was cited. Empty for code that has yet to
   * reach this branch.
   */
  Optional<AnchorStatus> from(AnchorStatus atHome) {
    AnchorStatus best = atHome;
    if (best.state() == AnchorStatus.State.GONE) {
      Map<String, String> changed = changedFiles();
      String renamed =
          changed.entrySet().stream()
              .filter(entry -> entry.getValue().equals(file))
              .map(Map.Entry::getKey)
              .findFirst()
              .orElse(file);
      best =
          sources
              .onDisk(root, renamed)
              .map(source -> anchor.judge(source, cite.line()))
              .orElse(best);
      best =
          best.state() == AnchorStatus.State.GONE ? elsewhere(changed.keySet()).orElse(best) : best;
    }
    if (best.state() == AnchorStatus.State.CURRENT) {
      return Optional.of(best);
    }
    return mayBeOnAnotherBranch() && wasNeverHere()
        ? Optional.empty()
        : Optional.of(best.by(culprit(best)));
  }

  /** It is in another worktree or at a branch's tip, or was cited in work that is not pushed. */
  private boolean mayBeOnAnotherBranch() {
    boolean inWorktree =
        Optional.ofNullable(cite.repo())
            .flatMap(FolderNames::existing)
            .flatMap(folder -> sources.onDisk(folder, file))
            .filter(
                source -> anchor.judge(source, cite.line()).state() == AnchorStatus.State.CURRENT)
            .isPresent();
    boolean shallow = NormalizedFileCache.isShallow(root);
    if (inWorktree
        || (shallow ? wasCitedOnAnotherBranch() : base == null && anchor.base() != null)) {
      return true;
    }
    if (base == null && !shallow) {
      return false;
    }
    return Git.in(
            root,
            "for-each-ref",
            "--format=%(objectname)",
            "--count=" + MOST_COMMITS,
            "--sort=-committerdate",
            "--no-merged=HEAD",
            // A shallow clone cannot tell which tips descend from the base.
            shallow ? "--no-merged=HEAD" : "--contains=" + base,
            "refs/heads",
            "refs/remotes")
        .run()
        .output()
        .lines()
        .anyMatch(tip -> stateAt(tip, file) == AnchorStatus.State.CURRENT);
  }

  /** A shallow clone usually has one branch, and cannot tell whether another has been merged. */
  private boolean wasCitedOnAnotherBranch() {
    return anchor.branch() != null
        && !Worktree.containing(root)
            .flatMap(Worktree::branch)
            .equals(Optional.of(anchor.branch()));
  }

  private boolean wasNeverHere() {
    return Git.in(root, "rev-list", "-n", String.valueOf(MOST_COMMITS))
        .revisions(List.of("HEAD"))
        .paths(List.of(file))
        .run()
        .output()
        .lines()
        .noneMatch(commit -> stateAt(commit, file) == AnchorStatus.State.CURRENT);
  }

  /** Each file that differs from the base, with the name that it had there. */
  private Map<String, String> changedFiles() {
    Map<String, String> files = new LinkedHashMap<>();
    Iterator<String> fields =
        names(
                Git.in(root, "diff", "--name-status", "-M30%", "-z")
                    .revisions(List.of(requireNonNullElse(base, "HEAD")))
                    .paths(List.of()))
            .iterator();
    while (fields.hasNext()) {
      boolean moved = fields.next().startsWith("R");
      String old = fields.next();
      files.put(moved ? fields.next() : old, old);
    }
    files.remove(file);
    names(Git.in(root, "ls-files", "-z", "--others", "--exclude-standard"))
        .forEach(name -> files.put(name, name));
    return files;
  }

  private Optional<AnchorStatus> elsewhere(Set<String> changed) {
    String name = file.substring(file.lastIndexOf('/') + 1);
    Stream<String> suspects =
        anchor.symbol() != null
            ? names(
                    Git.in(root, "grep", "-z", "-l", "-I", "-F", "--untracked", "-f", "-")
                        .input(anchor.name()))
                .stream()
                .filter(other -> base == null || changed.contains(other))
            : Stream.concat(
                base != null
                    ? Stream.of()
                    : names(Git.in(root, "ls-files", "-z")).stream()
                        .filter(other -> ("/" + other).endsWith("/" + name)),
                changed.stream());
    return suspects
        .filter(other -> !other.equals(file))
        .limit(MOST_FILES)
        .flatMap(other -> sources.onDisk(root, other).stream())
        .map(source -> anchor.judge(source, cite.line()))
        .filter(this::isSameCode)
        .min(Comparator.comparing(AnchorStatus::state));
  }

  /** A namesake counts only in a file that did not have it before. */
  private boolean isSameCode(AnchorStatus found) {
    return found.state() == AnchorStatus.State.CURRENT
        || (found.state() == AnchorStatus.State.CHANGED
            && anchor.symbol() != null
            && base != null
            && stateAt(base, requireNonNull(found.file())) == AnchorStatus.State.GONE);
  }

  /** The oldest commit since which it has been as it is now. */
  private @Nullable String culprit(AnchorStatus now) {
    List<String> log =
        names(
            Git.in(
                    root,
                    "log",
                    "-z",
                    "--follow",
                    "--name-only",
                    "--format=%H",
                    "-n",
                    String.valueOf(MOST_COMMITS))
                .revisions(List.of(base == null ? "HEAD" : base + "..HEAD"))
                .paths(List.of(requireNonNull(now.file()))));
    String culprit = null;
    for (int at = 0; at + 1 < log.size(); at += 2) {
      AnchorStatus.State then = stateAt(log.get(at), log.get(at + 1).strip());
      if (then != now.state()) {
        return culprit;
      }
      culprit = log.get(at);
    }
    return base != null && log.size() < 2 * MOST_COMMITS ? culprit : null;
  }

  private AnchorStatus.State stateAt(String commit, String path) {
    return sources
        .atCommit(root, commit, path)
        .map(source -> anchor.judge(source, cite.line()).state())
        .orElse(AnchorStatus.State.GONE);
  }

  private static List<String> names(Git command) {
    return Stream.of(command.run().output().split("\0", -1))
        .filter(name -> !name.isEmpty())
        .toList();
  }
}
