package dev.recollect.feature.knowledge;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.FileKind;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.RegisteredStore;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's folder at a glance, under phren's names. */
public record ProjectOverview(
    String name, @Nullable String store, String brief, List<String> badges, int fileCount) {
  public record File(String filename, String type, String path) {}

  public static ProjectOverview of(StoreAccess access, ProjectFolder projectFolder) {
    List<File> files = filesOf(projectFolder);
    String brief =
        Stream.of("summary.md", "CLAUDE.md")
            .flatMap(file -> projectFolder.read(file).text().lines())
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .findFirst()
            .orElse("");
    return new ProjectOverview(
        projectFolder.name(),
        access.registeredStores().stream()
            .filter(
                registered ->
                    registered.role() != RegisteredStore.Role.PRIMARY
                        && registered.store().equals(projectFolder.store()))
            .map(RegisteredStore::name)
            .findFirst()
            .orElse(null),
        Texts.cut(access.storage().home().masker().mask(brief), 200),
        files.stream().map(File::type).distinct().toList(),
        files.size());
  }

  public static List<File> filesOf(ProjectFolder projectFolder) {
    return projectFolder.files().stream()
        .filter(ProjectFolder::isMarkdown)
        .map(
            file ->
                new File(
                    file,
                    typeOf(file),
                    projectFolder
                        .store()
                        .root()
                        .resolve(projectFolder.name())
                        .resolve(file)
                        .toString()))
        .toList();
  }

  private static String typeOf(String file) {
    FileKind kind = FileKind.of(file);
    return NoteTypes.nameOf(
        switch (kind) {
          case FINDINGS -> Note.Kind.FINDING;
          case TASKS -> Note.Kind.TASK;
          case TRUTHS -> Note.Kind.TRUTH;
          case REVIEW -> Note.Kind.REVIEW;
          case NOTES -> Note.Kind.NOTE;
          case SUMMARY, INSTRUCTIONS, REFERENCE, CHANGELOG, SKILL, OTHER -> kind.proseKind();
        });
  }
}
