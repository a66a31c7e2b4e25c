package dev.recollect.knowledge.anchor;

import dev.recollect.git.Worktree;
import dev.recollect.knowledge.store.Links;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Note;
import dev.recollect.model.Project;
import dev.recollect.project.Folders;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the checkout on this machine by which a citation is judged. */
final class Roots {
  private record Origin(Shelf shelf, @Nullable String repo) {}

  private final View view;
  private final Map<Origin, Optional<Path>> known = new HashMap<>();

  Roots(View view) {
    this.view = view;
  }

  /** The caller's own worktree, where that is a checkout of the cited repository. */
  Optional<Path> of(Shelf shelf, Note.Citation cite) {
    return known.computeIfAbsent(
        new Origin(shelf, cite.repo()),
        _ -> {
          Optional<Path> cited =
              Optional.ofNullable(cite.repo())
                  .flatMap(
                      repo ->
                          Folders.existing(
                              Folders.real(Folders.of(view.caller().environment().resolve(repo)))))
                  .filter(
                      folder ->
                          !Links.isTakenOver(shelf, folder, view.memory().projects().catalog()));
          Worktree own = view.place().tree();
          if (own != null && cited.filter(folder -> isCheckedOutHere(shelf, folder)).isPresent()) {
            return Optional.of(own.root());
          }
          return cited
              .or(() -> view.checkoutOf(shelf))
              .map(folder -> Worktree.containing(folder).map(Worktree::root).orElse(folder));
        });
  }

  private boolean isCheckedOutHere(Shelf shelf, Path folder) {
    Project project = view.place().project();
    return (project != null
            && Worktree.containing(folder)
                .filter(
                    tree ->
                        project
                            .aliasesOf(Project.Kind.GIT_FOLDER)
                            .contains(Folders.of(tree.commonDir())))
                .isPresent())
        || (view.allOfRepository().contains(shelf)
            && Links.checkoutOf(shelf, view.memory().projects().catalog())
                .equals(Optional.of(folder)));
  }
}
