package dev.recollect.feature.issue;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.IssueText;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.component.privacy.Masker;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.CommandLineField;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.NoOption;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.ranking.IssueRanking;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one caller can do with solved issues, on this machine or on a server. */
public interface SolvedIssues {
  record Recall(
      @Help("The error or the problem, in any words") String query,
      @Help("Only this tier; default all that you may see") @Nullable Tier tier,
      @Help("How many; default 5") @Nullable Integer limit)
      implements Operation<List<IssueRanking.Match>> {
    @Override
    public List<IssueRanking.Match> run(OperationContext context) {
      return context.get(SolvedIssues.class).recall(context.caller(), this);
    }
  }

  record Recent(
      @Help("How many; default 10") @CommandLineField.Named({"-k", "-n", "--limit"})
          @Nullable Integer n,
      @Help("Only this tier") @Nullable Tier tier)
      implements Operation<List<SolvedIssue>> {
    @Override
    public List<SolvedIssue> run(OperationContext context) {
      return context.get(SolvedIssues.class).recent(context.caller(), this);
    }
  }

  record Named(@Help("An id such as SI-012") @Positional("ID") String siId)
      implements Operation<Optional<SolvedIssue>> {
    @Override
    public Optional<SolvedIssue> run(OperationContext context) {
      return context.get(SolvedIssues.class).get(context.caller(), this);
    }
  }

  record Draft(
      @Help("One line; taken from the symptoms if left out") @Nullable String title,
      @Help("What was seen, with the exact error") String symptoms,
      @Help("Why it happened") String rootCause,
      @Help("What solved it") String fix,
      @Help("The project or work that it came from") @Nullable String source,
      @Help("A list, or one string with commas") @Nullable List<String> tags,
      @Help("Who may read it: you, your team (project) or everyone") @Nullable Tier tier)
      implements Operation<Saved>, Operation.Write {
    @Override
    public Saved run(OperationContext context) {
      return context.get(SolvedIssues.class).remember(context.caller(), this);
    }

    @Override
    public String alternative() {
      return "Use the MCP tool `remember` or `revise`, or run this outside the sandbox.";
    }

    static Draft of(IssueText text, Tier tier) {
      return new Draft(
          text.title(),
          text.symptoms(),
          text.rootCause(),
          text.fix(),
          text.source(),
          text.tags(),
          tier);
    }
  }

  enum Change {
    CORRECT,
    SUPERSEDE,
    DELETE
  }

  /** A correction changes the fields that it names, and leaves the rest. */
  record Revision(
      @Help("An id such as SI-012") @Positional("ID") String siId,
      @Help("correct changes the fields given; supersede needs superseded_by")
          @NoOption
          @Default("correct")
          Change action,
      @Help("One line") @Nullable String title,
      @Help("What was seen") @Nullable String symptoms,
      @Help("Why it happened") @Nullable String rootCause,
      @Help("What solved it") @Nullable String fix,
      @Help("The work that it came from") @Nullable String source,
      @Help("A list, or one string with commas") @Nullable List<String> tags,
      @Help("When the fix was last seen to work") @CommandLineField.Named("--verified")
          @Nullable String verifiedAt,
      @Help("personal, project or public") @Nullable Tier tier,
      @Help("The id of the entry that replaces it") @NoOption @Nullable String supersededBy,
      @Help("As you read it; refuses the change if the entry is newer") @NoOption
          @Nullable String updatedAt)
      implements Operation<Revised>, Operation.Write {
    @Override
    public Revised run(OperationContext context) {
      return context.get(SolvedIssues.class).revise(context.caller(), this);
    }

    @Override
    public String alternative() {
      return "Use the MCP tool `remember` or `revise`, or run this outside the sandbox.";
    }

    /** Changes the fields in which the two texts differ, and the tier if one is given. */
    public static Revision between(
        String siId, IssueText old, IssueText wanted, @Nullable Tier tier) {
      Function<Function<IssueText, String>, @Nullable String> changed =
          field -> field.apply(old).equals(field.apply(wanted)) ? null : field.apply(wanted);
      return new Revision(
          siId,
          Change.CORRECT,
          changed.apply(IssueText::title),
          changed.apply(IssueText::symptoms),
          changed.apply(IssueText::rootCause),
          changed.apply(IssueText::fix),
          changed.apply(IssueText::source),
          old.tags().equals(wanted.tags()) ? null : wanted.tags(),
          changed.apply(IssueText::verifiedAt),
          tier,
          null,
          null);
    }

    public static Revision delete(String siId) {
      return of(siId, Change.DELETE, null, null);
    }

    public static Revision supersede(String siId, String successor) {
      return of(siId, Change.SUPERSEDE, null, null).naming(siId, successor);
    }

    public static Revision of(
        String siId, Change action, @Nullable String fix, @Nullable String verifiedAt) {
      return new Revision(
          siId, action, null, null, null, fix, null, null, verifiedAt, null, null, null);
    }

    Revision masked(Masker masker) {
      Function<@Nullable String, @Nullable String> mask =
          text -> text == null ? null : masker.mask(text);
      return new Revision(
          siId,
          action,
          mask.apply(title),
          mask.apply(symptoms),
          mask.apply(rootCause),
          mask.apply(fix),
          mask.apply(source),
          tags == null ? null : tags.stream().map(masker::mask).toList(),
          mask.apply(verifiedAt),
          tier,
          supersededBy,
          updatedAt);
    }

    /** This change, to be refused unless the entry is still the one that was read. */
    public Revision expecting(SolvedIssue seen) {
      return new Revision(
          siId,
          action,
          title,
          symptoms,
          rootCause,
          fix,
          source,
          tags,
          verifiedAt,
          tier,
          supersededBy,
          seen.updatedAt().toString());
    }

    void requireCurrent(SolvedIssue issue) {
      if (updatedAt != null
          && !IssueFile.timeOf(updatedAt)
              .orElseThrow(
                  () ->
                      new UsageException(
                          "updated_at is no time; copy it from the entry, or leave it out"))
              .equals(issue.updatedAt())) {
        throw new ChangedMeanwhileException(LocalIssues.nameOf(issue));
      }
    }

    Revision naming(String id, @Nullable String successor) {
      return new Revision(
          id,
          action,
          title,
          symptoms,
          rootCause,
          fix,
          source,
          tags,
          verifiedAt,
          tier,
          successor,
          updatedAt);
    }
  }

  record Verify(Named issue) implements Operation<Optional<IssueView.Checked>> {
    @Override
    public Optional<IssueView.Checked> run(OperationContext context) {
      return context
          .get(SolvedIssues.class)
          .verify(context.caller(), issue)
          .map(IssueView.Checked::of);
    }
  }

  record MayChange(SolvedIssue issue) implements Operation<Boolean> {
    @Override
    public Boolean run(OperationContext context) {
      return context.get(SolvedIssues.class).mayChange(issue);
    }
  }

  record Duplicate(String siId, String title, double similarity) {}

  /** {@code message} says in a line or two what happened, likely duplicates included. */
  record Saved(SolvedIssue issue, List<Duplicate> duplicates, String message) {}

  record Revised(String siId, String message) {}

  /** An entry is sound if it has no problems. */
  record Verified(SolvedIssue issue, List<String> problems) {}

  List<IssueRanking.Match> recall(Caller caller, Recall request);

  /** Newest first. */
  List<SolvedIssue> recent(Caller caller, Recent request);

  /** Empty for an entry that is missing, and for one that the caller may not see. */
  Optional<SolvedIssue> get(Caller caller, Named request);

  Optional<Verified> verify(Caller caller, Named request);

  /**
   * Returns when the entry is durable and searchable. A retry with the caller's key adds nothing,
   * nor does an entry that they have word for word.
   */
  Saved remember(Caller caller, Draft draft);

  /** One that changes nothing, such as a repeated one, says so. */
  Revised revise(Caller caller, Revision revision);

  boolean mayChange(SolvedIssue issue);

  static String notFound(String siId) {
    return Texts.cut(siId, 60) + " not found in registry";
  }
}
