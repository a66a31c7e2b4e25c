package dev.recollect.feature.indexing;

import dev.recollect.base.model.Project;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.SourceEntry;
import dev.recollect.component.archive.StateKey;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.project.FolderNames;
import dev.recollect.component.project.Projects;
import dev.recollect.feature.provenance.WorktreeState;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The work trees that are indexed. One that a request has come from gives its code and commits; one
 * that only the logs name gives its commits.
 */
public final class IndexedWorktrees {
  private static final StateKey<State> KEY = new StateKey<>("checkouts", State.class);

  private static final StateKey<State> NAMED = new StateKey<>("named_checkouts", State.class);

  public record Checkout(String root, String commonDir) {
    static Checkout of(Worktree tree) {
      return new Checkout(tree.root().toString(), tree.commonDir().toString());
    }

    /** Empty once the folder is gone, or is another repository's. */
    public Optional<Worktree> worktree() {
      return Worktree.containing(Path.of(root)).filter(tree -> of(tree).equals(this));
    }
  }

  record State(List<Checkout> checkouts) {}

  private final Archive archive;
  private final Projects projects;
  private volatile List<Checkout> checkouts;
  private volatile List<Checkout> named;
  private volatile Map<String, Set<Long>> hiddenByViewer = new ConcurrentHashMap<>();

  public IndexedWorktrees(Archive archive, Projects projects) {
    this.archive = archive;
    this.projects = projects;
    this.checkouts = archive.state(KEY).map(State::checkouts).orElse(List.of());
    this.named = archive.state(NAMED).map(State::checkouts).orElse(List.of());
  }

  /** Those that were visited come first. */
  public List<Checkout> all() {
    return Stream.concat(checkouts.stream(), named.stream()).distinct().toList();
  }

  /**
   * The work trees whose branches say what has shipped. The viewer speaks for its whole repository.
   */
  public List<WorktreeState> clones(@Nullable Worktree viewer) {
    Checkout own = viewer != null && contains(viewer) ? Checkout.of(viewer) : null;
    return all().stream()
        .filter(
            checkout ->
                own == null
                    || checkout.equals(own)
                    || !checkout.commonDir().equals(own.commonDir()))
        .map(
            checkout ->
                new WorktreeState(
                    projectOf(checkout),
                    Path.of(checkout.root()),
                    CommitSource.holderOf(Path.of(checkout.commonDir()))))
        .toList();
  }

  /** Whether a request has come from it. */
  boolean contains(Worktree tree) {
    return checkouts.contains(Checkout.of(tree));
  }

  void add(Worktree tree) {
    if (!contains(tree)) {
      store(Stream.concat(checkouts.stream(), Stream.of(Checkout.of(tree))).toList());
    }
  }

  void addNamed(Worktree tree) {
    if (!all().contains(Checkout.of(tree))) {
      storeNamed(Stream.concat(named.stream(), Stream.of(Checkout.of(tree))).toList());
    }
  }

  /**
   * Lets go of a work tree's code, and of its commits unless it is the only trace of them or they
   * are shared.
   */
  public void drop(Checkout checkout, boolean evenLastCommits, WriteBatch batch) {
    List<Checkout> others = all().stream().filter(other -> !other.equals(checkout)).toList();
    List<Long> holders = new ArrayList<>(List.of(CodeSource.holderOf(Path.of(checkout.root()))));
    holders.addAll(WorktreeState.holdersOf(Path.of(checkout.root())));
    boolean shared =
        others.stream().anyMatch(other -> other.commonDir().equals(checkout.commonDir()));
    if (!shared
        && (evenLastCommits
            || others.stream().anyMatch(other -> projectOf(other) == projectOf(checkout)))) {
      holders.add(CommitSource.historyHolderOf(Path.of(checkout.commonDir())));
      holders.add(CommitSource.holderOf(Path.of(checkout.commonDir())));
    }
    holders.forEach(
        holder -> archive.holdings(holder).forEach(holding -> batch.release(holder, holding)));
    batch.flush();
    store(checkouts.stream().filter(others::contains).toList());
    storeNamed(named.stream().filter(others::contains).toList());
  }

  public long projectOf(Checkout checkout) {
    return projects
        .catalog()
        .withAlias(
            new Project.Alias(Project.Kind.GIT_FOLDER, FolderNames.normalise(checkout.commonDir())))
        .map(Project::id)
        .orElse(Project.NONE);
  }

  /**
   * The versions of files that a caller should not see: those that only other worktrees have. For
   * any project but the caller's, the first of its work trees speaks for it.
   */
  public Set<Long> hiddenFrom(@Nullable Worktree viewer) {
    return hiddenByViewer.computeIfAbsent(
        viewer == null ? "" : viewer.root().toString(),
        root -> {
          Set<Long> hidden = new HashSet<>();
          for (List<Checkout> copies :
              checkouts.stream().collect(Collectors.groupingBy(this::projectOf)).values()) {
            if (copies.size() > 1) {
              Set<Long> others =
                  copies.stream()
                      .flatMap(this::versionsIn)
                      .collect(Collectors.toCollection(HashSet::new));
              versionsIn(
                      copies.stream()
                          .filter(copy -> copy.root().equals(root))
                          .findFirst()
                          .orElse(copies.getFirst()))
                  .forEach(others::remove);
              hidden.addAll(others);
            }
          }
          return Set.copyOf(hidden);
        });
  }

  public void filesChanged() {
    hiddenByViewer = new ConcurrentHashMap<>();
  }

  private Stream<Long> versionsIn(Checkout checkout) {
    return archive.holdings(CodeSource.holderOf(Path.of(checkout.root()))).stream()
        .map(SourceEntry::group);
  }

  private void store(List<Checkout> next) {
    archive.write(transaction -> transaction.setState(KEY, new State(next)));
    checkouts = next;
    filesChanged();
  }

  private void storeNamed(List<Checkout> next) {
    archive.write(transaction -> transaction.setState(NAMED, new State(next)));
    named = next;
  }
}
