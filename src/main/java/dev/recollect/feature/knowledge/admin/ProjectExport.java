package dev.recollect.feature.knowledge.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Note;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.format.FindingLine;
import dev.recollect.feature.knowledge.format.FindingsFile;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.format.TasksFile;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Store;
import dev.recollect.feature.operation.Verbatim;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * A whole project as one JSON document. The first fields are phren's, so each tool reads the
 * other's.
 *
 * @param files every file that those fields do not hold exactly, by its path from the project's
 *     folder
 * @param taskArchive the tasks that were tidied away
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record ProjectExport(
    String project,
    @Nullable String exportedAt,
    @Nullable Integer version,
    @Nullable String summary,
    @Nullable String claudeMd,
    @Nullable List<Learning> learnings,
    @Nullable String findingsRaw,
    @Nullable Map<String, List<Todo>> task,
    @Nullable String taskRaw,
    @Nullable Map<String, Content> files,
    @Nullable Content taskArchive,
    @Nullable Boolean overwrite)
    implements Verbatim {
  private static final String SUMMARY = "summary.md";
  private static final String INSTRUCTIONS = "CLAUDE.md";

  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Learning(String text, @Nullable String date, Note.@Nullable Status status) {}

  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Todo(String line, boolean checked, @Nullable String context) {}

  /** Text, or base64 for a file that is not UTF-8. */
  public record Content(
      @Nullable String text, @Nullable String base64, @Nullable Boolean executable) {
    static Content of(Store store, String path) {
      byte[] bytes = store.bytes(path);
      String text = new String(bytes, UTF_8);
      boolean plain = Arrays.equals(text.getBytes(UTF_8), bytes) && text.indexOf(0) < 0;
      return new Content(
          plain ? text : null,
          plain ? null : Base64.getEncoder().encodeToString(bytes),
          Files.isExecutable(store.resolve(path)) ? true : null);
    }

    static Content of(String text) {
      return new Content(text, null, null);
    }
  }

  static ProjectExport of(ProjectFolder projectFolder, Instant now) {
    Store store = projectFolder.store();
    Map<String, Content> files = new TreeMap<>();
    projectFolder
        .files()
        .forEach(file -> files.put(file, Content.of(store, projectFolder.path(file))));
    List<Learning> learnings =
        Findings.every(projectFolder).stream()
            .map(LocatedEntry::entry)
            .map(
                finding ->
                    new Learning(
                        finding.text(), Objects.toString(finding.date(), null), finding.status()))
            .toList();
    List<Task> all = TasksFile.read(projectFolder.read(ProjectFolder.TASKS));
    Map<String, List<Todo>> tasks = new LinkedHashMap<>();
    Stream.of(Task.Section.values())
        .forEach(
            section ->
                tasks.put(
                    section.title(),
                    all.stream()
                        .filter(task -> task.section() == section)
                        .map(
                            task ->
                                new Todo(
                                    task.text(),
                                    task.isDone(),
                                    task.context().isEmpty() ? null : task.context()))
                        .toList()));
    return new ProjectExport(
        projectFolder.name(),
        now.toString(),
        1,
        take(files, SUMMARY),
        take(files, INSTRUCTIONS),
        learnings,
        take(files, ProjectFolder.FINDINGS),
        tasks,
        take(files, ProjectFolder.TASKS),
        files,
        store.has(projectFolder.taskArchive())
            ? Content.of(store, projectFolder.taskArchive())
            : null,
        null);
  }

  static ProjectExport parse(String data) {
    try {
      JsonNode json = JsonAndYaml.JSON.readTree(data.replaceFirst("^\uFEFF", ""));
      // The whole reply of export_project will do too.
      JsonNode bundle = json.has("project") ? json : json.path("data");
      if (bundle.path("project").isString()
          && Stream.concat(
                  bundle.path("learnings").valueStream().map(one -> one.path("text")),
                  bundle
                      .path("task")
                      .valueStream()
                      .flatMap(JsonNode::valueStream)
                      .map(one -> one.path("line")))
              .allMatch(JsonNode::isString)
          && Stream.of("files", "task")
              .flatMap(key -> bundle.path(key).valueStream())
              .allMatch(JsonNode::isContainer)) {
        return JsonAndYaml.JSON.treeToValue(bundle, ProjectExport.class);
      }
    } catch (JacksonException _) {
      // Reported below.
    }
    throw new UsageException(
        "this is not a project's export; make one with export_project or `recollect projects export`");
  }

  /** By path from the store's root. The lists count only where no file holds the same. */
  Map<String, Content> contents(ProjectFolder projectFolder, LocalDate today) {
    Map<String, Content> contents = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    requireNonNullElse(files, Map.<String, Content>of())
        .forEach((file, content) -> contents.put(projectFolder.path(file), content));
    BiConsumer<String, @Nullable String> offer =
        (file, text) -> {
          if (text != null && !text.isEmpty()) {
            contents.putIfAbsent(projectFolder.path(file), Content.of(text));
          }
        };
    offer.accept(SUMMARY, summary);
    offer.accept(INSTRUCTIONS, claudeMd);
    offer.accept(
        ProjectFolder.FINDINGS,
        findingsRaw != null || files != null ? findingsRaw : findingsText(projectFolder, today));
    offer.accept(
        ProjectFolder.TASKS, taskRaw != null || files != null ? taskRaw : tasksText(projectFolder));
    if (taskArchive != null) {
      contents.put(projectFolder.taskArchive(), taskArchive);
    }
    return contents;
  }

  private String findingsText(ProjectFolder projectFolder, LocalDate today) {
    MarkdownLines file = MarkdownLines.EMPTY;
    for (Learning learning : requireNonNullElse(learnings, List.<Learning>of()).reversed()) {
      LocalDate day = EntryKeys.dateIn(String.valueOf(learning.date())).orElse(today);
      FindingLine bullet = FindingLine.of(learning.text(), EntryKeys.of(learning.text()), day);
      file =
          FindingsFile.add(
              file,
              projectFolder.name(),
              day,
              learning.status() == null
                  ? bullet
                  : bullet.withStatus(learning.status(), day, "", ""),
              new Note.Citation(day + "T00:00:00.000Z", null, null, null, null, null, null, null));
    }
    return file.text();
  }

  private String tasksText(ProjectFolder projectFolder) {
    MarkdownLines file = MarkdownLines.EMPTY;
    for (Task.Section section : Task.Section.values()) {
      for (Todo todo :
          task == null ? List.<Todo>of() : task.getOrDefault(section.title(), List.of())) {
        TasksFile.Draft draft = new TasksFile.Draft(todo.line(), EntryKeys.of(todo.line()));
        draft.text(todo.line(), todo.checked() || section == Task.Section.DONE);
        draft.context(requireNonNullElse(todo.context(), ""));
        file = TasksFile.add(file, projectFolder.name(), section, draft, false);
      }
    }
    return file.text();
  }

  private static @Nullable String take(Map<String, Content> files, String name) {
    String text = files.getOrDefault(name, new Content(null, null, null)).text();
    if (text != null) {
      files.remove(name);
    }
    return text;
  }
}
