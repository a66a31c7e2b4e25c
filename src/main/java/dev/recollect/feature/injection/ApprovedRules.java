package dev.recollect.feature.injection;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Texts;
import dev.recollect.component.index.Filter;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.indexing.document.NoteTags;
import dev.recollect.feature.knowledge.rules.WorkingRule;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.search.hit.NoteRules;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the approved rules that apply to a prompt, an edit or a command. */
record ApprovedRules(Storage storage, Caller caller, Optional<Project> project) {
  private static final int MOST_READ = 500;
  private static final int MOST_GIVEN = 3;
  private static final int LONGEST = 300;

  /** A home without rules pays for one look-up. */
  List<Passage> that(Predicate<WorkingRule> applies) {
    Filter rules =
        Filter.NONE.and(Set.of(NoteTags.tag(WorkingRule.TAG))).and(Set.of(NoteTags.CURRENT));
    List<Note> fitting =
        storage.index().newest(Set.of(SourceType.NOTE), rules, MOST_READ).stream()
            .flatMap(id -> storage.archive().get(id).stream())
            .map(stored -> (Note) stored.item())
            .filter(note -> applies.test(WorkingRule.parse(note.text())))
            .toList();
    if (fitting.isEmpty()) {
      return List.of();
    }
    NoteRules notes = new NoteRules(storage, caller);
    List<ItemId> inView =
        storage
            .index()
            .newest(
                Set.of(SourceType.NOTE),
                notes.filters(rules, project).apply(SourceType.NOTE),
                MOST_READ);
    return fitting.stream()
        // Outside a repository every project is in view, but no project's rules hold.
        .filter(
            note ->
                inView.contains(note.id())
                    && (project.isPresent() || note.origin().project().equals(Note.GLOBAL))
                    && notes.trustIn(note).injectable())
        .limit(MOST_GIVEN)
        .map(
            note ->
                Passage.line(
                    "A rule that the user approved: "
                        + Texts.cut(WorkingRule.parse(note.text()).text(), LONGEST),
                    note.id(),
                    InjectionReason.RULE))
        .toList();
  }
}
