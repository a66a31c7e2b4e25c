package dev.recollect.feature.knowledge;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.impact.Impact;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.task.TaskChange;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes to a note of any kind, by the id that a hit gave it. */
public record NoteRevisions(KnowledgeServices services) {
  /** The note that an id or its start names; the short id in its file will do. */
  public Note find(String id) {
    StoreAccess access = services.access();
    String wanted = id.strip().toLowerCase(Locale.ROOT).replaceFirst("^fb:", "");
    List<ItemId> ids = wanted.matches("([fbn]id:)?[0-9a-f]{8}") ? entriesNamed(wanted) : List.of();
    services.catchUp();
    if (wanted.matches("n[0-9a-f]{1,16}")) {
      ids = access.storage().archive().idsStartingWith(SourceType.NOTE, wanted.substring(1), 2);
    }
    if (ids.isEmpty() && EntryRef.keyIn(wanted).isPresent()) {
      ids = entriesNamed(wanted);
    }
    if (ids.size() > 1) {
      throw new KnowledgeException(
          KnowledgeException.Code.AMBIGUOUS_MATCH,
          "'%s' is the start of several ids (%s); give more of it"
              .formatted(
                  wanted, ids.stream().map(ItemId::toString).collect(Collectors.joining(", "))));
    }
    return ids.stream()
        .flatMap(one -> access.storage().archive().get(one).stream())
        .map(stored -> (Note) stored.item())
        .findFirst()
        .orElseThrow(
            () ->
                KnowledgeException.notFound(
                    "note with the id",
                    id,
                    "take one that starts with n from a search; turns, code and commits cannot be revised"));
  }

  /**
   * Like {@link #find}, and what is no id is a part of the text of one entry in the caller's
   * project.
   */
  public Note named(String selector) {
    // A word such as "decade" is written in hex digits too, so an id must have the length of one.
    if (selector
        .strip()
        .matches("(?i)(fb:)?(([fbn]id:)?[0-9a-f]{8}|n[0-9a-f]{6,16}|[a-z][0-9a-f]{8,16})")) {
      return find(selector);
    }
    List<ItemId> ids = entriesNamed(selector);
    if (ids.isEmpty()) {
      throw KnowledgeException.notFound(
          "finding, task, truth or note",
          selector,
          "give the id that a search shows, or a part of the text");
    }
    if (ids.size() > 1) {
      throw new KnowledgeException(
          KnowledgeException.Code.AMBIGUOUS_MATCH,
          "'%s' matches entries of several kinds; name one by its id: %s"
              .formatted(
                  Texts.cut(Texts.oneLine(selector), 60),
                  ids.stream().map(ItemId::toString).collect(Collectors.joining(", "))));
    }
    return find(ids.getFirst().toString());
  }

  private List<ItemId> entriesNamed(String selector) {
    EntryRef ref = EntryRef.of(null, selector);
    return Stream.of(
            idOf(Note.Kind.FINDING, () -> services.findings().find(ref)),
            idOf(Note.Kind.TASK, () -> services.tasks().find(ref)),
            idOf(Note.Kind.TRUTH, () -> services.truths().find(ref)),
            idOf(Note.Kind.NOTE, () -> services.notes().find(ref)))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<ItemId> idOf(Note.Kind kind, Supplier<LocatedEntry<?>> lookup) {
    try {
      LocatedEntry<?> found = lookup.get();
      return Optional.of(found.projectFolder().idOf(kind, found.entry().key()));
    } catch (KnowledgeException e) {
      if (e.code() != KnowledgeException.Code.NOT_FOUND) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** Returns the note's id, which for a truth changes with its text. */
  public ItemId edit(Note note, String text) {
    return switch (note.kind()) {
      case FINDING -> services.findings().edit(refTo(note), text).recallId();
      case TASK ->
          services
              .tasks()
              .update(refTo(note), TaskChange.of(text, null, null, null, null))
              .recallId();
      case TRUTH -> services.truths().edit(refTo(note), text).recallId();
      case NOTE -> services.notes().edit(refTo(note), text).recallId();
      default -> throw onlyInItsFile(note);
    };
  }

  /** A finding stays as history; a task, truth or note has none, and is removed. Says which. */
  public String retract(Note note, String reason) {
    if (note.kind() == Note.Kind.FINDING) {
      services.findings().retract(refTo(note), reason);
      return "Retracted " + note.id();
    }
    if (!remove(note)) {
      throw onlyInItsFile(note);
    }
    return "Deleted the %s %s, as only findings have a history. It said: %s"
        .formatted(note.kind().label(), note.id(), Texts.cut(Texts.oneLine(note.text()), 500));
  }

  public Impact.Score rate(Note note, Impact.Rating rating) {
    LocatedEntry<Finding> finding = services.findings().find(finding(note));
    return services.impact().rate(finding.projectFolder(), finding.entry().key(), rating);
  }

  public EntryRef finding(Note note) {
    if (note.kind() != Note.Kind.FINDING) {
      throw new UsageException(
          "that is for findings, and %s is a %s".formatted(note.id(), note.kind().label()));
    }
    return refTo(note);
  }

  /** Erases a note from the archive by the given work, and from its file. */
  public <R> R forget(ItemId id, Supplier<R> erase) {
    Note note = find(id.toString());
    services
        .access()
        .projectFolderOf(note)
        .ifPresent(
            projectFolder ->
                services.access().permit(projectFolder, Roles.Role.CONTRIBUTOR, "forget"));
    R result = erase.get();
    if (services.access().projectFolderOf(note).isEmpty() || !remove(note)) {
      services
          .access()
          .caller()
          .feedback()
          .notice(
              "it is no longer searched, but its text is still in %s/%s"
                  .formatted(note.origin().root(), note.origin().path()));
    }
    return result;
  }

  /** False for a section of prose, which only its author should cut out. */
  private boolean remove(Note note) {
    switch (note.kind()) {
      case FINDING -> {
        services.findings().remove(refTo(note));
        services.review().withdraw(projectFolderOf(note), note.key(), Texts.firstLine(note.text()));
      }
      case TASK -> services.tasks().remove(refTo(note));
      case TRUTH -> services.truths().remove(refTo(note));
      case NOTE -> services.notes().remove(refTo(note));
      case REVIEW -> services.review().withdraw(projectFolderOf(note), note.key(), note.text());
      default -> {
        return false;
      }
    }
    return true;
  }

  private EntryRef refTo(Note note) {
    return EntryRef.of(projectFolderOf(note).name(), note.id().toString());
  }

  private ProjectFolder projectFolderOf(Note note) {
    return services.access().projectFolderOf(note).orElseThrow(() -> onlyInItsFile(note));
  }

  private static UsageException onlyInItsFile(Note note) {
    return new UsageException(
        "%s is a part of %s/%s; edit that file"
            .formatted(note.id(), note.origin().root(), note.origin().path()));
  }
}
