package dev.recollect.knowledge.store;

import dev.recollect.git.Remotes;
import dev.recollect.knowledge.format.Markdown;
import dev.recollect.knowledge.format.Structured;
import dev.recollect.model.Project;
import dev.recollect.model.RecollectException;
import dev.recollect.project.Catalog;
import dev.recollect.project.Folders;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Pairs repositories with knowledge projects: by remote or first commit, which hold on any machine,
 * then by folder, then by name.
 */
public final class Links {
  /** The key of the folder, from a repository's root, that a project is about. */
  static final String SUBFOLDER = "subfolder";

  private static final int SAME_HISTORY = 4;
  private static final int SAME_FOLDER = 2;
  private static final int SAME_NAME = 1;

  private Links() {}

  /**
   * A repository's projects, the closest first. It has several once machines that knew it by
   * different names have synced.
   */
  static List<Shelf> shelvesOf(Project project, List<Shelf> shelves) {
    List<Shelf> linked =
        shelves.stream()
            .filter(shelf -> setting(shelf, SUBFOLDER).isEmpty() && strength(shelf, project) > 0)
            .sorted(Comparator.comparingInt(shelf -> -strength(shelf, project)))
            .toList();
    return linked.stream()
        .filter(
            shelf -> shelf.equals(linked.getFirst()) || strength(shelf, project) >= SAME_HISTORY)
        .toList();
  }

  /** The projects for single folders of a repository. */
  static List<Shelf> partsOf(Project project, List<Shelf> shelves) {
    return shelves.stream()
        .filter(
            shelf ->
                setting(shelf, SUBFOLDER).isPresent() && strength(shelf, project) >= SAME_HISTORY)
        .toList();
  }

  public static boolean isFor(Shelf part, String subfolder) {
    return setting(part, SUBFOLDER).filter(subfolder::equals).isPresent();
  }

  /** The part that holds a folder of a checkout most closely. */
  static Optional<Shelf> partAround(Path directory, Path root, List<Shelf> parts) {
    return closest(
        directory,
        parts,
        part -> setting(part, SUBFOLDER).map(folder -> Folders.of(root) + "/" + folder));
  }

  /** The project whose {@code sourcePath} holds a folder most closely. */
  static Optional<Shelf> shelfAround(Path directory, List<Shelf> shelves) {
    return closest(directory, shelves, Links::sourcePath);
  }

  private static Optional<Shelf> closest(
      Path directory, List<Shelf> shelves, Function<Shelf, Optional<String>> folderOf) {
    String inner = Folders.real(Folders.of(directory));
    return shelves.stream()
        .filter(
            shelf ->
                folderOf
                    .apply(shelf)
                    .filter(folder -> Folders.contains(Folders.real(folder), inner))
                    .isPresent())
        .max(Comparator.comparingInt(shelf -> folderOf.apply(shelf).orElse("").length()));
  }

  /** Whether this was the project's folder, and now holds an unrelated repository. */
  public static boolean isTakenOver(Shelf shelf, Path folder, Catalog catalog) {
    return sourcePath(shelf).map(Folders::real).filter(Folders.of(folder)::equals).isPresent()
        && catalog
            .withAlias(new Project.Alias(Project.Kind.WORKTREE, Folders.of(folder)))
            .filter(project -> strength(shelf, project) == 0)
            .isPresent();
  }

  /** A project's repository on this machine, if it has one. */
  public static Optional<Path> checkoutOf(Shelf shelf, Catalog catalog) {
    Stream<String> known =
        catalog.all().stream()
            .filter(project -> strength(shelf, project) > 0)
            .sorted(Comparator.comparingInt(project -> -strength(shelf, project)))
            .flatMap(project -> project.aliasesOf(Project.Kind.WORKTREE).stream());
    return Stream.concat(sourcePath(shelf).stream(), known)
        .flatMap(folder -> Folders.existing(folder).stream())
        .filter(folder -> !isTakenOver(shelf, folder, catalog))
        .findFirst();
  }

  /** Whether the project was linked to a repository that had no remote then. */
  static boolean lacksRemote(Shelf shelf) {
    return setting(shelf, "rootCommit").isPresent() && setting(shelf, "remote").isEmpty();
  }

  /** Writes down how a repository is recognised, where the file does not say yet. */
  static Markdown record(Markdown config, JsonNode present, Project project) {
    Markdown next = config;
    for (Map.Entry<String, Project.Kind> link :
        List.of(
            Map.entry("sourcePath", Project.Kind.WORKTREE),
            Map.entry("remote", Project.Kind.REMOTE),
            Map.entry("rootCommit", Project.Kind.ROOT_COMMIT))) {
      List<String> values = project.aliasesOf(link.getValue());
      if (!present.has(link.getKey()) && !values.isEmpty()) {
        next = Structured.withYamlKey(next, link.getKey(), values.getFirst());
      }
    }
    return next;
  }

  private static int strength(Shelf shelf, Project project) {
    Optional<String> remote =
        setting(shelf, "remote").map(url -> url.contains(":") ? Remotes.normalise(url) : url);
    Optional<String> rootCommit = setting(shelf, "rootCommit");
    List<String> remotes = project.aliasesOf(Project.Kind.REMOTE);
    List<String> roots = project.aliasesOf(Project.Kind.ROOT_COMMIT);
    boolean history =
        remote.filter(remotes::contains).isPresent()
            || rootCommit.filter(roots::contains).isPresent();
    if (!history && rootCommit.isPresent() && !roots.isEmpty()) {
      return 0;
    }
    boolean folder =
        sourcePath(shelf)
            .map(Folders::real)
            .filter(project.aliasesOf(Project.Kind.WORKTREE)::contains)
            .isPresent();
    // A shallow clone has a remote, but no first commit to compare.
    boolean nothingAgainst =
        remote.isEmpty() && (rootCommit.isEmpty() || (roots.isEmpty() && !remotes.isEmpty()));
    boolean name =
        (history || folder || nothingAgainst)
            && shelf.name().equalsIgnoreCase(Shelf.nameFor(project.name()));
    return (history ? SAME_HISTORY : 0) + (folder ? SAME_FOLDER : 0) + (name ? SAME_NAME : 0);
  }

  private static Optional<String> sourcePath(Shelf shelf) {
    return setting(shelf, "sourcePath").map(Folders::normalise);
  }

  /** One project's damaged file must not hide the others; a write to that project reports it. */
  private static Optional<String> setting(Shelf shelf, String key) {
    try {
      return Structured.text(shelf.config().path(key));
    } catch (RecollectException _) {
      return Optional.empty();
    }
  }
}
