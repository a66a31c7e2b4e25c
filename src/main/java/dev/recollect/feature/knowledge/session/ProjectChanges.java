package dev.recollect.feature.knowledge.session;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Note;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.format.Entry;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.format.TasksFile;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.task.Checkpoints;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one project holds, set against what it held at the last session. */
final class ProjectChanges {
  private static final int SHOWN = 5;
  private static final int CHECKPOINTS = 3;

  private final StoreAccess access;
  private final ProjectFolder projectFolder;
  final List<Finding> findings;
  final List<Task> tasks;

  ProjectChanges(StoreAccess access, ProjectFolder projectFolder) {
    this(access, projectFolder, List.of(projectFolder));
  }

  private ProjectChanges(
      StoreAccess access, ProjectFolder projectFolder, List<ProjectFolder> read) {
    this.access = access;
    this.projectFolder = projectFolder;
    findings =
        read.stream()
            .flatMap(one -> Findings.every(one).stream())
            .map(LocatedEntry::entry)
            .toList();
    tasks =
        read.stream()
            .flatMap(one -> TasksFile.read(one.read(ProjectFolder.TASKS)).stream())
            .toList();
  }

  /** For the caller's own project, it takes in the repository's others. */
  static ProjectChanges forSession(StoreAccess access, ProjectFolder projectFolder) {
    List<ProjectFolder> here = access.allHere();
    return new ProjectChanges(
        access, projectFolder, here.indexOf(projectFolder) == 0 ? here : List.of(projectFolder));
  }

  SessionContext brief(Session session, List<Session> earlier) {
    Predicate<String> inScope =
        scope ->
            session.agentScope() == null
                || scope.equals(Note.SHARED)
                || scope.equals(session.agentScope());
    Optional<Instant> last =
        earlier.stream()
            .map(one -> requireNonNullElse(one.endedAt(), one.startedAt()))
            .max(Comparator.naturalOrder());
    // Ids tell what a sync brought, however old it is. Times serve after a session of phren's,
    // which kept no ids.
    MarkdownLines file = access.local().read(seenFile());
    Set<String> seen = new HashSet<>(file.lines(0, file.size()));
    BiPredicate<String, Instant> isNew =
        (key, made) ->
            last.isPresent() && (seen.isEmpty() ? made.isAfter(last.get()) : !seen.contains(key));
    Map<Boolean, List<Finding>> byNovelty =
        findings.stream()
            .filter(finding -> !finding.isHistory() && inScope.test(finding.bullet().scope()))
            .sorted(Comparator.comparing(ProjectChanges::timeOf).reversed())
            .collect(
                Collectors.partitioningBy(finding -> isNew.test(finding.key(), timeOf(finding))));
    List<Finding> fresh = byNovelty.getOrDefault(true, List.of());
    List<Task> open =
        tasks.stream().filter(task -> !task.isDone() && inScope.test(task.scope())).toList();
    return new SessionContext(
        session.sessionId(),
        session.project(),
        session.agentScope(),
        earlier.stream()
            .filter(
                one ->
                    one.summary() != null
                        && inScope.test(requireNonNullElse(one.agentScope(), Note.SHARED)))
            .findFirst()
            .map(Session::summary)
            .orElse(null),
        last.isPresent() ? fresh.size() : null,
        fresh.stream().limit(SHOWN).map(ProjectChanges::labelled).toList(),
        open.stream()
            .filter(
                task ->
                    task.section() != Task.Section.ACTIVE
                        && isNew.test(
                            task.key(),
                            instant(task.field("created").orElse("")).orElse(Instant.EPOCH)))
            .limit(SHOWN)
            .map(Task::text)
            .toList(),
        byNovelty.getOrDefault(false, List.of()).stream()
            .filter(finding -> finding.status() == Note.Status.ACTIVE)
            .limit(Math.max(0, SHOWN - fresh.size()))
            .map(Finding::text)
            .toList(),
        open.stream()
            .filter(task -> task.section() == Task.Section.ACTIVE)
            .limit(SHOWN)
            .map(Task::text)
            .toList(),
        new Checkpoints(access)
            .list(projectFolder).stream()
                .filter(point -> open.stream().anyMatch(task -> task.key().equals(point.taskId())))
                .limit(CHECKPOINTS)
                .toList());
  }

  void markSeen() {
    access
        .local()
        .edit(
            seenFile(),
            _ ->
                MarkdownLines.of(
                    Stream.<Entry>concat(findings.stream(), tasks.stream())
                        .map(entry -> entry.key() + "\n")
                        .collect(Collectors.joining("", "# ids seen\n", ""))));
  }

  private String seenFile() {
    return "sessions/seen-" + projectFolder.name() + ".txt";
  }

  private static String labelled(Finding finding) {
    return (finding.status() == Note.Status.ACTIVE ? "" : "(" + finding.status().label() + ") ")
        + finding.text();
  }

  private static Instant timeOf(Finding finding) {
    return Optional.ofNullable(finding.cite())
        .map(Note.Citation::createdAt)
        .flatMap(ProjectChanges::instant)
        .or(
            () ->
                Optional.ofNullable(finding.date())
                    .map(day -> day.atStartOfDay(ZoneOffset.UTC).toInstant()))
        .orElse(Instant.EPOCH);
  }

  private static Optional<Instant> instant(String text) {
    try {
      return Optional.of(Instant.parse(text));
    } catch (DateTimeException _) {
      return Optional.empty();
    }
  }
}
