package dev.recollect.feature.knowledge;

import dev.recollect.base.error.UsageException;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.format.FileKind;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A project's Markdown files, read and written whole. */
public record ProjectDocuments(StoreAccess access) {
  /** The other kinds hold entries, which have operations and checks of their own. */
  private static final Set<FileKind> FREE =
      EnumSet.of(
          FileKind.SUMMARY,
          FileKind.INSTRUCTIONS,
          FileKind.REFERENCE,
          FileKind.CHANGELOG,
          FileKind.OTHER);

  /** {@code text} is masked. {@code version} goes back with a change. */
  public record Writing(String file, String text, boolean isEditable, String version) {}

  public record ListAll(String project) implements KnowledgeOperation<List<String>> {
    @Override
    public List<String> run(StoreAccess access) {
      return new ProjectDocuments(access).list(access.projectFolderFor(project));
    }
  }

  public record Read(String project, String file) implements KnowledgeOperation<Writing> {
    @Override
    public Writing run(StoreAccess access) {
      return new ProjectDocuments(access).read(access.projectFolder(project), file);
    }
  }

  public record Save(String project, String file, String text, String version)
      implements KnowledgeOperation.Change<String> {
    @Override
    public String run(StoreAccess access) {
      new ProjectDocuments(access).write(access.projectFolder(project), file, text, version);
      return file;
    }
  }

  private List<String> list(ProjectFolder projectFolder) {
    return projectFolder.files().stream().filter(ProjectFolder::isMarkdown).toList();
  }

  private Writing read(ProjectFolder projectFolder, String file) {
    if (!list(projectFolder).contains(file)) {
      throw KnowledgeException.notFound("file", file, "choose one from the project's files");
    }
    String text = projectFolder.read(file).text();
    return new Writing(
        file,
        access.storage().home().masker().mask(text),
        FREE.contains(FileKind.of(file)),
        EntryKeys.of(text));
  }

  private void write(ProjectFolder projectFolder, String file, String text, String version) {
    if (!read(projectFolder, file).isEditable()) {
      throw new UsageException(file + " holds entries; change them one at a time");
    }
    access.write(
        projectFolder,
        "edit_file",
        writer -> {
          writer.edit(
              file,
              now -> {
                if (!EntryKeys.of(now.text()).equals(version)) {
                  throw KnowledgeException.changedMeanwhile();
                }
                return now.withText(writer.revisedBody("the file", now.text(), text));
              });
          return file;
        });
  }
}
