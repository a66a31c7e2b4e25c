package dev.recollect.feature.knowledge.anchor;

import dev.recollect.base.model.Note;
import dev.recollect.base.model.Project;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.project.FolderNames;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.ProjectLinks;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the checkout on this machine by which a citation is judged. */
final class CheckoutResolver {
  private record Origin(ProjectFolder projectFolder, @Nullable String repo) {}

  private final StoreAccess access;
  private final Map<Origin, Optional<Path>> known = new HashMap<>();

  CheckoutResolver(StoreAccess access) {
    this.access = access;
  }

  /** The caller's own worktree, where that is a checkout of the cited repository. */
  Optional<Path> of(ProjectFolder projectFolder, Note.Citation cite) {
    return known.computeIfAbsent(
        new Origin(projectFolder, cite.repo()),
        _ -> {
          Optional<Path> cited =
              Optional.ofNullable(cite.repo())
                  .flatMap(
                      repo ->
                          FolderNames.existing(
                              FolderNames.real(
                                  FolderNames.of(access.caller().environment().resolve(repo)))))
                  .filter(
                      folder ->
                          !ProjectLinks.isTakenOver(
                              projectFolder, folder, access.storage().projects().catalog()));
          Worktree own = access.place().tree();
          if (own != null
              && cited.filter(folder -> isCheckedOutHere(projectFolder, folder)).isPresent()) {
            return Optional.of(own.root());
          }
          return cited
              .or(() -> access.checkoutOf(projectFolder))
              .map(folder -> Worktree.containing(folder).map(Worktree::root).orElse(folder));
        });
  }

  private boolean isCheckedOutHere(ProjectFolder projectFolder, Path folder) {
    Project project = access.place().project();
    return (project != null
            && Worktree.containing(folder)
                .filter(
                    tree ->
                        project
                            .aliasesOf(Project.Kind.GIT_FOLDER)
                            .contains(FolderNames.of(tree.commonDir())))
                .isPresent())
        || (access.allOfRepository().contains(projectFolder)
            && ProjectLinks.checkoutOf(projectFolder, access.storage().projects().catalog())
                .equals(Optional.of(folder)));
  }
}
