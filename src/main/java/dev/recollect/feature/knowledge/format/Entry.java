package dev.recollect.feature.knowledge.format;

/** A run of lines that is one thing: a finding, a task, a truth, a note or an item to review. */
public sealed interface Entry
    permits Finding, Task, TruthsFile.Truth, ReviewFile.Queued, NotesFile.DayNote {
  /** Unique in its file. */
  String key();

  String text();

  int start();

  /** Exclusive. */
  int end();

  /** Whether it is retired or done, and so gives way to a live entry with the same words. */
  default boolean isHistory() {
    return false;
  }
}
