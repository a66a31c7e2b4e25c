package dev.recollect.feature.indexing;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Commit;
import dev.recollect.base.model.LineHashes;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Hashes;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.archive.StateKey;
import dev.recollect.component.code.SourceFiles;
import dev.recollect.component.git.Repository;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.project.FolderNames;
import dev.recollect.component.project.ProjectCatalog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Gives a project that is only a folder, and one that is gone, to the repository that it was a copy
 * of. A name alone proves nothing: two unrelated folders are often called the same.
 */
final class RemovedWorktrees {
  private static final StateKey<String> WEIGHED = new StateKey<>("removed_worktrees", String.class);
  private static final Set<String> COMMON_BRANCHES =
      Set.of("HEAD", "main", "master", "trunk", "develop", "dev");
  private static final Pattern WORKTREE_FOLDER = Pattern.compile("(?i)worktrees?/|/workspaces/");

  /** One hint may be chance. */
  private static final int HINTS_NEEDED = 2;

  private final Storage storage;
  private final ProjectCatalog catalog;
  private final Map<Worktree, Set<String>> branches = new HashMap<>();
  private final Map<Worktree, Long> copies = new LinkedHashMap<>();

  RemovedWorktrees(Storage storage) {
    this.storage = storage;
    this.catalog = storage.projects().catalog();
  }

  /** Weighs the evidence only when a folder or a repository is new. */
  void adopt(boolean afresh) {
    List<Project> lost =
        catalog.all().stream()
            .filter(project -> !project.isRepository())
            .filter(
                project ->
                    foldersOf(project).stream()
                        .allMatch(folder -> FolderNames.existing(folder).isEmpty()))
            .toList();
    String situation =
        Hashes.hex(
            Hashes.of(
                lost.stream().map(Project::id).toList().toString(),
                storage.checkouts().all().toString()));
    if (lost.isEmpty()
        || (!afresh && storage.archive().state(WEIGHED).equals(Optional.of(situation)))) {
      return;
    }
    for (IndexedWorktrees.Checkout checkout : storage.checkouts().all()) {
      checkout
          .worktree()
          .ifPresent(tree -> copies.put(tree, storage.checkouts().projectOf(checkout)));
    }
    Map<Long, Long> moves = new HashMap<>();
    lost.forEach(project -> ownerOf(project).ifPresent(owner -> moves.put(project.id(), owner)));
    if (!moves.isEmpty()) {
      storage.projects().merge(moves);
    }
    storage.archive().write(transaction -> transaction.setState(WEIGHED, situation));
  }

  private Optional<Long> ownerOf(Project lost) {
    List<String> folders = foldersOf(lost);
    List<Turn> turns = new ArrayList<>();
    storage
        .archive()
        .scan(
            ItemSelection.ALL.ofType(SourceType.AGENT_TURN).inProject(lost.id()),
            stored -> turns.add((Turn) stored.item()));
    return only(copiesWhere(tree -> isRecordedBy(tree, folders)))
        .or(
            () ->
                only(
                    turns.stream()
                        .flatMap(turn -> turn.commitsMade().stream())
                        .flatMap(this::projectsWith)))
        .or(() -> byConversations(turns))
        .or(() -> only(copiesWhere(tree -> hints(tree, folders, turns) >= HINTS_NEEDED)));
  }

  private static boolean isRecordedBy(Worktree tree, List<String> folders) {
    return tree.linkedFolders().stream()
        .anyMatch(
            top ->
                folders.stream()
                    .anyMatch(folder -> FolderNames.contains(FolderNames.normalise(top), folder)));
  }

  private Stream<Long> projectsWith(Turn.CommitMade made) {
    return Stream.ofNullable(made.hash())
        .filter(hash -> hash.matches("[0-9a-f]{7,64}"))
        .flatMap(hash -> storage.archive().idsStartingWith(SourceType.COMMIT, hash, 2).stream())
        .flatMap(id -> storage.archive().get(id).stream())
        .filter(
            stored ->
                stored.item() instanceof Commit commit
                    && commit.subject().startsWith(made.subject()))
        .map(Stored::project);
  }

  /** The one repository in which most of the folder's conversations also had turns. */
  private Optional<Long> byConversations(List<Turn> turns) {
    List<String> sessions = turns.stream().map(Turn::session).distinct().toList();
    Map<Long, Integer> votes = new HashMap<>();
    for (String session : sessions) {
      Set<Long> reached = new HashSet<>();
      storage
          .archive()
          .scan(
              ItemSelection.ALL.inSession(session),
              stored -> {
                // A file that it edited elsewhere does not say what its own folder was.
                if (((Turn) stored.item()).place().roots().isEmpty()) {
                  reached.add(stored.project());
                }
              });
      reached.forEach(project -> votes.merge(project, 1, Integer::sum));
    }
    return only(
        votes.entrySet().stream()
            .filter(vote -> 2 * vote.getValue() > sessions.size())
            .map(Map.Entry::getKey));
  }

  private long hints(Worktree tree, List<String> folders, List<Turn> turns) {
    List<String> worked =
        turns.stream()
            .flatMap(turn -> Stream.ofNullable(turn.place().branch()))
            .filter(branch -> !branch.isBlank() && !COMMON_BRANCHES.contains(branch))
            .distinct()
            .toList();
    boolean named = folders.stream().anyMatch(folder -> isNamedAfter(tree, folder));
    boolean shapedLikeWorktree =
        folders.stream()
            .anyMatch(
                folder ->
                    WORKTREE_FOLDER.matcher(folder).find()
                        || worked.stream()
                            .anyMatch(branch -> folder.endsWith(FolderNames.nameOf(branch))));
    return Stream.of(
            named,
            named && shapedLikeWorktree,
            !worked.isEmpty()
                && !Collections.disjoint(
                    worked, branches.computeIfAbsent(tree, RemovedWorktrees::branchesOf)),
            hasFilesOf(tree, turns))
        .filter(hint -> hint)
        .count();
  }

  /** As in {@code shop-fix}, {@code shop.worktrees/fix} and {@code workspaces/shop/fix}. */
  private static boolean isNamedAfter(Worktree tree, String folder) {
    String main = FolderNames.of(tree.mainFolder());
    Pattern name = Pattern.compile(Pattern.quote(FolderNames.nameOf(main)) + "(?:[-_.].*)?");
    return FolderNames.upwards(folder).stream()
        .takeWhile(above -> !FolderNames.contains(above, main))
        .anyMatch(above -> name.matcher(FolderNames.nameOf(above)).matches());
  }

  /** Whether most of the edited files are here, each with a line that was written or replaced. */
  private static boolean hasFilesOf(Worktree tree, List<Turn> turns) {
    Map<String, Set<Integer>> lines = new HashMap<>();
    turns.stream()
        .flatMap(turn -> turn.stepsOf(Step.Edit.class).stream())
        .filter(edit -> !Project.Root.isAbsolute(edit.path()))
        .forEach(
            edit -> {
              Set<Integer> touched = lines.computeIfAbsent(edit.path(), _ -> new HashSet<>());
              touched.addAll(edit.added());
              touched.addAll(edit.removed());
            });
    long found =
        lines.keySet().stream()
            .filter(
                path ->
                    SourceFiles.read(tree.root(), path) instanceof SourceFiles.Text(String text)
                        && !Collections.disjoint(lines.get(path), LineHashes.of(text)))
            .count();
    return 2 * found > lines.size();
  }

  private static Set<String> branchesOf(Worktree tree) {
    try {
      return new Repository(tree).branchNames();
    } catch (RecollectException _) {
      return Set.of();
    }
  }

  private Stream<Long> copiesWhere(Predicate<Worktree> test) {
    return copies.keySet().stream().filter(test).map(copies::get);
  }

  private Optional<Long> only(Stream<Long> projects) {
    List<Long> repositories =
        projects
            .distinct()
            .filter(id -> catalog.withId(id).filter(Project::isRepository).isPresent())
            .toList();
    return repositories.size() == 1 ? Optional.of(repositories.getFirst()) : Optional.empty();
  }

  private static List<String> foldersOf(Project project) {
    return project.aliases().stream().map(Project.Alias::value).toList();
  }
}
