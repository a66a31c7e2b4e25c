package dev.recollect.feature.injection;

import dev.recollect.base.model.Note;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Texts;
import dev.recollect.component.code.SourceFiles;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.index.Filter;
import dev.recollect.component.project.FolderNames;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.indexing.document.NoteTags;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.provenance.FailingCommands;
import dev.recollect.feature.provenance.LineRange;
import dev.recollect.feature.provenance.RevertedChanges;
import dev.recollect.feature.search.hit.NoteRules;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/**
 * What an agent should know before it runs a tool. This is asked before every edit and command, so
 * each check starts with one look-up that nearly always ends it.
 */
record ToolWarnings(Storage storage, Caller caller, Worktree tree, Project project) {
  private static final int MOST_EDITS = 20;
  private static final int MOST_TURNS = 500;
  private static final int LONGEST_QUOTE = 300;

  List<Passage> before(PlannedTool tool) {
    if (!tool.edits().isEmpty()) {
      new NoteRules(storage, caller).catchUp();
    }
    List<Passage> warnings = new ArrayList<>();
    StringJoiner subject =
        new StringJoiner("\n").add(Texts.firstLine(Texts.cut(tool.command(), LONGEST_QUOTE)));
    for (PlannedTool.Edit edit : tool.edits().stream().limit(MOST_EDITS).toList()) {
      pathOf(edit.file())
          .ifPresent(
              path -> {
                warnings.addAll(findingsOn(path, edit));
                revertOf(path, edit).ifPresent(warnings::add);
                subject.add(path);
              });
    }
    if (!tool.command().isBlank()) {
      failuresOf(tool.command()).ifPresent(warnings::add);
    }
    warnings.addAll(
        new ApprovedRules(storage, caller, Optional.of(project))
            .that(rule -> rule.isOccasion(subject.toString())));
    return warnings.stream().distinct().toList();
  }

  private Optional<Passage> failuresOf(String command) {
    return new FailingCommands(storage.archive(), project.id())
        .of(command, () -> RecentTurns.of(storage, project.id(), MOST_TURNS))
        .filter(
            found ->
                found.missingProgram().stream()
                    .flatMap(caller.environment()::programs)
                    .findAny()
                    .isEmpty())
        .map(
            found ->
                Passage.line(
                    "`%s` failed here on %s (%s) and has not passed since. What worked then: `%s`"
                        .formatted(
                            found.failed(),
                            LocalDate.ofInstant(found.turn().time(), caller.environment().zone()),
                            Texts.cut(found.error(), LONGEST_QUOTE / 2),
                            found.instead()),
                    found.turn().id(),
                    InjectionReason.FAILING_COMMAND));
  }

  private List<Passage> findingsOn(String path, PlannedTool.Edit edit) {
    Filter citing =
        Filter.NONE
            .and(Set.of(NoteTags.CITES))
            .and(Set.of(Filter.fileTag(FolderNames.nameOf(path))));
    if (storage.index().newest(Set.of(SourceType.NOTE), citing, 1).isEmpty()
        || !(SourceFiles.read(tree.root(), path) instanceof SourceFiles.Text(String text))) {
      return List.of();
    }
    String before = edit.oldText().isEmpty() ? text : edit.oldText().replace("\r\n", "\n");
    int start = text.indexOf(before);
    if (start < 0) {
      return List.of();
    }
    NoteRules notes = new NoteRules(storage, caller);
    return notes
        .citing(tree, path, changedLines(text, start, before, edit.newText().replace("\r\n", "\n")))
        .stream()
        .map(stored -> (Note) stored.item())
        .filter(note -> notes.trustIn(note).injectable())
        .map(
            note ->
                Passage.line(
                    "A finding on this part of %s: %s"
                        .formatted(path, Texts.cut(note.text(), LONGEST_QUOTE)),
                    note.id(),
                    InjectionReason.FINDING_ON_LINES))
        .toList();
  }

  /** An edit repeats lines around its change, which may belong to other code. */
  private static LineRange changedLines(String text, int start, String before, String after) {
    List<String> old = before.lines().toList();
    List<String> fresh = after.lines().toList();
    int head = sharedStart(old, fresh);
    int tail =
        sharedStart(
            old.subList(head, old.size()).reversed(), fresh.subList(head, fresh.size()).reversed());
    int firstLine = 1 + (int) text.chars().limit(start).filter(c -> c == '\n').count();
    int last = Math.max(firstLine, firstLine + old.size() - tail - 1);
    return new LineRange(Math.min(firstLine + head, last), last);
  }

  private static int sharedStart(List<String> one, List<String> other) {
    int count = 0;
    while (count < Math.min(one.size(), other.size()) && one.get(count).equals(other.get(count))) {
      count++;
    }
    return count;
  }

  private Optional<Passage> revertOf(String path, PlannedTool.Edit edit) {
    RevertedChanges reverts = new RevertedChanges(storage.archive(), project.id());
    if (!reverts.existIn(path)) {
      return Optional.empty();
    }
    PlannedTool.Edit whole =
        SourceFiles.read(tree.root(), path) instanceof SourceFiles.Text(String text)
            ? edit.inWholeLinesOf(text)
            : edit;
    return reverts
        .of(path, whole.oldText(), whole.newText())
        .map(
            revert ->
                Passage.line(
                    "The same change to %s was reverted on %s: %s"
                        .formatted(
                            path,
                            LocalDate.ofInstant(revert.time(), caller.environment().zone()),
                            Texts.cut(revert.subject(), LONGEST_QUOTE)),
                    revert.id(),
                    InjectionReason.REVERTED_CHANGE));
  }

  /** From the repository's root; empty for a file elsewhere. */
  private Optional<String> pathOf(String file) {
    String top = FolderNames.of(tree.root()) + "/";
    return Optional.of(
            FolderNames.real(
                FolderNames.resolve(FolderNames.of(caller.environment().directory()), file)))
        .filter(path -> path.startsWith(top))
        .map(path -> path.substring(top.length()));
  }
}
