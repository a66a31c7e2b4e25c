package dev.recollect.feature.injection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.config.Options;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.Project;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import dev.recollect.component.project.FolderNames;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.finding.FindingRow;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.session.Sessions;
import dev.recollect.feature.knowledge.store.Policy;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.task.Checkpoints;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.quote.SafeText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a conversation starts with, most important first, as far as the budget goes. */
final class Briefing {
  private static final int LONGEST_LINE = 400;

  /** A line, and the memory that it quotes. */
  record Line(String text, @Nullable ItemId id, InjectionReason reason) {
    static Line of(String text, @Nullable ItemId id) {
      return new Line(text, id, InjectionReason.BRIEFING);
    }

    static List<Line> plain(Stream<String> texts) {
      return texts.map(text -> of(text, null)).toList();
    }
  }

  record Section(String heading, List<Line> lines) {}

  private final KnowledgeServices services;
  private final Lookup lookup;
  private final Storage storage;
  private final Caller caller;
  private final List<Section> sections = new ArrayList<>();

  Briefing(KnowledgeServices services, Lookup lookup) {
    this.services = services;
    this.lookup = lookup;
    this.storage = services.access().storage();
    this.caller = services.access().caller();
  }

  /** What holds whatever has been said, for a conversation that goes on. */
  Passage forResume() {
    addTruthsAndTasks();
    return context();
  }

  /** That, and what a compaction has taken from the conversation. */
  Passage afterCompaction(AgentSession agentSession) {
    addTruthsAndTasks();
    sections.addAll(
        new WorkSummary(storage, caller, services.access().place(), agentSession).ofOwnPast());
    return context();
  }

  /** That, and where the project's last conversation stopped, and what has happened since. */
  Passage whole(AgentSession agentSession) {
    addTruthsAndTasks();
    project()
        .ifPresent(
            project ->
                sections.addAll(
                    new WorkSummary(storage, caller, services.access().place(), agentSession)
                        .ofProject(project)));
    if (storage.writable() && services.access().here().isPresent()) {
      addNews(agentSession);
    }
    return context();
  }

  /** Outside a repository, conversations are filed under their folder. */
  private Optional<Project> project() {
    return Optional.ofNullable(services.access().place().project())
        .or(
            () ->
                storage
                    .projects()
                    .catalog()
                    .withAlias(
                        new Project.Alias(
                            Project.Kind.FOLDER,
                            FolderNames.real(FolderNames.of(caller.environment().directory())))));
  }

  private void addTruthsAndTasks() {
    List<ProjectFolder> own = services.access().allHere();
    Set<String> said = new HashSet<>();
    sections.add(
        new Section(
            "Truths:",
            Stream.concat(own.stream(), Stream.of(services.access().projectFolder(Note.GLOBAL)))
                .flatMap(projectFolder -> services.truths().rows(projectFolder).stream())
                .filter(truth -> said.add(truth.text()))
                .map(truth -> Line.of(truth.text(), truth.recallId()))
                .toList()));
    List<ProjectFolder> withTasks = own.stream().filter(this::showsTasks).toList();
    sections.add(
        new Section(
            "Active tasks:",
            withTasks.stream()
                .flatMap(projectFolder -> services.tasks().rows(projectFolder).stream())
                .filter(task -> task.section() == Task.Section.ACTIVE && !task.checked())
                .map(task -> Line.of(task.line(), task.recallId()))
                .toList()));
    withTasks.stream()
        .flatMap(projectFolder -> services.checkpoints().list(projectFolder).stream())
        .findFirst()
        .ifPresent(this::addCheckpoint);
  }

  private boolean showsTasks(ProjectFolder projectFolder) {
    return services.access().policy(projectFolder).taskMode() != Policy.TaskMode.OFF;
  }

  private void addCheckpoint(Checkpoints.Checkpoint point) {
    sections.add(
        new Section(
            "The last checkpoint, of \"%s\":"
                .formatted(shortened(point.taskText(), LONGEST_LINE / 2)),
            Stream.of(
                    Map.entry("Next: ", point.resumptionHint().nextStep()),
                    Map.entry("Failing: ", String.join("; ", point.failingTests())),
                    Map.entry("Edited: ", String.join(", ", point.editedFiles())),
                    Map.entry("Tried: ", point.resumptionHint().lastAttempt()))
                .filter(part -> !part.getValue().isBlank())
                .map(part -> Line.of(part.getKey() + part.getValue(), null))
                .toList()));
  }

  /**
   * Opens a session under the agent's own id, which knows what was written or pulled since the one
   * before.
   */
  private void addNews(AgentSession agentSession) {
    var since =
        services
            .sessions()
            .start(
                agentSession.session(),
                new Sessions.Start(null, services.access().scope().orElse(null), null));
    if (!since.news().isEmpty()) {
      services.catchUp();
    }
    sections.add(
        new Section(
            "New findings since the last conversation:",
            since.news().isEmpty()
                ? List.of()
                : services.findings().written(null, false).stream()
                    .filter(finding -> since.news().contains(finding.entry().text()))
                    .map(FindingRow::of)
                    .flatMap(finding -> lookup.brief(caller, finding.recallId()).stream())
                    .filter(hit -> hit.details() instanceof Hit.OfNote note && note.injectable())
                    .map(hit -> Line.of(withFreshness(hit), hit.id()))
                    .toList()));
    sections.add(
        new Section(
            "New tasks:",
            since.newTasks().stream()
                .filter(_ -> showsTasks(services.access().projectFolderFor(null)))
                .map(task -> Line.of(task, null))
                .toList()));
  }

  private static String withFreshness(Hit hit) {
    return hit.details() instanceof Hit.OfNote note && note.freshness() != null
        ? "(%s: %s) %s".formatted(note.cites(), Choices.label(note.freshness()), hit.text())
        : hit.text();
  }

  private Passage context() {
    int room = InjectedContext.room(caller.settings().get(Options.BRIEFING_TOKENS));
    List<List<Line>> kept = sections.stream().<List<Line>>map(_ -> new ArrayList<>()).toList();
    int longest = sections.stream().mapToInt(section -> section.lines().size()).max().orElse(0);
    // A line from each section in turn, so that a long one cannot push out the others.
    for (int row = 0; row < longest; row++) {
      for (int at = 0; at < sections.size(); at++) {
        Section section = sections.get(at);
        if (row < section.lines().size() && kept.get(at).size() == row) {
          int needed =
              bytes(render(section.lines().get(row)))
                  + (row == 0 ? bytes(SafeText.line(section.heading())) : 0);
          if (needed <= room) {
            room -= needed;
            kept.get(at).add(section.lines().get(row));
          }
        }
      }
    }
    StringJoiner text = new StringJoiner("\n");
    for (int at = 0; at < sections.size(); at++) {
      if (!kept.get(at).isEmpty()) {
        text.add(SafeText.line(sections.get(at).heading()));
        kept.get(at).forEach(line -> text.add(render(line)));
      }
    }
    return new Passage(
        text.toString(),
        kept.stream()
            .flatMap(List::stream)
            .flatMap(line -> Stream.ofNullable(line.id()).map(id -> new Memory(id, line.reason())))
            .toList());
  }

  private String render(Line line) {
    return "- "
        + SafeText.line(shortened(line.text(), LONGEST_LINE))
        + (line.id() == null ? "" : " (id " + line.id() + ")");
  }

  /** Masked first: files hold secrets as they were typed, and a cut one may not be recognised. */
  private String shortened(String text, int longest) {
    return Texts.cut(storage.home().masker().mask(text), longest);
  }

  private static int bytes(String line) {
    return line.getBytes(UTF_8).length + 1;
  }
}
