package dev.recollect.feature.injection;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Commit;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Days;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.component.git.Repository;
import dev.recollect.component.git.Worktree;
import dev.recollect.feature.history.AutomaticRuns;
import dev.recollect.feature.history.Handover;
import dev.recollect.feature.history.TurnQuotes;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.provenance.CommitLinks;
import dev.recollect.feature.provenance.WorkingCommands;
import dev.recollect.feature.search.hit.HitFactory;
import dev.recollect.feature.setup.HookErrors;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The sections of a briefing that come from conversations and git. Each states what happened, and
 * none gives an order.
 */
record WorkSummary(Storage storage, Caller caller, IndexRefresher.Here here, AgentSession session) {
  private static final int RECENT_TURNS = 150;
  private static final int MOST_COMMITS = 3;
  private static final int COMMITS_READ = 12;
  private static final int MOST_FILES = 8;
  private static final int MOST_REQUESTS = 8;
  private static final Duration GIT_PATIENCE = Duration.ofSeconds(1);

  /**
   * For a new conversation: where the last one stopped, what has happened since, and how the
   * project is checked.
   */
  List<Briefing.Section> ofProject(Project project) {
    List<Turn> recent = RecentTurns.of(storage, project.id(), RECENT_TURNS).toList();
    Optional<String> branch = Optional.ofNullable(here.tree()).flatMap(Worktree::branch);
    List<Briefing.Section> sections = new ArrayList<>();
    lastTurn(recent, branch)
        .ifPresent(
            last ->
                Handover.of(storage.archive(), links(), last.agent(), last.session())
                    .ifPresent(
                        handover -> {
                          sections.add(lastConversation(last, handover, branch));
                          sections.add(commitsSince(last.endTime(), handover));
                        }));
    sections.add(uncommitted(branch));
    sections.add(
        new Briefing.Section(
            "Commands that have passed here lately:",
            Briefing.Line.plain(
                Stream.of(WorkingCommands.in(recent))
                    .filter(all -> !all.isEmpty())
                    .map(all -> all.stream().collect(Collectors.joining("`, `", "`", "`"))))));
    return sections;
  }

  /** For a conversation that has just been compacted: its own requests and decisions. */
  List<Briefing.Section> ofOwnPast() {
    List<Stored> stored = Handover.turnsOf(storage.archive(), session.app(), session.session());
    if (stored.isEmpty()) {
      return List.of();
    }
    List<Turn> requests =
        stored.stream()
            .map(one -> (Turn) one.item())
            .filter(
                turn ->
                    turn.prompt() != null && (turn.position() == 0 || TurnQuotes.hasSubject(turn)))
            .toList();
    Handover handover = Handover.of(storage.archive(), links(), stored);
    int skipped = requests.size() - MOST_REQUESTS;
    return List.of(
        new Briefing.Section(
            "What the user asked in this conversation, "
                + (skipped > 0 ? "first and lately:" : "in order:"),
            Stream.concat(
                    requests.stream().limit(1), requests.stream().skip(1L + Math.max(0, skipped)))
                .map(
                    turn ->
                        new Briefing.Line(
                            TurnQuotes.request(turn), turn.id(), InjectionReason.OWN_REQUESTS))
                .toList()),
        new Briefing.Section(
            "What was decided in it:", Briefing.Line.plain(handover.decisions().stream())),
        new Briefing.Section(
            "What it has done:",
            Briefing.Line.plain(
                Stream.concat(edited(handover), handover.delivery().describe().stream()))));
  }

  /** Work goes on where its branch was left, whatever was done on others meanwhile. */
  private Optional<Turn> lastTurn(List<Turn> recent, Optional<String> branch) {
    Set<String> automatic =
        AutomaticRuns.among(
            recent.reversed().stream().collect(Collectors.groupingBy(Turn::session)).values());
    List<Turn> others =
        recent.stream().filter(turn -> !turn.session().equals(session.session())).toList();
    Set<String> ended = new HashSet<>();
    List<Turn> held =
        others.stream()
            .filter(turn -> turn.subagent() == null && !automatic.contains(turn.session()))
            // A conversation belongs to the branch that it ended on.
            .filter(turn -> ended.add(turn.session()))
            .toList();
    return Stream.of(
            held.stream()
                .filter(turn -> branch.isPresent() && branch.get().equals(turn.place().branch())),
            held.stream(),
            others.stream())
        .flatMap(turns -> turns)
        .findFirst();
  }

  private Briefing.Section lastConversation(Turn last, Handover handover, Optional<String> branch) {
    String place =
        handover.branch() == null || branch.isEmpty()
            ? "here"
            : branch.get().equals(handover.branch())
                ? "on this branch"
                : "here, on another branch, " + handover.branch();
    List<String> lines =
        Stream.of(
                handover.story().stream(),
                handover.delivery().describe().stream(),
                handover.looseEnds().stream(),
                edited(handover))
            .flatMap(some -> some)
            .toList();
    return new Briefing.Section(
        "The last conversation %s (%s, %s):"
            .formatted(
                place,
                last.agent().label(),
                LocalDate.ofInstant(last.time(), caller.environment().zone())),
        Stream.concat(
                lines.stream()
                    .limit(1)
                    .map(
                        line ->
                            new Briefing.Line(line, last.id(), InjectionReason.LAST_CONVERSATION)),
                Briefing.Line.plain(lines.stream().skip(1)).stream())
            .toList());
  }

  private static Stream<String> edited(Handover handover) {
    return listed(
            handover.files().stream().filter(path -> !Project.Root.isAbsolute(path)).toList(),
            MOST_FILES / 2)
        .map(files -> "Edited: " + files);
  }

  /** Only those of this checkout, since an agent takes what is listed to be in its code. */
  private Briefing.Section commitsSince(Instant since, Handover handover) {
    return new Briefing.Section(
        "The latest commits since then:",
        fromGit(repository -> repository.latestCommits(since, COMMITS_READ, GIT_PATIENCE)).stream()
            .map(Commit::idOf)
            .flatMap(id -> storage.archive().get(id).stream())
            .map(stored -> (Commit) stored.item())
            .filter(commit -> commit.time().isBefore(Days.latestPlausible()))
            .filter(
                commit ->
                    !commit.isMerge() && !handover.delivery().commits().contains(commit.subject()))
            .limit(MOST_COMMITS)
            .map(commit -> Briefing.Line.of(commit.subject(), commit.id()))
            .toList());
  }

  private Briefing.Section uncommitted(Optional<String> branch) {
    return new Briefing.Section(
        "Uncommitted now%s:".formatted(branch.map(name -> " on " + name).orElse("")),
        Briefing.Line.plain(
            listed(fromGit(repository -> repository.uncommittedFiles(GIT_PATIENCE)), MOST_FILES)));
  }

  /** A slow git costs one section, and not the briefing. */
  private List<String> fromGit(Function<Repository, List<String>> query) {
    try {
      return here.tree() == null ? List.of() : query.apply(new Repository(here.tree()));
    } catch (RecollectException slow) {
      HookErrors.add(caller.environment(), HookEvent.SESSION_START.label(), slow);
      return List.of();
    }
  }

  private static Stream<String> listed(List<String> files, int most) {
    return files.isEmpty()
        ? Stream.of()
        : Stream.of(
            String.join(", ", files.subList(0, Math.min(most, files.size())))
                + (files.size() > most ? " and more" : ""));
  }

  private CommitLinks links() {
    return new HitFactory(storage, caller).links;
  }
}
