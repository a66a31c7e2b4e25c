package dev.recollect.feature.knowledge.sync;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Hashes;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.format.ReviewFile;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Store;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Merges files from elsewhere into a store, and puts what conflicts in the review queue. */
public final class Merger {
  private record Dispute(String path, String text, @Nullable Finding rival) {}

  private final Store store;
  private final BiConsumer<String, UnaryOperator<MarkdownLines>> editor;
  private final List<Dispute> disputes = new ArrayList<>();

  /** {@code editor} changes a file, by its path from the store's root. */
  public Merger(Store store, BiConsumer<String, UnaryOperator<MarkdownLines>> editor) {
    this.store = store;
    this.editor = editor;
  }

  /** {@code base} is the version that both sides started from, or empty. */
  public void merge(String path, MarkdownLines base, MarkdownLines theirs) {
    editor.accept(
        path,
        ours -> {
          MergeResult merged = MergeResult.of(path, base, ours, theirs);
          merged
              .disputes()
              .forEach(one -> disputes.add(new Dispute(path, one.text(), one.rival())));
          if (merged.incomplete()) {
            keepCopy(path, theirs);
          }
          return merged.file();
        });
  }

  /** Call last, when the review queues themselves are merged. Returns the files that conflicted. */
  public List<String> queueConflicts(LocalDate today) {
    for (Dispute dispute : disputes) {
      String folder = dispute.path().split("/", 2)[0];
      ProjectFolder projectFolder =
          new ProjectFolder(
              store,
              ProjectFolder.isName(folder) && store.names("", true).contains(folder)
                  ? folder
                  : Note.GLOBAL);
      ReviewFile.Proposal item =
          ReviewFile.Proposal.ofMerge(dispute.path(), dispute.text(), dispute.rival());
      editor.accept(
          projectFolder.path(ProjectFolder.REVIEW),
          file ->
              ReviewFile.read(file).stream().anyMatch(queued -> queued.text().equals(item.text()))
                  ? file
                  : ReviewFile.add(file, projectFolder.name(), item, today));
    }
    return disputes.stream().map(Dispute::path).distinct().toList();
  }

  void keepCopy(String path, MarkdownLines version) {
    String copy =
        ".config/conflicts/" + Hashes.hex(Hashes.of(version.bytes())).substring(0, 8) + "/" + path;
    editor.accept(copy, _ -> version);
    disputes.add(
        new Dispute(
            path,
            "Two machines changed %s in the same place. One version stayed, and the other is in %s"
                .formatted(path, copy),
            null));
  }
}
