package dev.recollect.feature.knowledge.review;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Help;
import dev.recollect.feature.issue.SolvedIssues;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.rules.Tags;
import dev.recollect.feature.knowledge.rules.WorkingRule;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.Input;
import dev.recollect.feature.operation.CommandLineField.NoOption;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a user can do with the review queue, and with findings that may no longer hold. */
public final class ReviewOperations {
  private ReviewOperations() {}

  public record ListAll(@Nullable String project) implements Operation<List<ReviewItem>> {
    @Override
    public List<ReviewItem> run(OperationContext context) {
      return queue(context).list(project);
    }
  }

  public record Add(
      @Nullable String project,
      @Positional(value = "TEXT", from = Input.TEXT) String text,
      @NoOption @Default("human") Author source)
      implements Operation<ReviewItem>, Operation.Write {
    @Override
    public ReviewItem run(OperationContext context) {
      return queue(context).add(project, text, source);
    }

    @Override
    public String alternative() {
      return KnowledgeOperation.USE_TOOLS;
    }
  }

  /** {@code text} goes with an edit, or is the root cause of a solved issue. */
  public record Decide(EntryRef ref, ReviewQueue.Decision decision, @Nullable String text)
      implements Operation<ReviewQueue.Decided>, Operation.Write {
    @Override
    public ReviewQueue.Decided run(OperationContext context) {
      return queue(context).decide(ref, decision, text);
    }

    @Override
    public String alternative() {
      return KnowledgeOperation.USE_TOOLS;
    }
  }

  public record ApproveConfident(@Nullable String project)
      implements Operation<List<ReviewQueue.Decided>>, Operation.Write {
    @Override
    public List<ReviewQueue.Decided> run(OperationContext context) {
      return queue(context).approveConfident(project);
    }

    @Override
    public String alternative() {
      return KnowledgeOperation.USE_TOOLS;
    }
  }

  /** The findings whose code has changed or gone; with {@code aged}, those past their age too. */
  public record Stale(@Nullable String project, boolean aged)
      implements KnowledgeOperation<List<StaleFindings.StaleFinding>> {
    @Override
    public List<StaleFindings.StaleFinding> run(StoreAccess access) {
      List<String> names =
          project != null
              ? List.of(project)
              : access.allOfRepository().stream().map(ProjectFolder::name).toList();
      // A job that found no store must not pass for a clean one.
      if (names.isEmpty()) {
        throw new RecollectException(
            (access.projectFolders().isEmpty()
                    ? "there is no knowledge project in %s; set RECOLLECT_KNOWLEDGE to a clone of the store"
                    : "no knowledge project in %s is linked to this folder; name one with --project")
                .formatted(access.store().root()));
      }
      return names.stream()
          .flatMap(name -> new StaleFindings(access).doubts(name).stream())
          .filter(stale -> aged || stale.anchorStatus() != null)
          .toList();
    }
  }

  public record Maintain(@Nullable String project, @Help("Only count them") boolean dryRun)
      implements KnowledgeOperation.Change<List<StaleFindings.Report>> {
    @Override
    public List<StaleFindings.Report> run(StoreAccess access) {
      return new StaleFindings(access).run(project, dryRun);
    }

    @Override
    public boolean writes() {
      return !dryRun;
    }
  }

  public record Consolidate(
      @Nullable String project,
      @Help("How many stay in FINDINGS.md; default all") @Nullable Integer keep,
      @Help("Only count them") boolean dryRun)
      implements KnowledgeOperation.Change<List<Consolidation.Report>> {
    @Override
    public List<Consolidation.Report> run(StoreAccess access) {
      return new Consolidation(access).run(project, keep, dryRun);
    }

    @Override
    public boolean writes() {
      return !dryRun;
    }
  }

  /** The approved rules that hold in a project: its own, then the global ones. */
  public record Rules(@Nullable String project) implements KnowledgeOperation<List<WorkingRule>> {
    @Override
    public List<WorkingRule> run(StoreAccess access) {
      return Stream.of(access.projectFolderFor(project), access.global())
          .distinct()
          .flatMap(folder -> new Findings(access).in(folder).stream())
          .map(LocatedEntry::entry)
          .filter(
              finding -> !finding.isHistory() && Tags.of(finding.text()).equals(WorkingRule.TAG))
          .map(finding -> WorkingRule.parse(finding.text()))
          .toList();
    }
  }

  private static ReviewQueue queue(OperationContext context) {
    return new ReviewQueue(StoreAccess.of(context), context.get(SolvedIssues.class));
  }
}
