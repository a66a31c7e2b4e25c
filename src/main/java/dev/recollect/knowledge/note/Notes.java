package dev.recollect.knowledge.note;

import dev.recollect.knowledge.finding.Author;
import dev.recollect.knowledge.finding.Draft;
import dev.recollect.knowledge.finding.Findings;
import dev.recollect.knowledge.finding.Saved;
import dev.recollect.knowledge.format.Keys;
import dev.recollect.knowledge.format.Markdown;
import dev.recollect.knowledge.format.NotesFile;
import dev.recollect.knowledge.store.Pen;
import dev.recollect.knowledge.store.Placed;
import dev.recollect.knowledge.store.Ref;
import dev.recollect.knowledge.store.Refusal;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.ItemId;
import dev.recollect.model.Note;
import dev.recollect.model.Texts;
import dev.recollect.model.UsageException;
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
public record Notes(View view) {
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
    static Row of(Placed<NotesFile.DayNote> placed) {
      NotesFile.DayNote note = placed.entry();
      Shelf shelf = placed.shelf();
      return new Row(
          "nid:" + note.key(),
          note.key(),
          shelf.idOf(Note.Kind.NOTE, note.key()),
          shelf.name(),
          placed.file().substring("notes/".length(), placed.file().length() - ".md".length()),
          String.format(Locale.ROOT, "%tT", note.time()),
          note.text(),
          note.promoted(),
          shelf.store().root().resolve(shelf.name()).resolve(placed.file()).toString(),
          placed.version());
    }
  }

  public record Promoted(Row note, Saved saved) {}

  /** Newest first. {@code project} may be "all". */
  public List<Row> list(@Nullable String project, @Nullable String date) {
    String day = date == null || date.isBlank() ? "" : dayOf(date).toString();
    return view.shelvesOrOwn(project).stream()
        .flatMap(shelf -> in(shelf).stream())
        .map(Row::of)
        .filter(row -> row.date().startsWith(day))
        .sorted(Comparator.comparing(Row::date).thenComparing(Row::time))
        .toList()
        .reversed();
  }

  public Row add(@Nullable String project, String text, @Nullable String date) {
    Shelf shelf = view.shelfFor(project);
    LocalDateTime when =
        (date == null || date.isBlank() ? view.today() : dayOf(date))
            .atTime(LocalTime.ofInstant(view.now(), ZoneOffset.UTC));
    String name = "notes/" + when.toLocalDate() + ".md";
    return view.write(
        shelf,
        "add_note",
        pen -> {
          String body = bodyOf(pen, "", text);
          String key = pen.newKey(body);
          pen.edit(
              name,
              file ->
                  NotesFile.read(file).stream().anyMatch(note -> note.key().equals(key))
                      ? file
                      : NotesFile.add(file, shelf.name(), when, key, body));
          pen.log(key);
          return keyed(shelf, name, key);
        });
  }

  public Row edit(Ref ref, String text) {
    Placed<NotesFile.DayNote> old = find(ref);
    return view.write(
        old.shelf(),
        "edit_note",
        pen -> {
          String body = bodyOf(pen, old.entry().text(), text);
          old.edit(pen, NotesFile::read, (file, note) -> NotesFile.replace(file, note, body));
          return keyed(old.shelf(), old.file(), old.entry().key());
        });
  }

  public Placed<NotesFile.DayNote> find(Ref ref) {
    return ref.find(view, Note.Kind.NOTE, Notes::in);
  }

  /** A file that is left with only its title goes too. */
  public Row remove(Ref ref) {
    Placed<NotesFile.DayNote> old = find(ref);
    return view.write(
        old.shelf(),
        "remove_note",
        pen -> {
          old.edit(
              pen,
              NotesFile::read,
              (file, note) -> {
                Markdown left = file.remove(note);
                return left.text().strip().matches("# \\S+ Notes — [\\d-]{10}")
                    ? Markdown.EMPTY
                    : left;
              });
          return Row.of(old);
        });
  }

  /** Copies a note to a finding, and marks it. */
  public Promoted promote(Ref ref, @Nullable String tag, Author source) {
    Placed<NotesFile.DayNote> note = find(ref);
    Saved saved =
        new Findings(view)
            .add(note.shelf(), Draft.of(null, note.entry().text(), source).tagged(tag));
    return view.write(
        note.shelf(),
        "promote_note",
        pen -> {
          note.edit(pen, NotesFile::read, NotesFile::markPromoted);
          return new Promoted(keyed(note.shelf(), note.file(), note.entry().key()), saved);
        });
  }

  /** Without blank lines around it, and with its first line's indent. */
  private static String bodyOf(Pen pen, String old, String text) {
    return pen.revisedBody("the note", old, text).stripTrailing().replaceFirst("^\\s*\\R", "");
  }

  private static List<Placed<NotesFile.DayNote>> in(Shelf shelf) {
    return Placed.in(
        shelf,
        shelf.files().stream().filter(FILE.asMatchPredicate()).toList(),
        NotesFile::read,
        _ -> "N");
  }

  private static Row keyed(Shelf shelf, String file, String key) {
    return Placed.in(shelf, List.of(file), NotesFile::read, _ -> "N").stream()
        .filter(one -> one.entry().key().equals(key))
        .findFirst()
        .map(Row::of)
        .orElseThrow(Refusal::changedMeanwhile);
  }

  private static LocalDate dayOf(String date) {
    return Keys.dateIn(date)
        .filter(day -> day.toString().equals(date.strip()))
        .orElseThrow(
            () ->
                new UsageException(
                    "a date is YYYY-MM-DD, not '%s'".formatted(Texts.cut(date, 40))));
  }
}
