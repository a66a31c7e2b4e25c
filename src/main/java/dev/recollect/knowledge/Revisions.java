package dev.recollect.knowledge;

import dev.recollect.knowledge.format.Finding;
import dev.recollect.knowledge.impact.Impact;
import dev.recollect.knowledge.store.Placed;
import dev.recollect.knowledge.store.Ref;
import dev.recollect.knowledge.store.Refusal;
import dev.recollect.knowledge.store.Roles;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.knowledge.task.TaskChange;
import dev.recollect.model.ItemId;
import dev.recollect.model.Note;
import dev.recollect.model.SourceType;
import dev.recollect.model.Texts;
import dev.recollect.model.UsageException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes to a note of any kind, by the id that a hit gave it. */
public record Revisions(Desk desk) {
  /** The note that an id or its start names; the short id in its file will do. */
  public Note find(String id) {
    View view = desk.view();
    String wanted = id.strip().toLowerCase(Locale.ROOT).replaceFirst("^fb:", "");
    List<ItemId> ids = wanted.matches("([fbn]id:)?[0-9a-f]{8}") ? entriesNamed(wanted) : List.of();
    desk.catchUp();
    if (wanted.matches("n[0-9a-f]{1,16}")) {
      ids = view.memory().archive().idsStartingWith(SourceType.NOTE, wanted.substring(1), 2);
    }
    if (ids.isEmpty() && Ref.keyIn(wanted).isPresent()) {
      ids = entriesNamed(wanted);
    }
    if (ids.size() > 1) {
      throw new Refusal(
          Refusal.Code.AMBIGUOUS_MATCH,
          "'%s' is the start of several ids (%s); give more of it"
              .formatted(
                  wanted, ids.stream().map(ItemId::toString).collect(Collectors.joining(", "))));
    }
    return ids.stream()
        .flatMap(one -> view.memory().archive().get(one).stream())
        .map(stored -> (Note) stored.item())
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.notFound(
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
      throw Refusal.notFound(
          "finding, task, truth or note",
          selector,
          "give the id that a search shows, or a part of the text");
    }
    if (ids.size() > 1) {
      throw new Refusal(
          Refusal.Code.AMBIGUOUS_MATCH,
          "'%s' matches entries of several kinds; name one by its id: %s"
              .formatted(
                  Texts.cut(Texts.oneLine(selector), 60),
                  ids.stream().map(ItemId::toString).collect(Collectors.joining(", "))));
    }
    return find(ids.getFirst().toString());
  }

  private List<ItemId> entriesNamed(String selector) {
    Ref ref = Ref.of(null, selector);
    return Stream.of(
            idOf(Note.Kind.FINDING, () -> desk.findings().find(ref)),
            idOf(Note.Kind.TASK, () -> desk.tasks().find(ref)),
            idOf(Note.Kind.TRUTH, () -> desk.truths().find(ref)),
            idOf(Note.Kind.NOTE, () -> desk.notes().find(ref)))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<ItemId> idOf(Note.Kind kind, Supplier<Placed<?>> lookup) {
    try {
      Placed<?> found = lookup.get();
      return Optional.of(found.shelf().idOf(kind, found.entry().key()));
    } catch (Refusal e) {
      if (e.code() != Refusal.Code.NOT_FOUND) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** Returns the note's id, which for a truth changes with its text. */
  public ItemId edit(Note note, String text) {
    return switch (note.kind()) {
      case FINDING -> desk.findings().edit(refTo(note), text).recallId();
      case TASK ->
          desk.tasks().update(refTo(note), TaskChange.of(text, null, null, null, null)).recallId();
      case TRUTH -> desk.truths().edit(refTo(note), text).recallId();
      case NOTE -> desk.notes().edit(refTo(note), text).recallId();
      default -> throw onlyInItsFile(note);
    };
  }

  /** A finding stays as history; a task, truth or note has none, and is removed. Says which. */
  public String retract(Note note, String reason) {
    if (note.kind() == Note.Kind.FINDING) {
      desk.findings().retract(refTo(note), reason);
      return "Retracted " + note.id();
    }
    if (!remove(note)) {
      throw onlyInItsFile(note);
    }
    return "Deleted the %s %s, as only findings have a history. It said: %s"
        .formatted(note.kind().label(), note.id(), Texts.cut(Texts.oneLine(note.text()), 500));
  }

  public Impact.Score rate(Note note, Impact.Rating rating) {
    Placed<Finding> finding = desk.findings().find(finding(note));
    return desk.impact().rate(finding.shelf(), finding.entry().key(), rating);
  }

  public Ref finding(Note note) {
    if (note.kind() != Note.Kind.FINDING) {
      throw new UsageException(
          "that is for findings, and %s is a %s".formatted(note.id(), note.kind().label()));
    }
    return refTo(note);
  }

  /** Erases a note from the archive by the given work, and from its file. */
  public <R> R forget(ItemId id, Supplier<R> erase) {
    Note note = find(id.toString());
    desk.view()
        .shelfOf(note)
        .ifPresent(shelf -> desk.view().permit(shelf, Roles.Role.CONTRIBUTOR, "forget"));
    R result = erase.get();
    if (desk.view().shelfOf(note).isEmpty() || !remove(note)) {
      desk.view()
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
        desk.findings().remove(refTo(note));
        desk.review().withdraw(shelfOf(note), note.key(), Texts.firstLine(note.text()));
      }
      case TASK -> desk.tasks().remove(refTo(note));
      case TRUTH -> desk.truths().remove(refTo(note));
      case NOTE -> desk.notes().remove(refTo(note));
      case REVIEW -> desk.review().withdraw(shelfOf(note), note.key(), note.text());
      default -> {
        return false;
      }
    }
    return true;
  }

  private Ref refTo(Note note) {
    return Ref.of(shelfOf(note).name(), note.id().toString());
  }

  private Shelf shelfOf(Note note) {
    return desk.view().shelfOf(note).orElseThrow(() -> onlyInItsFile(note));
  }

  private static UsageException onlyInItsFile(Note note) {
    return new UsageException(
        "%s is a part of %s/%s; edit that file"
            .formatted(note.id(), note.origin().root(), note.origin().path()));
  }
}
