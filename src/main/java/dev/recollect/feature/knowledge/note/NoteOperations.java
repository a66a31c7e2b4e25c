package dev.recollect.feature.knowledge.note;

import dev.recollect.base.util.Help;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.Input;
import dev.recollect.feature.operation.CommandLineField.NoOption;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user can do with dated notes. */
public final class NoteOperations {
  private NoteOperations() {}

  public record ListAll(
      @Nullable String project, @Help("Only this day, as YYYY-MM-DD") @Nullable String date)
      implements KnowledgeOperation<List<Notes.Row>> {
    @Override
    public List<Notes.Row> run(StoreAccess access) {
      return new Notes(access).list(project, date);
    }
  }

  public record Add(
      @Nullable String project,
      @Positional(value = "TEXT", from = Input.TEXT) String text,
      @Help("YYYY-MM-DD; default today") @Nullable String date)
      implements KnowledgeOperation.Change<Notes.Row> {
    @Override
    public Notes.Row run(StoreAccess access) {
      return new Notes(access).add(project, text, date);
    }
  }

  public record Edit(EntryRef ref, @Positional(value = "TEXT", from = Input.TEXT) String text)
      implements KnowledgeOperation.Change<Notes.Row> {
    @Override
    public Notes.Row run(StoreAccess access) {
      return new Notes(access).edit(ref, text);
    }
  }

  public record Remove(EntryRef ref) implements KnowledgeOperation.Change<Notes.Row> {
    @Override
    public Notes.Row run(StoreAccess access) {
      return new Notes(access).remove(ref);
    }
  }

  public record Promote(
      EntryRef ref,
      @Help("Such as decision or pitfall; default inferred") @Nullable String tag,
      @NoOption @Default("human") Author source)
      implements KnowledgeOperation.Change<Notes.Promoted> {
    @Override
    public Notes.Promoted run(StoreAccess access) {
      return new Notes(access).promote(ref, tag, source);
    }
  }
}
