package dev.recollect.feature.knowledge.task;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import dev.recollect.component.git.Git;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Where work on a task stopped. They stay on this machine, and go when their task is done. */
public record Checkpoints(StoreAccess access) {
  private static final Pattern NEXT =
      Pattern.compile(
          "(?i)\\s*(?:[-*] )?(?:next(?: step| up)?|todo|follow-up|remaining)\\s*[:-]\\s*(.*)");
  private static final Pattern FAILING =
      Pattern.compile("(?m)(?:\\bFAIL(?:ED)?|×) +(\\S+)|(?i:failing tests?:) *(.+)");
  private static final int MOST_FILES = 50;

  public record Hint(String lastAttempt, String nextStep) {}

  /** What hooks saw, beyond what git and the summary tell. */
  public record Seen(List<String> editedFiles, List<String> failing) {
    public static final Seen NOTHING = new Seen(List.of(), List.of());
  }

  /** phren's shape. */
  public record Checkpoint(
      String project,
      String taskId,
      String taskText,
      String taskLine,
      @Nullable String sessionId,
      String createdAt,
      Hint resumptionHint,
      String gitStatus,
      List<String> editedFiles,
      List<String> failingTests) {}

  /**
   * Records a session's summary against its own task, else the first active one. Empty if there is
   * neither.
   */
  public Optional<Checkpoint> save(
      ProjectFolder projectFolder, @Nullable String session, String summary, Seen seen) {
    List<Task> open =
        new Tasks(access)
            .in(projectFolder).stream()
                .map(LocatedEntry::entry)
                .filter(task -> !task.isDone())
                .toList();
    return Stream.concat(
            open.stream()
                .filter(
                    task -> session != null && task.field("session").equals(Optional.of(session))),
            open.stream()
                .filter(task -> task.section() == Task.Section.ACTIVE && task.heading() == null))
        .findFirst()
        .map(task -> save(projectFolder, task, session, summary, seen));
  }

  public Checkpoint save(
      ProjectFolder projectFolder, Task task, @Nullable String session, String summary, Seen seen) {
    access.permit(projectFolder, Roles.Role.CONTRIBUTOR, "checkpoint");
    String text =
        Texts.cut(access.storage().home().masker().mask(summary), StoreWriter.LONGEST_LINE);
    List<String> status =
        access
            .checkoutOf(projectFolder)
            .map(
                root ->
                    Git.in(root, "status", "--porcelain")
                        .run()
                        .output()
                        .lines()
                        .limit(MOST_FILES)
                        .toList())
            .orElse(List.of());
    Hint hint =
        new Hint(
            text.lines()
                .filter(NEXT.asMatchPredicate().negate())
                .collect(Collectors.joining("\n"))
                .strip(),
            text.lines()
                .map(NEXT::matcher)
                .filter(Matcher::matches)
                .map(line -> line.group(1))
                .collect(Collectors.joining("; ")));
    Checkpoint checkpoint =
        new Checkpoint(
            projectFolder.name(),
            task.key(),
            task.text(),
            task.text(),
            session,
            access.now().toString(),
            hint,
            String.join("\n", status),
            Stream.concat(
                    seen.editedFiles().stream(),
                    status.stream().map(line -> line.substring(3).replaceFirst(".* -> ", "")))
                .distinct()
                .toList(),
            Stream.concat(
                    seen.failing().stream(),
                    FAILING
                        .matcher(text)
                        .results()
                        .flatMap(
                            match ->
                                Stream.of(
                                    requireNonNullElse(match.group(1), match.group(2))
                                        .split(",", -1)))
                        .map(String::strip)
                        .filter(name -> !name.isEmpty()))
                .distinct()
                .toList());
    access.local().putCheckpoint(nameOf(projectFolder.name(), task.key()), checkpoint);
    return checkpoint;
  }

  /** Those of a project's open tasks, newest first. */
  public List<Checkpoint> list(ProjectFolder projectFolder) {
    Set<String> files = Set.copyOf(access.store().names(".sessions", false));
    return new Tasks(access)
        .in(projectFolder).stream()
            .map(LocatedEntry::entry)
            .filter(
                task -> !task.isDone() && files.contains(nameOf(projectFolder.name(), task.key())))
            .flatMap(task -> read(projectFolder.name(), task).stream())
            .sorted(Comparator.comparing(Checkpoint::createdAt).reversed())
            .toList();
  }

  /**
   * Removes, or only counts, those of these sessions and those that hold an unwanted text, in every
   * project.
   */
  public int erase(Set<String> sessions, Predicate<String> unwanted, boolean dryRun) {
    List<String> doomed =
        access.store().names(".sessions", false).stream()
            .filter(name -> name.startsWith("checkpoint-") && name.endsWith(".json"))
            .filter(name -> isFrom(name, sessions, unwanted))
            .toList();
    if (!dryRun) {
      doomed.forEach(name -> access.local().putCheckpoint(name, null));
    }
    return doomed.size();
  }

  private boolean isFrom(String name, Set<String> sessions, Predicate<String> unwanted) {
    try {
      JsonNode json = access.store().data(".sessions/" + name);
      return sessions.contains(json.path("sessionId").asString(""))
          || Stream.of("resumptionHint", "gitStatus", "editedFiles", "failingTests")
              .map(json::path)
              .flatMap(part -> Stream.concat(Stream.of(part), part.valueStream()))
              .filter(JsonNode::isString)
              .map(JsonNode::asString)
              .anyMatch(unwanted);
    } catch (RecollectException _) {
      // A damaged file can still be read by a person.
      String text = TextFiles.decode(access.store().bytes(".sessions/" + name));
      return unwanted.test(text) || sessions.stream().anyMatch(text::contains);
    }
  }

  void clear(String project, String task) {
    if (access.store().has(".sessions/" + nameOf(project, task))) {
      access.local().putCheckpoint(nameOf(project, task), null);
    }
  }

  private Optional<Checkpoint> read(String project, Task task) {
    try {
      JsonNode json = access.store().data(".sessions/" + nameOf(project, task.key()));
      Function<String, String> text = pointer -> JsonAndYaml.text(json.at(pointer)).orElse("");
      return Optional.of(
          new Checkpoint(
              project,
              task.key(),
              task.text(),
              task.text(),
              JsonAndYaml.text(json.path("sessionId")).orElse(null),
              text.apply("/createdAt"),
              new Hint(
                  text.apply("/resumptionHint/lastAttempt"),
                  text.apply("/resumptionHint/nextStep")),
              text.apply("/gitStatus"),
              JsonAndYaml.strings(json.path("editedFiles")),
              JsonAndYaml.strings(json.path("failingTests"))));
    } catch (RecollectException e) {
      access.caller().feedback().notice(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  private static String nameOf(String project, String task) {
    return "checkpoint-%s-%s.json".formatted(project, task.replaceAll("\\W", "_"));
  }
}
