package dev.recollect.ingest;

import dev.recollect.archive.Selection;
import dev.recollect.archive.StateKey;
import dev.recollect.code.SourceFiles;
import dev.recollect.git.Repository;
import dev.recollect.git.Worktree;
import dev.recollect.model.Commit;
import dev.recollect.model.Hashes;
import dev.recollect.model.LineHashes;
import dev.recollect.model.Project;
import dev.recollect.model.RecollectException;
import dev.recollect.model.SourceType;
import dev.recollect.model.Step;
import dev.recollect.model.Stored;
import dev.recollect.model.Turn;
import dev.recollect.project.Catalog;
import dev.recollect.project.Folders;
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

  private final Memory memory;
  private final Catalog catalog;
  private final Map<Worktree, Set<String>> branches = new HashMap<>();
  private final Map<Worktree, Long> copies = new LinkedHashMap<>();

  RemovedWorktrees(Memory memory) {
    this.memory = memory;
    this.catalog = memory.projects().catalog();
  }

  /** Weighs the evidence only when a folder or a repository is new. */
  void adopt(boolean afresh) {
    List<Project> lost =
        catalog.all().stream()
            .filter(project -> !project.isRepository())
            .filter(
                project ->
                    foldersOf(project).stream()
                        .allMatch(folder -> Folders.existing(folder).isEmpty()))
            .toList();
    String situation =
        Hashes.hex(
            Hashes.of(
                lost.stream().map(Project::id).toList().toString(),
                memory.checkouts().all().toString()));
    if (lost.isEmpty()
        || (!afresh && memory.archive().state(WEIGHED).equals(Optional.of(situation)))) {
      return;
    }
    for (Checkouts.Checkout checkout : memory.checkouts().all()) {
      checkout
          .worktree()
          .ifPresent(tree -> copies.put(tree, memory.checkouts().projectOf(checkout)));
    }
    Map<Long, Long> moves = new HashMap<>();
    lost.forEach(project -> ownerOf(project).ifPresent(owner -> moves.put(project.id(), owner)));
    if (!moves.isEmpty()) {
      memory.projects().merge(moves);
    }
    memory.archive().write(transaction -> transaction.setState(WEIGHED, situation));
  }

  private Optional<Long> ownerOf(Project lost) {
    List<String> folders = foldersOf(lost);
    List<Turn> turns = new ArrayList<>();
    memory
        .archive()
        .scan(
            Selection.ALL.ofType(SourceType.AGENT_TURN).inProject(lost.id()),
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
                    .anyMatch(folder -> Folders.contains(Folders.normalise(top), folder)));
  }

  private Stream<Long> projectsWith(Turn.CommitMade made) {
    return Stream.ofNullable(made.hash())
        .filter(hash -> hash.matches("[0-9a-f]{7,64}"))
        .flatMap(hash -> memory.archive().idsStartingWith(SourceType.COMMIT, hash, 2).stream())
        .flatMap(id -> memory.archive().get(id).stream())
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
      memory
          .archive()
          .scan(
              Selection.ALL.inSession(session),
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
                            .anyMatch(branch -> folder.endsWith(Folders.nameOf(branch))));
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
    String main = Folders.of(tree.mainFolder());
    Pattern name = Pattern.compile(Pattern.quote(Folders.nameOf(main)) + "(?:[-_.].*)?");
    return Folders.upwards(folder).stream()
        .takeWhile(above -> !Folders.contains(above, main))
        .anyMatch(above -> name.matcher(Folders.nameOf(above)).matches());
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
