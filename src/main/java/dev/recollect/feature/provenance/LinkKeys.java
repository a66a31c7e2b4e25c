package dev.recollect.feature.provenance;

import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Texts;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The hashes under which a turn or a commit is filed. A change here needs a new {@link
 * LinkUpdater#VERSION}.
 */
final class LinkKeys {
  /** Git abbreviates no further. */
  private static final int HASH_DIGITS = 7;

  private static final Pattern HASH = Pattern.compile("[0-9a-f]{7,64}");

  /** Later than any turn. */
  static final Instant END_OF_TIME = Instant.ofEpochMilli(Long.MAX_VALUE);

  /** A turn that completed a fix has this, and the fingerprint of each error fixed. */
  static final long ANY_FIX = Hashes.of("fix");

  /** A turn in which the user stated a rule has this. */
  static final long ANY_RULE = Hashes.of("rule");

  private LinkKeys() {}

  /** The traces of a turn's edits and commits. */
  static Set<Long> ofWork(TurnChanges work) {
    long project = work.project();
    Set<Long> traces = new HashSet<>();
    work.edits().forEach(edit -> traces.add(ofFile(project, edit.path())));
    for (Turn.CommitMade made : work.commitsMade()) {
      hashOf(made).ifPresent(hash -> traces.add(ofCommit(hash)));
      traces.add(ofSubject(project, made.subject()));
    }
    if (!traces.isEmpty()) {
      traces.add(ofAnyWork(project));
    }
    return traces;
  }

  static Optional<String> hashOf(Turn.CommitMade made) {
    return Optional.ofNullable(made.hash()).filter(HASH.asMatchPredicate());
  }

  static long ofAnyWork(long project) {
    return project;
  }

  /** By name alone, since a turn may have reached the file through another worktree's folder. */
  static long ofFile(long project, String path) {
    return project ^ Hashes.of("file", path.substring(path.lastIndexOf('/') + 1));
  }

  /** A commit has this for each file or definition that it removed. */
  static long ofRemoval(long project, String name) {
    return project ^ Hashes.of("removal", name);
  }

  /** A commit that undid work has this for each of its files. */
  static long ofRevertIn(long project, String path) {
    return project ^ Hashes.of("revert", path);
  }

  /** And this for each line that the work had added, or had removed. */
  static long ofRevertedLine(String path, int line, boolean wasAdded) {
    return Hashes.of(wasAdded ? "reverted addition" : "reverted removal", path) + line;
  }

  /** A turn has this for each command that failed, and that another then stood in for. */
  static long ofFailingCommand(long project, String key) {
    return project ^ Hashes.of("failing command", key);
  }

  static long ofCommit(String hash) {
    return Hashes.of("commit", hash.substring(0, HASH_DIGITS));
  }

  static long ofSubject(long project, String subject) {
    return project ^ Hashes.of("subject", Texts.oneLine(subject));
  }
}
