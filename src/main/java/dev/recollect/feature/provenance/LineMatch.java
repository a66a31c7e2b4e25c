package dev.recollect.feature.provenance;

import dev.recollect.component.git.Patches.FileChange;
import dev.recollect.component.git.Patches.Line;
import dev.recollect.feature.provenance.CommitLink.Basis;
import dev.recollect.feature.provenance.TurnChanges.FileEdit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Shares out one commit's lines among the turns that could have written them. Each line goes to the
 * first turn that claims it, so turns are offered the most likely first.
 */
final class LineMatch {
  /** Shorter lines, such as {@code return nil, err}, are typed again all the time. */
  private static final int DISTINCTIVE_LETTERS = 14;

  /** This many distinctive lines in one file are no coincidence, whatever else was rewritten. */
  private static final int CONVINCING_LINES = 3;

  private static final double SOME = 0.3;
  private static final double MOST = 0.6;
  private static final double NEARLY_ALL = 0.8;

  /** The lines that an edit and a commit have in common. */
  private record Overlap(
      List<Integer> added, List<Integer> removed, int distinctive, int editSize) {
    int size() {
      return added.size() + removed.size();
    }

    boolean covers(double share) {
      return size() > 0 && size() >= share * editSize;
    }
  }

  /** A file's net change, and the part of it that no turn has claimed yet. */
  private record Changed(String oldPath, FileEdit whole, FileEdit unclaimed) {
    boolean isEditedBy(FileEdit edit) {
      return TurnChanges.isSameFile(edit.path(), whole.path())
          || TurnChanges.isSameFile(edit.path(), oldPath);
    }
  }

  private final List<Changed> files = new ArrayList<>();
  private final Set<Integer> distinctive = new HashSet<>();
  private final Set<Integer> addedAnywhere = new HashSet<>();

  LineMatch(List<FileChange> changes) {
    for (FileChange change : changes) {
      FileEdit net =
          FileEdit.of(
              change.path(),
              change.added().stream().map(Line::hash),
              change.removed().stream().map(Line::hash));
      files.add(
          new Changed(
              change.oldPath(),
              net,
              new FileEdit(net.path(), new HashMap<>(net.added()), new HashMap<>(net.removed()))));
      addedAnywhere.addAll(net.added().keySet());
      Stream.concat(change.added().stream(), change.removed().stream())
          .filter(line -> line.letters() >= DISTINCTIVE_LETTERS)
          .forEach(line -> distinctive.add(line.hash()));
    }
  }

  /** Takes the turn's lines, if enough are there. Less is enough for a {@code recent} turn. */
  Optional<LinkDetail> claim(TurnChanges work, boolean recent) {
    List<Overlap> taken = new ArrayList<>();
    boolean exact = true;
    for (FileEdit edit : work.edits()) {
      for (Changed file : files) {
        if (file.isEditedBy(edit)) {
          Overlap overlap = overlap(edit, file.unclaimed());
          boolean enough =
              recent
                  ? overlap.covers(MOST)
                      || overlap.distinctive() >= (overlap.covers(SOME) ? 1 : CONVINCING_LINES)
                  : overlap.distinctive() >= (overlap.covers(MOST) ? 1 : 2 * CONVINCING_LINES);
          if (enough) {
            taken.add(take(overlap, file));
          }
          exact &= file.whole().added().keySet().containsAll(edit.added().keySet());
        }
      }
    }
    boolean proven =
        taken.stream().mapToInt(Overlap::distinctive).sum() >= CONVINCING_LINES
            || taken.stream()
                .anyMatch(
                    overlap ->
                        overlap.covers(1)
                            && (overlap.distinctive() > 1
                                || (recent && (overlap.distinctive() > 0 || overlap.size() > 1))));
    return taken.isEmpty()
        ? Optional.empty()
        : Optional.of(
            LinkDetail.holding(Basis.LINES, proven ? Certainty.PROVEN : Certainty.LIKELY, exact));
  }

  /**
   * Takes lines that the turn wrote under another name: the file was moved before the commit, or
   * under a rebase.
   */
  Optional<LinkDetail> claimMoved(TurnChanges work) {
    boolean found = false;
    for (FileEdit edit : work.edits()) {
      if (edit.added().size() >= CONVINCING_LINES
          && files.stream().noneMatch(file -> file.isEditedBy(edit))) {
        for (Changed file : files) {
          Overlap overlap = overlap(edit, file.unclaimed());
          if (overlap.distinctive() >= CONVINCING_LINES && overlap.covers(NEARLY_ALL)) {
            take(overlap, file);
            found = true;
          }
        }
      }
    }
    return found
        ? Optional.of(LinkDetail.holding(Basis.LINES, Certainty.LIKELY, false))
        : Optional.empty();
  }

  /**
   * Whether the commit takes out what the turn wrote and puts back what it removed. Lines that give
   * way to new ones were reworked, reformatted or moved, which is no revert.
   */
  boolean undoes(TurnChanges work) {
    int written = 0;
    int erased = 0;
    int gone = 0;
    int restored = 0;
    int telling = 0;
    int fresh = 0;
    for (FileEdit edit : work.edits()) {
      if (!TurnChanges.isOutside(edit.path())) {
        written += edit.added().size();
        erased += edit.removed().size();
      }
      for (Changed file : files) {
        if (file.isEditedBy(edit)) {
          Overlap inverse = overlap(edit.inverse(), file.whole());
          gone +=
              (int)
                  inverse.removed().stream().filter(line -> !addedAnywhere.contains(line)).count();
          restored += inverse.added().size();
          telling += inverse.distinctive();
          fresh += file.whole().added().size() - inverse.added().size();
        }
      }
    }
    boolean swappedBack = gone > 0 && restored > 0;
    return written + erased > 0
        && gone >= NEARLY_ALL * written
        && restored >= NEARLY_ALL * erased
        && (swappedBack || (telling > 0 && fresh <= (1 - NEARLY_ALL) * gone));
  }

  /** The lines that come back in a revert are not news from whoever wrote them first. */
  void disown(TurnChanges undone) {
    for (FileEdit edit : undone.edits()) {
      files.stream()
          .filter(file -> file.isEditedBy(edit))
          .forEach(file -> take(overlap(edit.inverse(), file.unclaimed()), file));
    }
  }

  /** Whether the turn edited a file whose change nobody has accounted for. */
  boolean leavesRoomFor(TurnChanges work) {
    return files.stream()
        .anyMatch(
            file ->
                file.unclaimed().equals(file.whole())
                    && work.edits().stream().anyMatch(file::isEditedBy));
  }

  private Overlap overlap(FileEdit edit, FileEdit change) {
    List<Integer> added =
        edit.added().keySet().stream().filter(change.added()::containsKey).toList();
    List<Integer> removed =
        edit.removed().keySet().stream().filter(change.removed()::containsKey).toList();
    return new Overlap(
        added,
        removed,
        (int) Stream.concat(added.stream(), removed.stream()).filter(distinctive::contains).count(),
        edit.size());
  }

  private static Overlap take(Overlap overlap, Changed file) {
    overlap
        .added()
        .forEach(
            line ->
                file.unclaimed()
                    .added()
                    .computeIfPresent(line, (_, count) -> count > 1 ? count - 1 : null));
    overlap
        .removed()
        .forEach(
            line ->
                file.unclaimed()
                    .removed()
                    .computeIfPresent(line, (_, count) -> count > 1 ? count - 1 : null));
    return overlap;
  }
}
