package dev.recollect.feature.knowledge.note;

import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.CommandLineField.Input;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user can do with truths. */
public final class TruthOperations {
  private TruthOperations() {}

  public record ListAll(@Nullable String project) implements KnowledgeOperation<List<Truths.Row>> {
    @Override
    public List<Truths.Row> run(StoreAccess access) {
      return new Truths(access).list(project);
    }
  }

  public record Add(
      @Nullable String project, @Positional(value = "TEXT", from = Input.TEXT) String text)
      implements KnowledgeOperation.Change<Truths.Row> {
    @Override
    public Truths.Row run(StoreAccess access) {
      return new Truths(access).add(project, text);
    }
  }

  public record Edit(EntryRef ref, @Positional(value = "TEXT", from = Input.TEXT) String text)
      implements KnowledgeOperation.Change<Truths.Row> {
    @Override
    public Truths.Row run(StoreAccess access) {
      return new Truths(access).edit(ref, text);
    }
  }

  public record Remove(EntryRef ref) implements KnowledgeOperation.Change<Truths.Row> {
    @Override
    public Truths.Row run(StoreAccess access) {
      return new Truths(access).remove(ref);
    }
  }
}
