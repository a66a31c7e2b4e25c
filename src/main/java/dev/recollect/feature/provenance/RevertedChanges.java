package dev.recollect.feature.provenance;

import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.LineHashes;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.git.Patches;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises a change that was made before and taken out again. It starts no process. */
public record RevertedChanges(Archive archive, long project) {
  /** A larger revert took out a whole feature, whose lines come back for all sorts of reasons. */
  private static final int MOST_LINES_TRACED = 400;

  private static final int MOST_REVERTS = 5;
  private static final int MOST_LINES_COMPARED = 60;

  /** Fewer letters, as in {@code return nil, err}, are typed again all the time. */
  private static final int TELLING_LETTERS = 16;

  private static final double SAME_CHANGE = 0.7;

  private static final Pattern UNDOES =
      Pattern.compile("(?i)\\b(?:revert|undo|restor|remov|drop|back\\b|rollback)");

  /** Lines also go for reasons that say nothing against them, as when a release bumps a version. */
  static boolean admitsUndoing(Commit commit) {
    return UNDOES.matcher(commit.subject()).find();
  }

  /** Whether any change to this file has been reverted. */
  public boolean existIn(String path) {
    return !revertsIn(path).isEmpty();
  }

  /**
   * The commit that undid the replacement of some whole lines by others in this file, if any did.
   */
  public Optional<Commit> of(String path, String oldText, String newText) {
    List<String> added = onlyIn(newText, oldText);
    List<String> lines = added.isEmpty() ? onlyIn(oldText, newText) : added;
    return revertsIn(path).stream()
        .filter(revert -> undid(revert, path, lines, !added.isEmpty()))
        .flatMap(revert -> archive.get(revert).stream())
        .map(stored -> (Commit) stored.item())
        .findFirst();
  }

  /** The traces of a commit that undid work. */
  Set<Long> tracesOf(Patches.Patch revert) {
    Set<Long> traces = new HashSet<>();
    for (Patches.FileChange file : revert.files()) {
      if (file.added().size() + file.removed().size() <= MOST_LINES_TRACED) {
        traces.add(LinkKeys.ofRevertIn(project, file.path()));
        TurnChanges.FileEdit net =
            TurnChanges.FileEdit.of(
                file.path(),
                file.added().stream().map(Patches.Line::hash),
                file.removed().stream().map(Patches.Line::hash));
        net.removed()
            .keySet()
            .forEach(line -> traces.add(LinkKeys.ofRevertedLine(file.path(), line, true)));
        net.added()
            .keySet()
            .forEach(line -> traces.add(LinkKeys.ofRevertedLine(file.path(), line, false)));
      }
    }
    return traces;
  }

  private List<ItemId> revertsIn(String path) {
    return archive.tracedCommits(LinkKeys.ofRevertIn(project, path), Instant.EPOCH, MOST_REVERTS);
  }

  private boolean undid(ItemId revert, String path, List<String> lines, boolean added) {
    int undone =
        lettersIn(
            lines.stream()
                .filter(
                    line ->
                        archive.isTraced(
                            LinkKeys.ofRevertedLine(path, LineHashes.ofLine(line), added),
                            revert)));
    return undone >= TELLING_LETTERS && undone >= SAME_CHANGE * lettersIn(lines.stream());
  }

  private static int lettersIn(Stream<String> lines) {
    return (int) lines.flatMapToInt(String::codePoints).filter(Character::isLetterOrDigit).count();
  }

  private static List<String> onlyIn(String text, String other) {
    Set<Integer> known = new HashSet<>(LineHashes.of(other));
    return text.lines()
        .filter(LineHashes::isTelling)
        .filter(line -> known.add(LineHashes.ofLine(line)))
        .limit(MOST_LINES_COMPARED)
        .toList();
  }
}
