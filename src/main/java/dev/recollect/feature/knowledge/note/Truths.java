package dev.recollect.feature.knowledge.note;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.feature.knowledge.format.TruthsFile;
import dev.recollect.feature.knowledge.rules.FindingClaim;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What always holds in a project. */
public record Truths(StoreAccess access) {
  /** {@code line} is the text with its date, as phren reports it. */
  public record Row(
      String stableId, ItemId recallId, String project, String text, String line, String version) {
    static Row of(LocatedEntry<TruthsFile.Truth> located) {
      TruthsFile.Truth truth = located.entry();
      return new Row(
          truth.key(),
          located.projectFolder().idOf(Note.Kind.TRUTH, truth.key()),
          located.projectFolder().name(),
          truth.text(),
          truth.dated(),
          located.version());
    }
  }

  /** Newest first. {@code project} may be "all". */
  public List<Row> list(@Nullable String project) {
    return access.projectFoldersOrOwn(project).stream()
        .flatMap(projectFolder -> rows(projectFolder).stream())
        .toList();
  }

  public List<Row> rows(ProjectFolder projectFolder) {
    return in(projectFolder).stream().map(Row::of).toList();
  }

  public Row add(@Nullable String project, String text) {
    ProjectFolder projectFolder = access.projectFolderFor(project);
    return access.write(
        projectFolder,
        "pin_memory",
        writer -> {
          String truth = writer.text("the truth", text, StoreWriter.LONGEST_LINE);
          if (saying(projectFolder, truth).isEmpty()) {
            writer.edit(
                ProjectFolder.TRUTHS,
                file -> TruthsFile.add(file, projectFolder.name(), truth, access.today()));
          }
          return saying(projectFolder, truth).orElseThrow(KnowledgeException::changedMeanwhile);
        });
  }

  public Row edit(EntryRef ref, String text) {
    LocatedEntry<TruthsFile.Truth> old = find(ref);
    return access.write(
        old.projectFolder(),
        "edit_truth",
        writer -> {
          String truth =
              writer.revised("the truth", old.entry().text(), text, StoreWriter.LONGEST_LINE);
          old.edit(
              writer,
              TruthsFile::read,
              (file, entry) -> TruthsFile.replace(file, entry, truth, access.today()));
          return saying(old.projectFolder(), truth)
              .orElseThrow(KnowledgeException::changedMeanwhile);
        });
  }

  public LocatedEntry<TruthsFile.Truth> find(EntryRef ref) {
    return ref.find(access, Note.Kind.TRUTH, Truths::in);
  }

  public Row remove(EntryRef ref) {
    LocatedEntry<TruthsFile.Truth> old = find(ref);
    return access.write(
        old.projectFolder(),
        "remove_truth",
        writer -> {
          old.edit(
              writer, TruthsFile::read, (file, entry) -> file.remove(entry.start(), entry.end()));
          return Row.of(old);
        });
  }

  private static Optional<Row> saying(ProjectFolder projectFolder, String text) {
    return in(projectFolder).stream()
        .filter(
            one -> FindingClaim.wordingOf(one.entry().text()).equals(FindingClaim.wordingOf(text)))
        .findFirst()
        .map(Row::of);
  }

  private static List<LocatedEntry<TruthsFile.Truth>> in(ProjectFolder projectFolder) {
    return LocatedEntry.in(
        projectFolder, List.of(ProjectFolder.TRUTHS), TruthsFile::read, _ -> "T");
  }
}
