package dev.recollect.knowledge.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.recollect.knowledge.finding.Findings;
import dev.recollect.knowledge.format.Bullet;
import dev.recollect.knowledge.format.FindingsFile;
import dev.recollect.knowledge.format.Keys;
import dev.recollect.knowledge.format.Markdown;
import dev.recollect.knowledge.format.Structured;
import dev.recollect.knowledge.format.Task;
import dev.recollect.knowledge.format.TasksFile;
import dev.recollect.knowledge.store.Placed;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.Store;
import dev.recollect.model.Note;
import dev.recollect.model.UsageException;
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
public record Bundle(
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
    @Nullable Boolean overwrite) {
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

  static Bundle of(Shelf shelf, Instant now) {
    Store store = shelf.store();
    Map<String, Content> files = new TreeMap<>();
    shelf.files().forEach(file -> files.put(file, Content.of(store, shelf.path(file))));
    List<Learning> learnings =
        Findings.every(shelf).stream()
            .map(Placed::entry)
            .map(
                finding ->
                    new Learning(
                        finding.text(), Objects.toString(finding.date(), null), finding.status()))
            .toList();
    List<Task> all = TasksFile.read(shelf.read(Shelf.TASKS));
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
    return new Bundle(
        shelf.name(),
        now.toString(),
        1,
        take(files, SUMMARY),
        take(files, INSTRUCTIONS),
        learnings,
        take(files, Shelf.FINDINGS),
        tasks,
        take(files, Shelf.TASKS),
        files,
        store.has(shelf.taskArchive()) ? Content.of(store, shelf.taskArchive()) : null,
        null);
  }

  static Bundle parse(String data) {
    try {
      JsonNode json = Structured.JSON.readTree(data.replaceFirst("^\uFEFF", ""));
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
        return Structured.JSON.treeToValue(bundle, Bundle.class);
      }
    } catch (JacksonException _) {
      // Reported below.
    }
    throw new UsageException(
        "this is not a project's export; make one with export_project or `recollect projects export`");
  }

  /** By path from the store's root. The lists count only where no file holds the same. */
  Map<String, Content> contents(Shelf shelf, LocalDate today) {
    Map<String, Content> contents = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    requireNonNullElse(files, Map.<String, Content>of())
        .forEach((file, content) -> contents.put(shelf.path(file), content));
    BiConsumer<String, @Nullable String> offer =
        (file, text) -> {
          if (text != null && !text.isEmpty()) {
            contents.putIfAbsent(shelf.path(file), Content.of(text));
          }
        };
    offer.accept(SUMMARY, summary);
    offer.accept(INSTRUCTIONS, claudeMd);
    offer.accept(
        Shelf.FINDINGS,
        findingsRaw != null || files != null ? findingsRaw : findingsText(shelf, today));
    offer.accept(Shelf.TASKS, taskRaw != null || files != null ? taskRaw : tasksText(shelf));
    if (taskArchive != null) {
      contents.put(shelf.taskArchive(), taskArchive);
    }
    return contents;
  }

  private String findingsText(Shelf shelf, LocalDate today) {
    Markdown file = Markdown.EMPTY;
    for (Learning learning : requireNonNullElse(learnings, List.<Learning>of()).reversed()) {
      LocalDate day = Keys.dateIn(String.valueOf(learning.date())).orElse(today);
      Bullet bullet = Bullet.of(learning.text(), Keys.of(learning.text()), day);
      file =
          FindingsFile.add(
              file,
              shelf.name(),
              day,
              learning.status() == null
                  ? bullet
                  : bullet.withStatus(learning.status(), day, "", ""),
              new Note.Citation(day + "T00:00:00.000Z", null, null, null, null, null, null, null));
    }
    return file.text();
  }

  private String tasksText(Shelf shelf) {
    Markdown file = Markdown.EMPTY;
    for (Task.Section section : Task.Section.values()) {
      for (Todo todo :
          task == null ? List.<Todo>of() : task.getOrDefault(section.title(), List.of())) {
        TasksFile.Draft draft = new TasksFile.Draft(todo.line(), Keys.of(todo.line()));
        draft.text(todo.line(), todo.checked() || section == Task.Section.DONE);
        draft.context(requireNonNullElse(todo.context(), ""));
        file = TasksFile.add(file, shelf.name(), section, draft, false);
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
