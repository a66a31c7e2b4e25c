package dev.recollect.base.model;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** An item, and the id of the {@link Project} that it is filed under. */
public record Stored(long project, Item item) {
  public ItemId id() {
    return item.id();
  }

  /** Its own project, then any other that a turn also belongs to. */
  public List<Long> projects() {
    return Stream.concat(Stream.of(project), roots().stream().skip(1).map(Project.Root::project))
        .distinct()
        .toList();
  }

  /** The turn as another of its projects sees it: only that one's files have relative paths. */
  public Stored seenFrom(long viewer) {
    List<Project.Root> roots = roots();
    if (viewer == project || !(item instanceof Turn turn) || !projects().contains(viewer)) {
      return this;
    }
    List<Project.Root> reordered =
        roots.stream().sorted(Comparator.comparing(root -> root.project() != viewer)).toList();
    return of(turn.withPaths(roots.getFirst()::absolute), reordered);
  }

  /**
   * Files a turn with absolute paths under the first of these, and names that one's files from its
   * top.
   */
  public static Stored of(Turn turn, List<Project.Root> roots) {
    long own = roots.getFirst().project();
    Turn named =
        turn.withPaths(
            path ->
                roots.stream()
                    .filter(root -> root.holds(path))
                    .max(Comparator.comparingInt(root -> root.folder().length()))
                    .filter(root -> root.project() == own)
                    .map(root -> root.relative(path))
                    .orElse(path));
    boolean alone = roots.stream().allMatch(root -> root.project() == own);
    return new Stored(own, named.withRoots(alone ? List.of() : roots));
  }

  private List<Project.Root> roots() {
    return item instanceof Turn turn ? turn.place().roots() : List.of();
  }
}
