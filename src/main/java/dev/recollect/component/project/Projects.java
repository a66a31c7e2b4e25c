package dev.recollect.component.project;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.Project.Alias;
import dev.recollect.base.model.Project.Kind;
import dev.recollect.base.model.Project.Root;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.archive.Transaction;
import dev.recollect.component.git.Remotes;
import dev.recollect.component.git.Repository;
import dev.recollect.component.git.Worktree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Finds or founds the project of a work tree, or of the folder that a log names. Thread-safe. */
public final class Projects {
  private static final Logger LOG = Logger.getLogger(Projects.class.getName());

  private record Recognised(long project, FileTime configured) {}

  private final Archive archive;
  private final boolean writable;
  private final Map<Path, Recognised> recognised = new ConcurrentHashMap<>();
  private volatile ProjectCatalog catalog;

  public Projects(Archive archive, boolean writable) {
    this.archive = archive;
    this.writable = writable;
    this.catalog = new ProjectCatalog(archive.projects());
  }

  public ProjectCatalog catalog() {
    return catalog;
  }

  /** Runs no git command unless the repository's configuration is new or has changed. */
  public Project of(Worktree tree) {
    Recognised known = recognised.get(tree.root());
    return Optional.ofNullable(known)
        .filter(last -> last.configured().equals(configured(tree)))
        .flatMap(last -> catalog.withId(last.project()))
        .orElseGet(() -> identify(tree));
  }

  /** Asks git again, to learn of a first commit or a new remote. */
  public synchronized Project identify(Worktree tree) {
    FileTime configured = configured(tree);
    Repository repository = new Repository(tree);
    String root = FolderNames.of(tree.root());
    List<Alias> local =
        List.of(
            new Alias(Kind.GIT_FOLDER, FolderNames.of(tree.commonDir())),
            new Alias(Kind.WORKTREE, root));
    // Only the main remote counts: another may be a vendored project's.
    List<Alias> portable =
        new ArrayList<>(
            repository.remotes().stream()
                .limit(1)
                .map(url -> new Alias(Kind.REMOTE, url))
                .toList());
    Optional<Project> here =
        catalog.withAnyAlias(local).or(() -> catalog.withAlias(new Alias(Kind.FOLDER, root)));
    Optional<Project> proven =
        here.filter(
            project ->
                project.aliasesOf(Kind.ROOT_COMMIT).stream().anyMatch(repository::hasObject));
    if (proven.isEmpty()) {
      repository.rootCommits().forEach(sha -> portable.addFirst(new Alias(Kind.ROOT_COMMIT, sha)));
    }
    // A folder alone proves nothing against a known history: it may have been replaced by another
    // repository.
    Optional<Project> unproven =
        here.filter(project -> project.aliasesOf(Kind.ROOT_COMMIT).isEmpty());
    Optional<Project> match = proven.or(() -> catalog.withAnyAlias(portable)).or(() -> unproven);
    Project project =
        adopt(
            match,
            Stream.concat(portable.stream(), local.stream()).toList(),
            FolderNames.namesFor(FolderNames.of(tree.mainFolder())));
    if (writable
        && unproven.isPresent()
        && unproven.get().id() != project.id()
        && unproven.get().aliasesOf(Kind.REMOTE).isEmpty()) {
      project = merge(unproven.get(), project);
    }
    recognised.put(tree.root(), new Recognised(project.id(), configured));
    return project;
  }

  /** The project of a turn, whether or not its folder still exists. */
  public synchronized Root locate(Turn.Place place) {
    if (place.cwd() == null || place.cwd().isBlank()) {
      return new Root(Project.NONE, "");
    }
    String cwd = FolderNames.normalise(place.cwd());
    Optional<FolderNames.AgentWorktree> temporary = FolderNames.agentWorktree(cwd);
    Optional<String> origin =
        Optional.ofNullable(place.origin())
            .map(FolderNames::normalise)
            .or(() -> temporary.map(FolderNames.AgentWorktree::repository));
    if (FolderNames.existing(cwd).isEmpty() && origin.isPresent() && !origin.get().equals(cwd)) {
      long project =
          locate(new Turn.Place(origin.get(), place.branch(), place.remote(), null)).project();
      return new Root(project, temporary.map(FolderNames.AgentWorktree::root).orElse(cwd));
    }
    return FolderNames.existing(cwd).isPresent()
        ? inLiveWorktree(cwd).orElseGet(() -> byHints(cwd, place, false))
        : byHints(cwd, place, true);
  }

  /** The innermost repository that holds a folder, or held it before its worktree was removed. */
  public synchronized Optional<Root> holding(String folder) {
    Optional<FolderNames.AgentWorktree> temporary =
        FolderNames.agentWorktree(folder)
            .filter(made -> FolderNames.existing(made.root()).isEmpty());
    if (temporary.isPresent()) {
      return holding(temporary.get().repository())
          .map(main -> new Root(main.project(), temporary.get().root()));
    }
    return FolderNames.upwards(folder).stream()
        .takeWhile(above -> FolderNames.existing(above).isEmpty())
        .flatMap(
            gone ->
                catalog.withAlias(new Alias(Kind.WORKTREE, FolderNames.real(gone))).stream()
                    .map(project -> new Root(project.id(), gone)))
        .findFirst()
        .or(() -> inLiveWorktree(folder));
  }

  /** The top of the project's copy that a folder is in, as far as the project's aliases tell. */
  public Optional<Root> rootOf(long project, String folder) {
    List<Alias> aliases =
        catalog.withId(project).map(known -> List.copyOf(known.aliases())).orElse(List.of());
    return FolderNames.agentWorktree(folder)
        .map(FolderNames.AgentWorktree::root)
        .or(
            () ->
                FolderNames.upwards(folder).stream()
                    .filter(
                        above ->
                            aliases.contains(new Alias(Kind.WORKTREE, FolderNames.real(above))))
                    .findFirst())
        .or(
            () ->
                Optional.of(folder)
                    .filter(own -> aliases.contains(new Alias(Kind.FOLDER, FolderNames.real(own)))))
        .map(top -> new Root(project, top));
  }

  /** The project that another machine knew by this name and these aliases. */
  public synchronized Project arriving(String name, List<Alias> aliases) {
    Optional<Project> match = catalog.withAnyAlias(aliases);
    return adopt(match, aliases, List.of(name));
  }

  /**
   * Moves everything of one project into another, which is recognised in its place from then on.
   */
  public synchronized Project merge(Project from, Project into) {
    merge(Map.of(from.id(), into.id()));
    return catalog.withId(into.id()).orElseThrow();
  }

  /** Merges each key's project into its value's, in one pass over the turns. */
  public synchronized void merge(Map<Long, Long> moves) {
    Map<Long, Project> merged = new HashMap<>();
    moves.forEach(
        (from, into) -> {
          Project base = merged.getOrDefault(into, catalog.withId(into).orElseThrow());
          Set<Alias> aliases = new HashSet<>(catalog.withId(from).orElseThrow().aliases());
          aliases.addAll(base.aliases());
          merged.put(into, new Project(into, base.name(), aliases));
        });
    change(
        transaction -> {
          // A turn that is filed under a third project may belong to one of these too.
          Stream.concat(
                  moves.keySet().stream().map(ItemSelection.ALL::inProject),
                  Stream.of(ItemSelection.ALL.ofType(SourceType.AGENT_TURN)))
              .forEach(
                  selection ->
                      archive.scan(
                          selection,
                          stored -> {
                            if (stored.projects().stream().anyMatch(moves::containsKey)) {
                              transaction.put(moved(stored, moves));
                            }
                          }));
          moves.keySet().forEach(transaction::removeProject);
          merged.values().forEach(transaction::putProject);
        });
  }

  private static Stored moved(Stored stored, Map<Long, Long> moves) {
    long project = moves.getOrDefault(stored.project(), stored.project());
    if (!(stored.item() instanceof Turn turn) || turn.place().roots().isEmpty()) {
      return new Stored(project, stored.item());
    }
    List<Root> roots = new ArrayList<>(turn.place().roots());
    roots.replaceAll(
        root -> new Root(moves.getOrDefault(root.project(), root.project()), root.folder()));
    return new Stored(project, Stored.of(turn.withPaths(roots.getFirst()::absolute), roots).item());
  }

  public synchronized Project rename(Project project, String name) {
    if (!name.equalsIgnoreCase(project.name()) && !catalog.isFree(name)) {
      throw new UsageException(
          "the name '%s' is taken or reserved; choose another".formatted(name));
    }
    Project renamed = new Project(project.id(), Texts.oneLine(name), project.aliases());
    change(transaction -> transaction.putProject(renamed));
    return renamed;
  }

  public synchronized void remove(long project) {
    change(transaction -> transaction.removeProject(project));
  }

  private Optional<Root> inLiveWorktree(String cwd) {
    Optional<Worktree> tree =
        FolderNames.upwards(cwd).stream()
            .flatMap(folder -> FolderNames.existing(folder).stream())
            .findFirst()
            .flatMap(Worktree::containing);
    try {
      return tree.map(
          found -> {
            String root = FolderNames.of(found.root());
            String spelled =
                FolderNames.upwards(cwd).stream()
                    .filter(folder -> FolderNames.real(folder).equals(root))
                    .findFirst()
                    .orElse(root);
            return new Root(of(found).id(), spelled);
          });
    } catch (RecollectException unreadable) {
      LOG.fine("Git cannot read a conversation's repository; its folder stands for it");
      return Optional.empty();
    }
  }

  private Root byHints(String cwd, Turn.Place place, boolean gone) {
    List<Alias> remote =
        Stream.ofNullable(place.remote())
            .filter(url -> !url.isBlank())
            .map(url -> new Alias(Kind.REMOTE, Remotes.normalise(url)))
            .toList();
    Optional<Project> byRemote = catalog.withAnyAlias(remote);
    String real = FolderNames.real(cwd);
    for (String folder : gone ? FolderNames.upwards(real) : List.of(real)) {
      Optional<Project> above = catalog.withAlias(new Alias(Kind.WORKTREE, folder));
      if (above.isPresent()) {
        int below = real.length() - folder.length();
        return new Root(
            adopt(byRemote.or(() -> above), remote, List.of()).id(),
            cwd.substring(0, Math.max(0, cwd.length() - below)));
      }
    }
    Optional<Project> match = byRemote.or(() -> catalog.withAlias(new Alias(Kind.FOLDER, real)));
    Optional<Root> inside =
        gone && match.isEmpty() && remote.isEmpty() ? inLiveWorktree(cwd) : Optional.empty();
    if (inside.isPresent()) {
      return inside.get();
    }
    boolean wasRepository =
        gone
            && (!remote.isEmpty()
                || (place.branch() != null
                    && !place.branch().isBlank()
                    && !place.branch().equals("HEAD")));
    List<Alias> aliases =
        Stream.concat(
                remote.stream(),
                Stream.of(new Alias(wasRepository ? Kind.WORKTREE : Kind.FOLDER, real)))
            .toList();
    return new Root(
        adopt(
                match,
                aliases,
                FolderNames.namesFor(remote.isEmpty() ? cwd : "/" + remote.getFirst().value()))
            .id(),
        cwd);
  }

  /**
   * Adds aliases to a project, or founds one. A folder changes hands; a remote or a root commit
   * does not.
   */
  private Project adopt(Optional<Project> match, List<Alias> strongestFirst, List<String> names) {
    Project base =
        match.orElseGet(
            () ->
                new Project(
                    catalog.freeId(strongestFirst.getFirst()), catalog.freeName(names), Set.of()));
    Set<Alias> aliases = new HashSet<>(base.aliases());
    strongestFirst.stream()
        .filter(alias -> !alias.kind().isPortable() || catalog.withAlias(alias).isEmpty())
        .forEach(aliases::add);
    Project project = new Project(base.id(), base.name(), aliases);
    if (writable && !project.equals(base)) {
      change(transaction -> transaction.putProject(project));
    }
    return project;
  }

  private void change(Consumer<Transaction> work) {
    archive.write(work);
    catalog = new ProjectCatalog(archive.projects());
  }

  private static FileTime configured(Worktree tree) {
    try {
      return Files.getLastModifiedTime(tree.commonDir().resolve("config"));
    } catch (IOException _) {
      return FileTime.fromMillis(0);
    }
  }
}
