package dev.recollect.feature.knowledge.store;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Project;
import dev.recollect.component.git.Remotes;
import dev.recollect.component.project.FolderNames;
import dev.recollect.component.project.ProjectCatalog;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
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
public final class ProjectLinks {
  /** The key of the folder, from a repository's root, that a project is about. */
  static final String SUBFOLDER = "subfolder";

  private static final int SAME_HISTORY = 4;
  private static final int SAME_FOLDER = 2;
  private static final int SAME_NAME = 1;

  private ProjectLinks() {}

  /**
   * A repository's projects, the closest first. It has several once machines that knew it by
   * different names have synced.
   */
  static List<ProjectFolder> projectFoldersOf(Project project, List<ProjectFolder> projectFolders) {
    List<ProjectFolder> linked =
        projectFolders.stream()
            .filter(
                projectFolder ->
                    setting(projectFolder, SUBFOLDER).isEmpty()
                        && strength(projectFolder, project) > 0)
            .sorted(Comparator.comparingInt(projectFolder -> -strength(projectFolder, project)))
            .toList();
    return linked.stream()
        .filter(
            projectFolder ->
                projectFolder.equals(linked.getFirst())
                    || strength(projectFolder, project) >= SAME_HISTORY)
        .toList();
  }

  /** The projects for single folders of a repository. */
  static List<ProjectFolder> partsOf(Project project, List<ProjectFolder> projectFolders) {
    return projectFolders.stream()
        .filter(
            projectFolder ->
                setting(projectFolder, SUBFOLDER).isPresent()
                    && strength(projectFolder, project) >= SAME_HISTORY)
        .toList();
  }

  public static boolean isFor(ProjectFolder part, String subfolder) {
    return setting(part, SUBFOLDER).filter(subfolder::equals).isPresent();
  }

  /** The part that holds a folder of a checkout most closely. */
  static Optional<ProjectFolder> partAround(Path directory, Path root, List<ProjectFolder> parts) {
    return closest(
        directory,
        parts,
        part -> setting(part, SUBFOLDER).map(folder -> FolderNames.of(root) + "/" + folder));
  }

  /** The project whose {@code sourcePath} holds a folder most closely. */
  static Optional<ProjectFolder> projectFolderAround(
      Path directory, List<ProjectFolder> projectFolders) {
    return closest(directory, projectFolders, ProjectLinks::sourcePath);
  }

  private static Optional<ProjectFolder> closest(
      Path directory,
      List<ProjectFolder> projectFolders,
      Function<ProjectFolder, Optional<String>> folderOf) {
    String inner = FolderNames.real(FolderNames.of(directory));
    return projectFolders.stream()
        .filter(
            projectFolder ->
                folderOf
                    .apply(projectFolder)
                    .filter(folder -> FolderNames.contains(FolderNames.real(folder), inner))
                    .isPresent())
        .max(
            Comparator.comparingInt(
                projectFolder -> folderOf.apply(projectFolder).orElse("").length()));
  }

  /** Whether this was the project's folder, and now holds an unrelated repository. */
  public static boolean isTakenOver(
      ProjectFolder projectFolder, Path folder, ProjectCatalog catalog) {
    return sourcePath(projectFolder)
            .map(FolderNames::real)
            .filter(FolderNames.of(folder)::equals)
            .isPresent()
        && catalog
            .withAlias(new Project.Alias(Project.Kind.WORKTREE, FolderNames.of(folder)))
            .filter(project -> strength(projectFolder, project) == 0)
            .isPresent();
  }

  /** A project's repository on this machine, if it has one. */
  public static Optional<Path> checkoutOf(ProjectFolder projectFolder, ProjectCatalog catalog) {
    Stream<String> known =
        catalog.all().stream()
            .filter(project -> strength(projectFolder, project) > 0)
            .sorted(Comparator.comparingInt(project -> -strength(projectFolder, project)))
            .flatMap(project -> project.aliasesOf(Project.Kind.WORKTREE).stream());
    return Stream.concat(sourcePath(projectFolder).stream(), known)
        .flatMap(folder -> FolderNames.existing(folder).stream())
        .filter(folder -> !isTakenOver(projectFolder, folder, catalog))
        .findFirst();
  }

  /** Whether the project was linked to a repository that had no remote then. */
  static boolean lacksRemote(ProjectFolder projectFolder) {
    return setting(projectFolder, "rootCommit").isPresent()
        && setting(projectFolder, "remote").isEmpty();
  }

  /** Writes down how a repository is recognised, where the file does not say yet. */
  static MarkdownLines record(MarkdownLines config, JsonNode present, Project project) {
    MarkdownLines next = config;
    for (Map.Entry<String, Project.Kind> link :
        List.of(
            Map.entry("sourcePath", Project.Kind.WORKTREE),
            Map.entry("remote", Project.Kind.REMOTE),
            Map.entry("rootCommit", Project.Kind.ROOT_COMMIT))) {
      List<String> values = project.aliasesOf(link.getValue());
      if (!present.has(link.getKey()) && !values.isEmpty()) {
        next = JsonAndYaml.withYamlKey(next, link.getKey(), values.getFirst());
      }
    }
    return next;
  }

  private static int strength(ProjectFolder projectFolder, Project project) {
    Optional<String> remote =
        setting(projectFolder, "remote")
            .map(url -> url.contains(":") ? Remotes.normalise(url) : url);
    Optional<String> rootCommit = setting(projectFolder, "rootCommit");
    List<String> remotes = project.aliasesOf(Project.Kind.REMOTE);
    List<String> roots = project.aliasesOf(Project.Kind.ROOT_COMMIT);
    boolean history =
        remote.filter(remotes::contains).isPresent()
            || rootCommit.filter(roots::contains).isPresent();
    if (!history && rootCommit.isPresent() && !roots.isEmpty()) {
      return 0;
    }
    boolean folder =
        sourcePath(projectFolder)
            .map(FolderNames::real)
            .filter(project.aliasesOf(Project.Kind.WORKTREE)::contains)
            .isPresent();
    // A shallow clone has a remote, but no first commit to compare.
    boolean nothingAgainst =
        remote.isEmpty() && (rootCommit.isEmpty() || (roots.isEmpty() && !remotes.isEmpty()));
    boolean name =
        (history || folder || nothingAgainst)
            && projectFolder.name().equalsIgnoreCase(ProjectFolder.nameFor(project.name()));
    return (history ? SAME_HISTORY : 0) + (folder ? SAME_FOLDER : 0) + (name ? SAME_NAME : 0);
  }

  private static Optional<String> sourcePath(ProjectFolder projectFolder) {
    return setting(projectFolder, "sourcePath").map(FolderNames::normalise);
  }

  /** One project's damaged file must not hide the others; a write to that project reports it. */
  private static Optional<String> setting(ProjectFolder projectFolder, String key) {
    try {
      return JsonAndYaml.text(projectFolder.config().path(key));
    } catch (RecollectException _) {
      return Optional.empty();
    }
  }
}
