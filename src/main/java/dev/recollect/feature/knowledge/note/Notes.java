package dev.recollect.feature.knowledge.note;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.finding.NewFinding;
import dev.recollect.feature.knowledge.finding.SavedFinding;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.format.NotesFile;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A project's notes, in a file for each day. */
public record Notes(StoreAccess access) {
  private static final Pattern FILE = Pattern.compile("(?i)notes/\\d{4}-\\d{2}-\\d{2}\\.md");

  /** Under phren's names. */
  public record Row(
      String id,
      String stableId,
      ItemId recallId,
      String project,
      String date,
      String time,
      String text,
      boolean promoted,
      String path,
      String version) {
    static Row of(LocatedEntry<NotesFile.DayNote> located) {
      NotesFile.DayNote note = located.entry();
      ProjectFolder projectFolder = located.projectFolder();
      return new Row(
          "nid:" + note.key(),
          note.key(),
          projectFolder.idOf(Note.Kind.NOTE, note.key()),
          projectFolder.name(),
          located.file().substring("notes/".length(), located.file().length() - ".md".length()),
          String.format(Locale.ROOT, "%tT", note.time()),
          note.text(),
          note.promoted(),
          projectFolder
              .store()
              .root()
              .resolve(projectFolder.name())
              .resolve(located.file())
              .toString(),
          located.version());
    }
  }

  public record Promoted(Row note, SavedFinding saved) {}

  /** Newest first. {@code project} may be "all". */
  public List<Row> list(@Nullable String project, @Nullable String date) {
    String day = date == null || date.isBlank() ? "" : dayOf(date).toString();
    return access.projectFoldersOrOwn(project).stream()
        .flatMap(projectFolder -> in(projectFolder).stream())
        .map(Row::of)
        .filter(row -> row.date().startsWith(day))
        .sorted(Comparator.comparing(Row::date).thenComparing(Row::time))
        .toList()
        .reversed();
  }

  public Row add(@Nullable String project, String text, @Nullable String date) {
    ProjectFolder projectFolder = access.projectFolderFor(project);
    LocalDateTime when =
        (date == null || date.isBlank() ? access.today() : dayOf(date))
            .atTime(LocalTime.ofInstant(access.now(), ZoneOffset.UTC));
    String name = "notes/" + when.toLocalDate() + ".md";
    return access.write(
        projectFolder,
        "add_note",
        writer -> {
          String body = bodyOf(writer, "", text);
          String key = writer.newKey(body);
          writer.edit(
              name,
              file ->
                  NotesFile.read(file).stream().anyMatch(note -> note.key().equals(key))
                      ? file
                      : NotesFile.add(file, projectFolder.name(), when, key, body));
          writer.log(key);
          return keyed(projectFolder, name, key);
        });
  }

  public Row edit(EntryRef ref, String text) {
    LocatedEntry<NotesFile.DayNote> old = find(ref);
    return access.write(
        old.projectFolder(),
        "edit_note",
        writer -> {
          String body = bodyOf(writer, old.entry().text(), text);
          old.edit(writer, NotesFile::read, (file, note) -> NotesFile.replace(file, note, body));
          return keyed(old.projectFolder(), old.file(), old.entry().key());
        });
  }

  public LocatedEntry<NotesFile.DayNote> find(EntryRef ref) {
    return ref.find(access, Note.Kind.NOTE, Notes::in);
  }

  /** A file that is left with only its title goes too. */
  public Row remove(EntryRef ref) {
    LocatedEntry<NotesFile.DayNote> old = find(ref);
    return access.write(
        old.projectFolder(),
        "remove_note",
        writer -> {
          old.edit(
              writer,
              NotesFile::read,
              (file, note) -> {
                MarkdownLines left = file.remove(note);
                return left.text().strip().matches("# \\S+ Notes — [\\d-]{10}")
                    ? MarkdownLines.EMPTY
                    : left;
              });
          return Row.of(old);
        });
  }

  /** Copies a note to a finding, and marks it. */
  public Promoted promote(EntryRef ref, @Nullable String tag, Author source) {
    LocatedEntry<NotesFile.DayNote> note = find(ref);
    SavedFinding saved =
        new Findings(access)
            .add(
                note.projectFolder(), NewFinding.of(null, note.entry().text(), source).tagged(tag));
    return access.write(
        note.projectFolder(),
        "promote_note",
        writer -> {
          note.edit(writer, NotesFile::read, NotesFile::markPromoted);
          return new Promoted(keyed(note.projectFolder(), note.file(), note.entry().key()), saved);
        });
  }

  /** Without blank lines around it, and with its first line's indent. */
  private static String bodyOf(StoreWriter writer, String old, String text) {
    return writer.revisedBody("the note", old, text).stripTrailing().replaceFirst("^\\s*\\R", "");
  }

  private static List<LocatedEntry<NotesFile.DayNote>> in(ProjectFolder projectFolder) {
    return LocatedEntry.in(
        projectFolder,
        projectFolder.files().stream().filter(FILE.asMatchPredicate()).toList(),
        NotesFile::read,
        _ -> "N");
  }

  private static Row keyed(ProjectFolder projectFolder, String file, String key) {
    return LocatedEntry.in(projectFolder, List.of(file), NotesFile::read, _ -> "N").stream()
        .filter(one -> one.entry().key().equals(key))
        .findFirst()
        .map(Row::of)
        .orElseThrow(KnowledgeException::changedMeanwhile);
  }

  private static LocalDate dayOf(String date) {
    return EntryKeys.dateIn(date)
        .filter(day -> day.toString().equals(date.strip()))
        .orElseThrow(
            () ->
                new UsageException(
                    "a date is YYYY-MM-DD, not '%s'".formatted(Texts.cut(date, 40))));
  }
}
