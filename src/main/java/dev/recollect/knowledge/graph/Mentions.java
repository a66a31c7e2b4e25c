package dev.recollect.knowledge.graph;

import dev.recollect.knowledge.format.Entry;
import dev.recollect.knowledge.format.FileKind;
import dev.recollect.knowledge.format.Markdown;
import dev.recollect.knowledge.mirror.NoteReader;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Note;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads which fragments each finding, task or section of a project names. What is retired names
 * none.
 */
final class Mentions {
  static final String LINKS = "manual-links.json";
  static final String MENTIONS = "mentions";

  record Mention(Note note, String fragment, String type, String relation) {}

  private record Reading(Note note, Set<String> fragments) {}

  private record FileReading(List<Reading> notes, List<String> declared) {}

  private Mentions() {}

  static List<Note> notes(View view, Shelf shelf) {
    return readings(view, shelf).stream()
        .flatMap(file -> file.notes().stream())
        .map(Reading::note)
        .toList();
  }

  static List<Mention> of(View view, Shelf shelf) {
    List<FileReading> files = readings(view, shelf);
    List<String> declared =
        files.stream().flatMap(file -> file.declared().stream()).distinct().toList();
    List<Reading> readings = files.stream().flatMap(file -> file.notes().stream()).toList();
    List<Mention> mentions = new ArrayList<>();
    for (Reading reading : readings) {
      Stream.concat(
              reading.fragments().stream(),
              declared.stream().filter(name -> Fragments.mentions(reading.note().text(), name)))
          .distinct()
          .forEach(
              name ->
                  mentions.add(
                      new Mention(
                          reading.note(),
                          name,
                          name.contains(" ") ? "concept" : "library",
                          MENTIONS)));
    }
    view.local()
        .data(LINKS)
        .valueStream()
        .filter(link -> link.path("sourceDoc").asString("").startsWith(shelf.name() + "/"))
        .forEach(
            link ->
                // phren's links name only a file.
                readings.stream()
                    .map(Reading::note)
                    .filter(
                        note ->
                            link.has("finding")
                                ? note.key().equals(link.path("finding").asString(""))
                                : note.origin()
                                    .path()
                                    .equalsIgnoreCase(link.path("sourceDoc").asString("")))
                    .max(
                        Comparator.comparing(
                            note ->
                                Fragments.mentions(
                                    note.text(),
                                    Fragments.normal(link.path("entity").asString("?")))))
                    .ifPresent(
                        note ->
                            mentions.add(
                                new Mention(
                                    note,
                                    Fragments.normal(link.path("entity").asString("?")),
                                    link.path("entityType").asString("fragment"),
                                    link.path("relType").asString(MENTIONS)))));
    return mentions;
  }

  private static List<FileReading> readings(View view, Shelf shelf) {

    return !shelf.exists()
        ? List.of()
        : shelf.files().stream()
            .filter(
                file ->
                    Shelf.isMarkdown(file)
                        && FileKind.of(file) != FileKind.REVIEW
                        && FileKind.of(file) != FileKind.SKILL)
            .map(
                file ->
                    shelf
                        .store()
                        .load(shelf.path(file), FileReading.class, _ -> read(view, shelf, file)))
            .map(
                file ->
                    new FileReading(
                        file.notes().stream().filter(one -> view.sees(one.note().scope())).toList(),
                        file.declared()))
            .toList();
  }

  private static FileReading read(View view, Shelf shelf, String file) {
    Markdown text = shelf.read(file);
    List<? extends Entry> entries = FileKind.of(file).entriesOf(text);
    Map<String, List<String>> ownDeclared = new HashMap<>();
    entries.forEach(
        entry ->
            ownDeclared.put(
                entry.key(),
                Fragments.declaredIn(String.join("\n", text.lines(entry.start(), entry.end())))));
    List<String> declared = Fragments.declaredIn(text.text());
    List<Reading> notes = new ArrayList<>();
    for (Note plain : NoteReader.of(shelf, file).toList()) {
      if (!plain.status().isHistory()) {
        Note note = plain.mapText(view.memory().home().masker()::mask);
        Set<String> fragments = Fragments.in(note.text());
        // A comment in free text speaks for the file, whose first section stands for it.
        fragments.addAll(
            ownDeclared.getOrDefault(
                note.key(), entries.isEmpty() && notes.isEmpty() ? declared : List.of()));
        notes.add(new Reading(note, fragments));
      }
    }
    return new FileReading(notes, declared);
  }
}
