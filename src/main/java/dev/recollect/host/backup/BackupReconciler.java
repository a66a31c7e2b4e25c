package dev.recollect.host.backup;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.Stored;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.FileTrees;
import dev.recollect.base.util.TextFiles;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ArchiveFiles;
import dev.recollect.component.archive.ForgottenList;
import dev.recollect.component.archive.NewerFormatException;
import dev.recollect.component.archive.SqliteArchive;
import dev.recollect.component.index.lucene.LuceneIndex;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.format.Entry;
import dev.recollect.feature.knowledge.format.FileKind;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;

/**
 * Brings an unpacked backup in line with what the home has since forgotten, revoked and numbered.
 */
record BackupReconciler(Path home, Path draft, Path cache) {
  /** Returns how many of the backup's items stay out. */
  int apply() throws IOException {
    Path server = Path.of(Backup.SERVER, Backup.ARCHIVE);
    if (Files.exists(draft.resolve(server))) {
      try (Archive restored = ArchiveFiles.adopt(draft.resolve(server))) {
        consult(home.resolve(server), later -> ArchiveFiles.keepPromises(later, restored));
      }
    }
    int forgotten;
    try (Archive restored = ArchiveFiles.adopt(draft.resolve(Backup.ARCHIVE))) {
      Set<ItemId> marks = new HashSet<>(new ForgottenList(home).read());
      Set<Long> keptProjects = new HashSet<>();
      consult(
          home.resolve(Backup.ARCHIVE),
          later -> {
            marks.removeIf(id -> later.get(id).isPresent());
            marks.addAll(ArchiveFiles.marks(later));
            later.projects().forEach(project -> keptProjects.add(project.id()));
            ArchiveFiles.keepPromises(later, restored);
          });
      List<Stored> doomed = marks.stream().flatMap(id -> restored.get(id).stream()).toList();
      forgotten = doomed.size();
      for (Stored stored : doomed) {
        if (stored.item() instanceof Note note) {
          cutFromItsFile(note);
        }
      }
      Set<Long> touched =
          doomed.stream()
              .map(Stored::project)
              .filter(id -> !keptProjects.contains(id))
              .collect(Collectors.toSet());
      try (Storage storage =
          Storage.over(
              restored,
              LuceneIndex.open(draft.resolve("index"), draft.resolve("vectors")),
              true,
              cache)) {
        new Forget(storage).again(marks, touched);
        new ForgottenList(draft).update(restored);
      }
    }
    FileTrees.delete(draft.resolve("index"));
    FileTrees.delete(draft.resolve("vectors"));
    return forgotten;
  }

  private void cutFromItsFile(Note note) throws IOException {
    Path store = draft.resolve(Backup.KNOWLEDGE);
    String path = note.origin().path();
    Path file = store.resolve(path).normalize();
    if (Files.isRegularFile(file) && file.toRealPath().startsWith(store.toRealPath())) {
      MarkdownLines text = MarkdownLines.of(BoundedReads.bytes(file));
      for (Entry entry : FileKind.of(path.substring(path.indexOf('/') + 1)).entriesOf(text)) {
        if (entry.key().equals(note.key())) {
          TextFiles.write(file, text.remove(entry.start(), entry.end()).bytes());
        }
      }
    }
  }

  /**
   * A damaged archive, the usual reason for a restore, is passed over. A newer release's stops it.
   */
  private static void consult(Path file, Consumer<Archive> reader) {
    if (Files.exists(file)) {
      try (Archive later = SqliteArchive.openReadOnly(file)) {
        reader.accept(later);
      } catch (NewerFormatException e) {
        throw e;
      } catch (RecollectException e) {
        Logger.getGlobal()
            .log(Level.WARNING, "the archive that is being replaced could not be read", e);
      }
    }
  }
}
