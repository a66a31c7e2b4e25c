package dev.recollect.feature.knowledge.graph;

import dev.recollect.base.model.Note;
import dev.recollect.feature.knowledge.format.Entry;
import dev.recollect.feature.knowledge.format.FileKind;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.indexing.NoteReader;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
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

  static List<Note> notes(StoreAccess access, ProjectFolder projectFolder) {
    return readings(access, projectFolder).stream()
        .flatMap(file -> file.notes().stream())
        .map(Reading::note)
        .toList();
  }

  static List<Mention> of(StoreAccess access, ProjectFolder projectFolder) {
    List<FileReading> files = readings(access, projectFolder);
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
    access
        .local()
        .data(LINKS)
        .valueStream()
        .filter(link -> link.path("sourceDoc").asString("").startsWith(projectFolder.name() + "/"))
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

  private static List<FileReading> readings(StoreAccess access, ProjectFolder projectFolder) {

    return !projectFolder.exists()
        ? List.of()
        : projectFolder.files().stream()
            .filter(
                file ->
                    ProjectFolder.isMarkdown(file)
                        && FileKind.of(file) != FileKind.REVIEW
                        && FileKind.of(file) != FileKind.SKILL)
            .map(
                file ->
                    projectFolder
                        .store()
                        .load(
                            projectFolder.path(file),
                            FileReading.class,
                            _ -> read(access, projectFolder, file)))
            .map(
                file ->
                    new FileReading(
                        file.notes().stream()
                            .filter(one -> access.sees(one.note().scope()))
                            .toList(),
                        file.declared()))
            .toList();
  }

  private static FileReading read(StoreAccess access, ProjectFolder projectFolder, String file) {
    MarkdownLines text = projectFolder.read(file);
    List<? extends Entry> entries = FileKind.of(file).entriesOf(text);
    Map<String, List<String>> ownDeclared = new HashMap<>();
    entries.forEach(
        entry ->
            ownDeclared.put(
                entry.key(),
                Fragments.declaredIn(String.join("\n", text.lines(entry.start(), entry.end())))));
    List<String> declared = Fragments.declaredIn(text.text());
    List<Reading> notes = new ArrayList<>();
    for (Note plain : NoteReader.of(projectFolder, file).toList()) {
      if (!plain.status().isHistory()) {
        Note note = plain.mapText(access.storage().home().masker()::mask);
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
