package dev.recollect.feature.provenance;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * As much of a turn as linking needs: the net effect of its edits, and the commits that it made.
 */
record TurnChanges(
    ItemId id,
    long project,
    Instant start,
    Instant end,
    List<FileEdit> edits,
    List<Turn.CommitMade> commitsMade) {
  /**
   * How often each line was added or removed. A line that was only moved or re-indented is in
   * neither.
   */
  record FileEdit(String path, Map<Integer, Integer> added, Map<Integer, Integer> removed) {
    static FileEdit of(String path, Stream<Integer> written, Stream<Integer> erased) {
      Map<Integer, Integer> net = new HashMap<>();
      written.forEach(line -> net.merge(line, 1, Integer::sum));
      erased.forEach(line -> net.merge(line, -1, Integer::sum));
      FileEdit edit = new FileEdit(path, new HashMap<>(), new HashMap<>());
      net.forEach(
          (line, count) -> {
            if (count != 0) {
              (count > 0 ? edit.added : edit.removed).put(line, Math.abs(count));
            }
          });
      return edit;
    }

    FileEdit inverse() {
      return new FileEdit(path, /* added= */ removed, /* removed= */ added);
    }

    int size() {
      return added.size() + removed.size();
    }
  }

  /** The turn's work as this project sees it, without its edits to other known repositories. */
  static TurnChanges of(Stored stored, long viewer) {
    Stored seen = stored.seenFrom(viewer);
    long project = seen.project();
    Turn turn = (Turn) seen.item();
    Map<String, List<Step.Edit>> byFile =
        turn.stepsOf(Step.Edit.class).stream()
            .filter(
                edit -> turn.place().roots().stream().noneMatch(root -> root.holds(edit.path())))
            .collect(Collectors.groupingBy(Step.Edit::path));
    List<FileEdit> edits =
        byFile.entrySet().stream()
            .map(
                file ->
                    FileEdit.of(
                        file.getKey(),
                        file.getValue().stream().flatMap(edit -> edit.added().stream()),
                        file.getValue().stream().flatMap(edit -> edit.removed().stream())))
            .toList();
    return new TurnChanges(
        turn.id(), project, turn.time(), turn.endTime(), edits, turn.commitsMade());
  }

  /** A path outside the turn's own folder may be the same file in another worktree. */
  static boolean isSameFile(String edited, String committed) {
    return edited.equals(committed) || (isOutside(edited) && edited.endsWith("/" + committed));
  }

  static boolean isOutside(String path) {
    return Project.Root.isAbsolute(path);
  }
}
