package dev.recollect.knowledge;

import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Note;
import dev.recollect.model.Project;
import dev.recollect.project.Catalog;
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
public record Directory(View view) {
  /** {@code repo} is the name that searches know it by; null if it has no repository here. */
  public record Listed(String name, @Nullable String repo, boolean hasKnowledge) {}

  /** Those with knowledge first. */
  public List<Listed> list() {
    Map<Shelf, String> repos = new HashMap<>();
    List<Listed> bare = new ArrayList<>();
    for (Project project : view.memory().projects().catalog().all()) {
      List<Shelf> own = view.shelvesOf(project);
      own.forEach(shelf -> repos.putIfAbsent(shelf, project.name()));
      if (own.isEmpty()) {
        bare.add(new Listed(project.name(), project.name(), false));
      }
    }
    return Stream.concat(
            view.shelves().stream().map(shelf -> new Listed(shelf.name(), repos.get(shelf), true)),
            bare.stream())
        .toList();
  }

  /** By either of its names. A profile does not hide a project that is named. */
  public Listed named(String name) {
    Optional<Shelf> shelf = view.find(name).filter(Shelf::exists);
    Catalog catalog = view.memory().projects().catalog();
    if (shelf.isEmpty()) {
      return name.equals(Note.GLOBAL)
          ? new Listed(name, null, false)
          : new Listed(name, catalog.named(name).name(), false);
    }
    return new Listed(
        shelf.get().name(),
        catalog.all().stream()
            .filter(project -> view.shelvesOf(project).contains(shelf.get()))
            .map(Project::name)
            .findFirst()
            .orElse(null),
        true);
  }
}
