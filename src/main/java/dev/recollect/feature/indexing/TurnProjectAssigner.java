package dev.recollect.feature.indexing;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Project;
import dev.recollect.base.model.Project.Root;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.project.FolderNames;
import dev.recollect.component.project.Projects;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Files each turn under the repositories that hold the files it edited, and under the project of
 * the folder that it ran in. One serves a single pass.
 */
final class TurnProjectAssigner {
  /** An agent's plans and memories are no work on a repository of dot files that holds them. */
  private static final Pattern AGENT_STATE =
      Pattern.compile(
          "/\\.(?:claude|codex|gemini|cursor|copilot)/(?:plans|projects|memories|tmp|session-state)/");

  /** The repositories that a turn edited, its own first. */
  private record Visit(Instant time, List<Root> repositories) {}

  private final Archive archive;
  private final Projects projects;
  private final Map<Turn.Place, Root> homes = new HashMap<>();
  private final Map<String, Optional<Root>> holders = new HashMap<>();
  private final Map<String, List<Visit>> visits = new HashMap<>();
  private final Set<String> outsideGit = new HashSet<>();

  TurnProjectAssigner(Archive archive, Projects projects) {
    this.archive = archive;
    this.projects = projects;
  }

  /** Places a turn whose paths are as its log spells them. */
  Stored place(Turn turn) {
    Root home = homes.get(turn.place());
    if (home == null || projects.catalog().withId(home.project()).isEmpty()) {
      home = projects.locate(turn.place());
      homes.put(turn.place(), home);
    }
    if (home.folder().isEmpty()) {
      return byEdits(turn, home);
    }
    if (!isRepository(home)) {
      outsideGit.add(turn.session());
    }
    String cwd = cwdOf(turn);
    return byEdits(turn.withPaths(path -> FolderNames.resolve(cwd, path)), home);
  }

  /**
   * Once the placed turns are stored, moves those that only talked, outside any repository, to
   * where their conversation worked.
   */
  void gatherConversations(WriteBatch batch) {
    for (String session : outsideGit) {
      archive.scan(
          ItemSelection.ALL.inSession(session),
          stored -> {
            Stored gathered = withConversation(stored);
            if (!gathered.equals(stored)) {
              batch.put(gathered.project(), gathered.item());
            }
          });
      visits.remove(session);
    }
  }

  /** Places a turn that an earlier release filed by its folder alone. */
  Stored mend(Stored stored) {
    return withConversation(withEdits(stored));
  }

  private Stored withEdits(Stored stored) {
    return stored.item() instanceof Turn turn
            && turn.place().roots().isEmpty()
            && !turn.files().isEmpty()
        ? homeOf(stored, turn)
            .map(home -> byEdits(turn.withPaths(home::absolute), home))
            .orElse(stored)
        : stored;
  }

  private Stored byEdits(Turn turn, Root home) {
    Map<Root, Integer> files = new LinkedHashMap<>();
    turn.files()
        .forEach(
            file -> holderOf(file, home).ifPresent(root -> files.merge(root, 1, Integer::sum)));
    boolean staysHome =
        isRepository(home)
            && files.keySet().stream().anyMatch(root -> root.project() == home.project());
    Stream<Root> busiestFirst =
        files.keySet().stream()
            .filter(root -> !root.equals(home))
            .sorted(Comparator.comparing(files::get, Comparator.reverseOrder()));
    List<Root> roots =
        (staysHome
                ? Stream.concat(Stream.of(home), busiestFirst)
                : Stream.concat(busiestFirst, Stream.of(home)))
            .filter(root -> files.isEmpty() || root.project() != Project.NONE)
            .toList();
    return Stored.of(turn, roots);
  }

  private Optional<Root> holderOf(String file, Root home) {
    Optional<Root> own = Optional.of(home).filter(root -> root.holds(file));
    if (!Root.isAbsolute(file) || AGENT_STATE.matcher(file).find()) {
      return own;
    }
    String folder = FolderNames.parentOf(file);
    Optional<Root> holder = holders.get(folder);
    if (holder == null
        || holder.filter(root -> projects.catalog().withId(root.project()).isEmpty()).isPresent()) {
      holder = projects.holding(folder);
      holders.put(folder, holder);
    }
    return holder
        .filter(root -> root.holds(file) && (own.isEmpty() || home.holds(root.folder())))
        .or(() -> own);
  }

  private Stored withConversation(Stored stored) {
    if (!(stored.item() instanceof Turn turn)
        || !turn.place().roots().isEmpty()
        || isRepository(stored.project())) {
      return stored;
    }
    List<Visit> all = visits.computeIfAbsent(turn.session(), this::visitsOf);
    Optional<Root> home = all.isEmpty() ? Optional.empty() : homeOf(stored, turn);
    if (home.isEmpty()) {
      return stored;
    }
    // Talk is about the work just done; before any, about the first.
    Visit nearest =
        all.reversed().stream()
            .filter(visit -> !visit.time().isAfter(turn.time()))
            .findFirst()
            .orElse(all.getFirst());
    return Stored.of(
        turn.withPaths(home.get()::absolute),
        Stream.concat(nearest.repositories().stream(), home.stream()).toList());
  }

  private List<Visit> visitsOf(String session) {
    List<Visit> found = new ArrayList<>();
    archive.scan(
        ItemSelection.ALL.inSession(session),
        stored -> {
          Turn turn = (Turn) withEdits(stored).item();
          List<Root> repositories =
              turn.place().roots().stream().filter(this::isRepository).toList();
          if (!repositories.isEmpty() && !turn.files().isEmpty()) {
            found.add(new Visit(turn.time(), repositories));
          }
        });
    return found;
  }

  private Optional<Root> homeOf(Stored stored, Turn turn) {
    return projects.rootOf(stored.project(), cwdOf(turn));
  }

  private boolean isRepository(Root root) {
    return isRepository(root.project());
  }

  /** A removed worktree that is known by its folder alone counts too. */
  private boolean isRepository(long project) {
    return projects
        .catalog()
        .withId(project)
        .filter(known -> known.isRepository() || !known.aliasesOf(Project.Kind.WORKTREE).isEmpty())
        .isPresent();
  }

  private static String cwdOf(Turn turn) {
    return FolderNames.normalise(requireNonNullElse(turn.place().cwd(), ""));
  }
}
