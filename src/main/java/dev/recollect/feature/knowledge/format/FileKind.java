package dev.recollect.feature.knowledge.format;

import dev.recollect.base.model.Note;
import java.util.List;
import java.util.Locale;

/** What a file in a project's folder is, by its path there. */
public enum FileKind {
  FINDINGS,
  TASKS,
  TRUTHS,
  REVIEW,
  NOTES,
  SUMMARY,
  INSTRUCTIONS,
  REFERENCE,
  CHANGELOG,
  SKILL,
  OTHER;

  public static FileKind of(String path) {
    String lower = "/" + path.toLowerCase(Locale.ROOT);
    if (lower.contains("/skills/")) {
      return SKILL;
    }
    if (lower.startsWith("/reference/topics/") || lower.startsWith("/journal/")) {
      return FINDINGS;
    }
    if (lower.contains("/notes/") || lower.contains("/reference/")) {
      return lower.contains("/notes/") ? NOTES : REFERENCE;
    }
    return switch (lower) {
      case "/findings.md" -> FINDINGS;
      case "/tasks.md" -> TASKS;
      case "/truths.md" -> TRUTHS;
      case "/review.md" -> REVIEW;
      case "/summary.md" -> SUMMARY;
      case "/claude.md" -> INSTRUCTIONS;
      case "/reference.md" -> REFERENCE;
      case "/changelog.md" -> CHANGELOG;
      default -> OTHER;
    };
  }

  /** Empty for a file of free Markdown. */
  public List<? extends Entry> entriesOf(MarkdownLines file) {
    return switch (this) {
      case FINDINGS -> FindingsFile.read(file);
      case TASKS -> TasksFile.read(file);
      case TRUTHS -> TruthsFile.read(file);
      case REVIEW -> ReviewFile.read(file);
      case NOTES -> NotesFile.read(file);
      case SUMMARY, INSTRUCTIONS, REFERENCE, CHANGELOG, SKILL, OTHER -> List.of();
    };
  }

  /** What the file's free text is to a search. */
  public Note.Kind proseKind() {
    return switch (this) {
      case SUMMARY -> Note.Kind.SUMMARY;
      case INSTRUCTIONS -> Note.Kind.INSTRUCTIONS;
      case REFERENCE -> Note.Kind.REFERENCE;
      case CHANGELOG -> Note.Kind.CHANGELOG;
      case SKILL -> Note.Kind.SKILL;
      case FINDINGS, TASKS, TRUTHS, REVIEW, NOTES, OTHER -> Note.Kind.OTHER;
    };
  }
}
