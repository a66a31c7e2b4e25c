package dev.recollect.feature.knowledge.review;

import dev.recollect.base.model.Turn;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

/** Something that the history suggests keeping. It is worked out when asked, and is in no file. */
sealed interface ReviewDraft permits FixDrafts.Draft, RuleDrafts.Draft {
  String key();

  ProjectFolder projectFolder();

  String text();

  String reason();

  /** The turns that it was drawn from, newest first. */
  List<Turn> sources();

  default LocalDate date() {
    return LocalDate.ofInstant(sources().getFirst().time(), ZoneOffset.UTC);
  }

  /** What not knowing it has cost, in prompts, commands and edits. */
  int cost();
}
