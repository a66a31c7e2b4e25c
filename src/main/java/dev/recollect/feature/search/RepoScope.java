package dev.recollect.feature.search;

import dev.recollect.base.model.Project;
import dev.recollect.component.project.ProjectCatalog;
import dev.recollect.feature.indexing.IndexRefresher;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a request's {@code repo}. */
public final class RepoScope {
  private RepoScope() {}

  /** The project to search; empty for all of them. */
  public static Optional<Project> resolve(
      @Nullable String repo, IndexRefresher.Here here, ProjectCatalog catalog) {
    if (repo == null || repo.isBlank()) {
      return Optional.ofNullable(here.project());
    }
    return repo.strip().equalsIgnoreCase("all")
        ? Optional.empty()
        : Optional.of(catalog.named(repo));
  }
}
