package dev.recollect.feature.knowledge.finding;

import dev.recollect.base.util.Help;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.impact.Impact;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.Input;
import dev.recollect.feature.operation.CommandLineField.NoOption;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user can do with findings. */
public final class FindingOperations {
  private FindingOperations() {}

  public record Add(NewFinding finding) implements KnowledgeOperation.Change<SavedFinding> {
    @Override
    public SavedFinding run(StoreAccess access) {
      return new Findings(access).add(finding);
    }
  }

  public record ListAll(
      @Nullable String project,
      @Help("Superseded, retracted and archived ones too") boolean history)
      implements KnowledgeOperation<List<FindingRow>> {
    @Override
    public List<FindingRow> run(StoreAccess access) {
      return new Findings(access).list(project, history);
    }
  }

  public record Get(EntryRef ref) implements KnowledgeOperation<FindingRow> {
    @Override
    public FindingRow run(StoreAccess access) {
      return FindingRow.of(new Findings(access).find(ref));
    }
  }

  /** Keeps the tag if the new text has none. */
  public record Edit(EntryRef ref, @Positional(value = "TEXT", from = Input.TEXT) String text)
      implements KnowledgeOperation.Change<FindingRow> {
    @Override
    public FindingRow run(StoreAccess access) {
      return new Findings(access).edit(ref, text);
    }
  }

  /** For an editor that showed the tag as a part of the text. */
  public record EditWithTag(EntryRef ref, String text)
      implements KnowledgeOperation.Change<FindingRow> {
    @Override
    public FindingRow run(StoreAccess access) {
      return new Findings(access).editWithTag(ref, text);
    }
  }

  /** Adds a finding that supersedes this one. */
  public record Replace(
      EntryRef ref,
      @Positional(value = "TEXT", from = Input.TEXT) String text,
      @NoOption @Default("human") Author source)
      implements KnowledgeOperation.Change<SavedFinding> {
    @Override
    public SavedFinding run(StoreAccess access) {
      return new Findings(access).replace(ref, text, source);
    }
  }

  /** Marks it as superseded, and adds nothing. */
  public record Supersede(EntryRef ref, String successor)
      implements KnowledgeOperation.Change<FindingRow> {
    @Override
    public FindingRow run(StoreAccess access) {
      return new Findings(access).supersede(ref, successor);
    }
  }

  public record Retract(EntryRef ref, @Help("Why") String reason)
      implements KnowledgeOperation.Change<FindingRow> {
    @Override
    public FindingRow run(StoreAccess access) {
      return new Findings(access).retract(ref, reason);
    }
  }

  public record Confirm(EntryRef ref) implements KnowledgeOperation.Change<FindingRow> {
    @Override
    public FindingRow run(StoreAccess access) {
      return new Findings(access).confirm(ref);
    }
  }

  public record Remove(EntryRef ref) implements KnowledgeOperation.Change<FindingRow> {
    @Override
    public FindingRow run(StoreAccess access) {
      return new Findings(access).remove(ref);
    }
  }

  public record Rate(
      EntryRef ref,
      @Positional("RATING") @Help("helpful, reprompt or regression") Impact.Rating rating)
      implements KnowledgeOperation.Change<Impact.Score> {
    @Override
    public Impact.Score run(StoreAccess access) {
      LocatedEntry<Finding> finding = new Findings(access).find(ref);
      return new Impact(access).rate(finding.projectFolder(), finding.entry().key(), rating);
    }
  }

  public record Conflicts(@Nullable String project)
      implements KnowledgeOperation<List<Contradictions.Conflict>> {
    @Override
    public List<Contradictions.Conflict> run(StoreAccess access) {
      return new Contradictions(access).list(project);
    }
  }

  public record Resolve(
      EntryRef first,
      @Positional("OTHER") @Help("The other finding") EntryRef second,
      @Positional("CHOICE") @Help("keep-a, keep-b, keep-both or retract-both")
          Contradictions.Resolution choice)
      implements KnowledgeOperation.Change<Contradictions.Resolved> {
    @Override
    public Contradictions.Resolved run(StoreAccess access) {
      return new Contradictions(access).resolve(first, second, choice);
    }
  }
}
