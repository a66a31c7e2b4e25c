package dev.recollect.feature.knowledge.indexing;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Hashes;
import dev.recollect.feature.knowledge.format.AnnotatedLine;
import dev.recollect.feature.knowledge.format.Entry;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.format.Escapes;
import dev.recollect.feature.knowledge.format.FileKind;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.format.NotesFile;
import dev.recollect.feature.knowledge.format.ProseSections;
import dev.recollect.feature.knowledge.format.ReviewFile;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.format.TruthsFile;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Store;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the notes of one file. A note whose file does not date it has the time {@link #UNDATED}.
 */
public final class NoteReader {
  static final Instant UNDATED = Instant.EPOCH;
  private static final Pattern IMPORT = Pattern.compile("@import +(shared/\\S+\\.md)\\s*");
  private static final int DEEPEST_IMPORT = 5;

  private final ProjectFolder projectFolder;
  private final Note.Origin origin;
  private final long group;

  private NoteReader(ProjectFolder projectFolder, String path) {
    this.projectFolder = projectFolder;
    this.origin =
        new Note.Origin(projectFolder.store().root().toString(), projectFolder.name(), path);
    this.group = groupOf(projectFolder.store(), path);
  }

  /** {@code file} is a path from the project's folder. */
  public static Stream<Note> of(ProjectFolder projectFolder, String file) {
    NoteReader reader = new NoteReader(projectFolder, projectFolder.name() + "/" + file);
    FileKind kind = FileKind.of(file);
    MarkdownLines text =
        kind == FileKind.INSTRUCTIONS
            ? MarkdownLines.of(withImports(projectFolder, file))
            : projectFolder.read(file);
    List<? extends Entry> entries = kind.entriesOf(text);
    return Stream.concat(
        entries.stream()
            .filter(entry -> !(entry instanceof Finding finding && finding.archived()))
            .map(entry -> reader.noteOf(entry, text)),
        ProseSections.sections(text, entries).stream()
            .map(
                section ->
                    reader.plain(
                        kind.proseKind(),
                        file + "#" + section.key(),
                        section.title(),
                        section.text(),
                        UNDATED)));
  }

  /**
   * A file's text with each {@code @import shared/x.md} line replaced by that file of the global
   * project.
   */
  public static String withImports(ProjectFolder projectFolder, String file) {
    return expand(
        new ProjectFolder(projectFolder.store(), Note.GLOBAL),
        projectFolder.read(file),
        new ArrayList<>());
  }

  static Stream<Note> outside(Store folder, String path, Note.Kind kind) {
    return ProseSections.sections(folder.read(path), List.of()).stream()
        .map(
            section ->
                new Note(
                    ItemId.of(SourceType.NOTE, folder.name(), path, section.key()),
                    groupOf(folder, path),
                    new Note.Origin(folder.root().toString(), "", path),
                    kind,
                    section.key(),
                    section.title(),
                    section.text(),
                    UNDATED,
                    Note.Status.ACTIVE,
                    "",
                    Note.SHARED,
                    null,
                    null));
  }

  static long groupOf(Store store, String path) {
    return Hashes.of("notes", store.root().toString(), path);
  }

  private static String expand(ProjectFolder global, MarkdownLines file, List<String> open) {
    StringBuilder text = new StringBuilder();
    for (String line : file.lines(0, file.size())) {
      Matcher wanted = IMPORT.matcher(line);
      if (wanted.matches()
          && open.size() < DEEPEST_IMPORT
          && !open.contains(wanted.group(1))
          && global.files().contains(wanted.group(1))) {
        text.append(
            expand(
                global,
                global.read(wanted.group(1)),
                Stream.concat(open.stream(), Stream.of(wanted.group(1))).toList()));
      } else {
        text.append(line).append('\n');
      }
    }
    return text.toString();
  }

  private Note noteOf(Entry entry, MarkdownLines file) {
    return switch (entry) {
      case Finding finding ->
          new Note(
              projectFolder.idOf(Note.Kind.FINDING, finding.key()),
              group,
              origin,
              Note.Kind.FINDING,
              finding.key(),
              "",
              withDetails(finding, file),
              startOf(finding.date() != null ? finding.date() : dayOfFile()),
              finding.status(),
              finding.bullet().tag(),
              finding.bullet().scope(),
              finding.bullet().confirmed().map(NoteReader::startOf).orElse(null),
              finding.cite() != null && finding.cite().citesCode() ? finding.cite() : null);
      case Task task ->
          new Note(
              projectFolder.idOf(Note.Kind.TASK, task.key()),
              group,
              origin,
              Note.Kind.TASK,
              task.key(),
              "",
              withDetails(task, file),
              startOf(task.field("created").flatMap(EntryKeys::dateIn).orElse(null)),
              task.isDone() ? Note.Status.DONE : Note.Status.ACTIVE,
              "",
              task.scope(),
              null,
              null);
      case TruthsFile.Truth truth ->
          plain(Note.Kind.TRUTH, truth.key(), "", truth.text(), startOf(truth.added()));
      case ReviewFile.Queued item ->
          plain(Note.Kind.REVIEW, item.key(), "", item.text(), startOf(item.date()));
      case NotesFile.DayNote note ->
          plain(
              Note.Kind.NOTE,
              note.key(),
              "",
              note.text(),
              Optional.ofNullable(dayOfFile())
                  .map(day -> day.atTime(note.time()).toInstant(ZoneOffset.UTC))
                  .orElse(UNDATED));
    };
  }

  private Note plain(Note.Kind kind, String key, String title, String text, Instant time) {
    return new Note(
        projectFolder.idOf(kind, key),
        group,
        origin,
        kind,
        key,
        title,
        text,
        time,
        Note.Status.ACTIVE,
        "",
        Note.SHARED,
        null,
        null);
  }

  private @Nullable LocalDate dayOfFile() {
    return EntryKeys.dateIn(origin.path().substring(origin.path().lastIndexOf('/'))).orElse(null);
  }

  /** An entry is found by its context and sub-steps too. */
  private static String withDetails(Entry entry, MarkdownLines file) {
    String text = entry.text();
    for (int at = entry instanceof Finding finding ? finding.bulletEnd() : entry.start() + 1;
        at < entry.end();
        at++) {
      String detail = new AnnotatedLine(file.line(at)).visible();
      text = detail.isEmpty() ? text : text + "\n" + Escapes.decode(detail);
    }
    return text;
  }

  private static Instant startOf(@Nullable LocalDate day) {
    return day == null ? UNDATED : day.atStartOfDay(ZoneOffset.UTC).toInstant();
  }
}
