package dev.recollect.feature.issue;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.recollect.base.model.IssueText;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.Tier;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry as tools and commands report it: FusionAL Recall's fields, and then ours. */
public record IssueView(
    String siId,
    String title,
    String symptoms,
    String rootCause,
    String fix,
    String source,
    List<String> tags,
    @Nullable String verifiedAt,
    Instant createdAt,
    Tier tier,
    @Nullable String notionPageId,
    @Nullable String notionEditedAt,
    Instant updatedAt,
    @Nullable String author,
    @Nullable String team,
    @Nullable String supersededBy) {
  /** An entry with what {@code verify} found. */
  public record Checked(@JsonUnwrapped IssueView issue, boolean ok, List<String> problems) {
    public static Checked of(SolvedIssues.Verified verified) {
      return new Checked(
          IssueView.of(verified.issue()), verified.problems().isEmpty(), verified.problems());
    }
  }

  public static IssueView of(SolvedIssue issue) {
    IssueText text = issue.text();
    return new IssueView(
        LocalIssues.nameOf(issue),
        text.title(),
        text.symptoms(),
        text.rootCause(),
        text.fix(),
        text.source(),
        text.tags(),
        text.verifiedAt().isEmpty() ? null : text.verifiedAt(),
        issue.createdAt(),
        issue.tier(),
        null,
        null,
        issue.updatedAt(),
        issue.author(),
        issue.team(),
        issue.supersededBy());
  }
}
