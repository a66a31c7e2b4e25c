package dev.recollect.feature.search.hit;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.anchor.AnchorStatus;
import dev.recollect.feature.search.quote.SafeText;
import java.time.ZoneOffset;
import java.util.List;

/** How a note is shown as a {@link Hit}. */
public final class NoteHits {
  private NoteHits() {}

  /** Any status but active is named, so that no frontend can show a doubted note as a plain one. */
  static String citation(Note note, NoteRules.Trust trust) {
    return "%s %s %s%s%s"
        .formatted(
            note.origin().path(),
            note.time().atOffset(ZoneOffset.UTC).toLocalDate(),
            note.kind().label(),
            trust.status() == Note.Status.ACTIVE ? "" : " [" + trust.status().label() + "]",
            note.title().isEmpty() ? "" : " \"" + Texts.cut(note.title(), 60) + "\"");
  }

  static String title(Note note) {
    return Texts.cut(note.title().isEmpty() ? Texts.firstLine(note.text()) : note.title(), 80);
  }

  static String repo(Note note, String filedUnder) {
    return !note.origin().isInStore()
        ? filedUnder
        : note.origin().project().equals(Note.GLOBAL) ? "" : note.origin().project();
  }

  static Hit.OfNote details(Note note, NoteRules.Trust trust) {
    AnchorStatus now = trust.anchorStatus();
    return new Hit.OfNote(
        note.kind(),
        trust.status(),
        note.tag().isEmpty() ? null : note.tag(),
        note.key(),
        note.origin().root() + "/" + note.origin().path(),
        now != null ? now.place() : note.cite() == null ? null : note.cite().file(),
        now == null ? null : now.state(),
        now == null ? null : now.commit(),
        Math.round(trust.confidence() * 100) / 100.0,
        trust.injectable());
  }

  /** The line under a note that cites code. */
  public static List<String> linesOf(Hit hit) {
    return !(hit.details() instanceof Hit.OfNote note) || note.cites() == null
        ? List.of()
        : List.of(
            "→ "
                + SafeText.line(
                    note.freshness() == null
                        ? "cites " + note.cites()
                        : new AnchorStatus(note.freshness(), note.cites(), null, note.changedBy())
                            .describe()));
  }
}
