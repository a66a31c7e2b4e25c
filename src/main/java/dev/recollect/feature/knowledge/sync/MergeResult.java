package dev.recollect.feature.knowledge.sync;

import dev.recollect.feature.knowledge.format.FileKind;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file after a merge.
 *
 * @param disputes the other side of each entry that both changed
 * @param incomplete whether any other change of theirs was left out
 */
record MergeResult(MarkdownLines file, List<Dispute> disputes, boolean incomplete) {
  /** With a {@code rival}, the text is another wording of that finding; without, it is a report. */
  record Dispute(String text, @Nullable Finding rival) {
    static Dispute report(String text) {
      return new Dispute(text, null);
    }
  }

  static MergeResult unmerged(MarkdownLines kept) {
    return new MergeResult(kept, List.of(), true);
  }

  /** A missing file is an empty one. {@code path} is from the store's root. */
  static MergeResult of(String path, MarkdownLines base, MarkdownLines ours, MarkdownLines theirs) {
    if (Arrays.equals(ours.bytes(), base.bytes()) || Arrays.equals(ours.bytes(), theirs.bytes())) {
      return new MergeResult(theirs, List.of(), false);
    }
    FileKind kind = FileKind.of(path.substring(path.indexOf('/') + 1));
    boolean whole =
        kind.entriesOf(base).isEmpty()
            && base.size() > 0
            && (ours.size() == 0 || theirs.size() == 0);
    if (whole) {
      return ours.text().equals(base.text())
          ? new MergeResult(theirs, List.of(), false)
          : new MergeResult(
              ours.size() == 0 ? theirs : ours,
              List.of(
                  Dispute.report(
                      "Removed on one machine and changed on another, so it was kept: " + path)),
              false);
    }
    if (ProjectFolder.isMarkdown(path) || path.equals(".gitignore")) {
      return MarkdownMerge.of(kind, base, ours, theirs);
    }
    return path.matches("(?s).*\\.(?:json|ya?ml)")
        ? DataMerge.of(path, base, ours, theirs)
        : unmerged(ours);
  }
}
