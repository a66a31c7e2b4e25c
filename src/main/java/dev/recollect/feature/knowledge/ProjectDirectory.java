package dev.recollect.feature.knowledge;

import dev.recollect.base.model.Note;
import dev.recollect.base.model.Project;
import dev.recollect.component.project.ProjectCatalog;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every project by one name, whether it is known as a repository, by its written knowledge, or
 * both.
 */
public record ProjectDirectory(StoreAccess access) {
  /** {@code repo} is the name that searches know it by; null if it has no repository here. */
  public record Listed(String name, @Nullable String repo, boolean hasKnowledge) {}

  /** Those with knowledge first. */
  public List<Listed> list() {
    Map<ProjectFolder, String> repos = new HashMap<>();
    List<Listed> bare = new ArrayList<>();
    for (Project project : access.storage().projects().catalog().all()) {
      List<ProjectFolder> own = access.projectFoldersOf(project);
      own.forEach(projectFolder -> repos.putIfAbsent(projectFolder, project.name()));
      if (own.isEmpty()) {
        bare.add(new Listed(project.name(), project.name(), false));
      }
    }
    return Stream.concat(
            access.projectFolders().stream()
                .map(
                    projectFolder ->
                        new Listed(projectFolder.name(), repos.get(projectFolder), true)),
            bare.stream())
        .toList();
  }

  /** By either of its names. A profile does not hide a project that is named. */
  public Listed named(String name) {
    Optional<ProjectFolder> projectFolder = access.find(name).filter(ProjectFolder::exists);
    ProjectCatalog catalog = access.storage().projects().catalog();
    if (projectFolder.isEmpty()) {
      return name.equals(Note.GLOBAL)
          ? new Listed(name, null, false)
          : new Listed(name, catalog.named(name).name(), false);
    }
    return new Listed(
        projectFolder.get().name(),
        catalog.all().stream()
            .filter(project -> access.projectFoldersOf(project).contains(projectFolder.get()))
            .map(Project::name)
            .findFirst()
            .orElse(null),
        true);
  }
}
