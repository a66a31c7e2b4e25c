package dev.recollect.feature.knowledge.indexing;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Note;
import dev.recollect.base.model.Project;
import dev.recollect.base.util.TextFiles;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.archive.StateKey;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.project.FolderNames;
import dev.recollect.component.transcript.LogRoot;
import dev.recollect.feature.indexing.ExtraSource;
import dev.recollect.feature.indexing.Storage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Indexes the memory and plan files that agents keep beside their logs, as notes that are never
 * written to. One whose project is unknown or excluded is left out.
 */
public final class AgentNoteIndexer implements ExtraSource {
  private static final StateKey<Followed> FOLLOWED = new StateKey<>("agent_notes", Followed.class);
  private static final String COPILOT_PLAN = "plan.md";

  /** The folders of the last pass, so that the notes of one that has gone go too. */
  record Followed(Set<String> folders) {}

  private record Found(Path folder, long project, Note.Kind kind, Predicate<String> files) {}

  private final Storage storage;
  private final KnowledgeIndexer indexer;

  public AgentNoteIndexer(Storage storage, KnowledgeIndexer indexer) {
    this.storage = storage;
    this.indexer = indexer;
  }

  @Override
  public List<String> follow(Predicate<String> excluded) {
    Map<String, Long> projects = new HashMap<>();
    for (Project project : storage.projects().catalog().all()) {
      Stream.of(Project.Kind.WORKTREE, Project.Kind.FOLDER)
          .flatMap(kind -> project.aliasesOf(kind).stream())
          .filter(excluded.negate())
          .forEach(folder -> projects.put(folder, project.id()));
    }
    Set<String> folders = new TreeSet<>();
    List<String> problems = new ArrayList<>();
    storage.home().logRoots().stream()
        .flatMap(root -> find(root, projects))
        .filter(
            found ->
                Files.isDirectory(found.folder())
                    && !excluded.test(FolderNames.of(found.folder()))
                    && folders.add(found.folder().toString()))
        .forEach(
            found ->
                problems.addAll(
                    indexer.indexFolder(
                        found.folder(), found.project(), found.kind(), found.files())));
    Set<String> before = storage.archive().state(FOLLOWED).map(Followed::folders).orElse(Set.of());
    if (!before.equals(folders)) {
      before.stream()
          .filter(folder -> !folders.contains(folder))
          .forEach(
              gone ->
                  indexer.indexFolder(Path.of(gone), Project.NONE, Note.Kind.MEMORY, _ -> false));
      storage.archive().write(transaction -> transaction.setState(FOLLOWED, new Followed(folders)));
    }
    return problems;
  }

  private Stream<Found> find(LogRoot root, Map<String, Long> projects) {
    Path logs = root.folder();
    return switch (root.agent()) {
      case CLAUDE ->
          !logs.endsWith("projects")
              ? Stream.empty()
              : Stream.concat(
                  Stream.of(all(logs.resolveSibling("plans"), Project.NONE, Note.Kind.PLAN)),
                  projects.entrySet().stream()
                      .map(
                          known ->
                              all(
                                  logs.resolve(known.getKey().replaceAll("[^A-Za-z0-9]", "-"))
                                      .resolve("memory"),
                                  known.getValue(),
                                  Note.Kind.MEMORY)));
      case CODEX ->
          logs.endsWith("sessions")
              ? Stream.of(all(logs.resolveSibling("memories"), Project.NONE, Note.Kind.MEMORY))
              : Stream.empty();
      case GEMINI ->
          children(logs)
              .flatMap(
                  folder ->
                      rootOf(folder).map(projects::get).stream()
                          .flatMap(
                              project ->
                                  Stream.concat(
                                      Stream.of(
                                          all(folder.resolve("memory"), project, Note.Kind.MEMORY)),
                                      Stream.concat(Stream.of(folder), children(folder))
                                          .map(
                                              holder ->
                                                  all(
                                                      holder.resolve("plans"),
                                                      project,
                                                      Note.Kind.PLAN)))));
      case COPILOT ->
          children(logs)
              .filter(folder -> Files.exists(folder.resolve(COPILOT_PLAN)))
              .flatMap(
                  folder ->
                      storage
                          .archive()
                          .conversations(
                              ItemSelection.ALL.inSession(folder.getFileName().toString()), 1)
                          .stream()
                          .filter(talk -> projects.containsValue(talk.project()))
                          .map(
                              talk ->
                                  new Found(
                                      folder,
                                      talk.project(),
                                      Note.Kind.PLAN,
                                      COPILOT_PLAN::equals)));
      case CURSOR ->
          logs.endsWith("projects")
              ? Stream.of(all(logs.resolveSibling("plans"), Project.NONE, Note.Kind.PLAN))
              : Stream.empty();
      case OPENCODE -> Stream.of(all(logs.resolve("plans"), Project.NONE, Note.Kind.PLAN));
      default -> Stream.empty();
    };
  }

  private static Found all(Path folder, long project, Note.Kind kind) {
    return new Found(folder, project, kind, _ -> true);
  }

  private static Stream<Path> children(Path folder) {
    return Stream.of(requireNonNullElse(folder.toFile().listFiles(File::isDirectory), new File[0]))
        .map(File::toPath);
  }

  private static Optional<String> rootOf(Path geminiProject) {
    try {
      String folder =
          FolderNames.real(
              FolderNames.normalise(
                  TextFiles.read(geminiProject.resolve(".project_root")).strip()));
      return Optional.of(
          FolderNames.existing(folder)
              .flatMap(Worktree::containing)
              .map(tree -> FolderNames.of(tree.root()))
              .orElse(folder));
    } catch (IOException _) {
      return Optional.empty();
    }
  }
}
