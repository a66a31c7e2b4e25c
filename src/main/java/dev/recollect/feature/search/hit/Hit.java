package dev.recollect.feature.search.hit;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.Remark;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Tier;
import dev.recollect.base.model.Turn;
import dev.recollect.feature.knowledge.anchor.AnchorStatus;
import dev.recollect.feature.operation.Verbatim;
import dev.recollect.feature.provenance.CommitLink;
import dev.recollect.feature.provenance.Fix;
import dev.recollect.feature.provenance.Outcome;
import dev.recollect.feature.provenance.Staleness;
import dev.recollect.feature.ranking.ScoreFactor;
import dev.recollect.feature.search.quote.Quote;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One item as a caller sees it.
 *
 * @param repo empty for what belongs to no repository
 * @param text the passage that matched
 * @param content the whole item, when it was asked for by id or exported
 */
public record Hit(
    ItemId id,
    SourceType sourceType,
    String repo,
    String citation,
    String title,
    String text,
    Instant time,
    double score,
    @JsonUnwrapped Details details,
    @JsonUnwrapped @Nullable Content content,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ItemId> folded,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ScoreFactor> explain)
    implements Verbatim {

  /** What each source adds to every hit. */
  public sealed interface Details {}

  /**
   * @param question the gist of the prompt; empty if it names no subject, as "yes, do that"
   * @param quotes the passages worth showing, in order
   */
  public record OfTurn(
      Agent agent,
      String session,
      @Nullable String branch,
      List<String> commits,
      List<CommitLink> commitLinks,
      Outcome outcome,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable CommitLink revertedBy,
      @JsonUnwrapped @Nullable Staleness outdated,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Fix> fixes,
      @JsonIgnore String question,
      @JsonIgnore List<Quote> quotes)
      implements Details {}

  public record OfCode(String path, int startLine, int endLine, @Nullable String symbol)
      implements Details {}

  /**
   * @param key its {@code fid} or {@code bid}
   * @param file the Markdown file that holds it
   * @param cites where its code is now
   * @param changedBy the commit that changed or removed that code
   * @param confidence what age has left of it, from 0 to 1
   * @param injectable whether a hook may show it unasked
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record OfNote(
      Note.Kind kind,
      Note.Status status,
      @Nullable String tag,
      String key,
      String file,
      @Nullable String cites,
      AnchorStatus.@Nullable State freshness,
      @Nullable String changedBy,
      double confidence,
      boolean injectable)
      implements Details {}

  public record OfCommit(String sha) implements Details {}

  /**
   * @param server the team server that it was copied from
   * @param fromStranger whether it is a public entry by neither this user nor their team
   */
  public record OfIssue(
      String siId,
      Tier tier,
      @Nullable String server,
      boolean fromStranger,
      @Nullable String supersededBy)
      implements Details {}

  /** What {@code show} and {@code export} add. */
  public sealed interface Content {}

  /** With the hit's own fields, this is everything that {@code import recollect} needs. */
  public record TurnContent(
      @Nullable String prompt,
      String answer,
      List<String> commands,
      List<String> errors,
      List<String> files,
      @Nullable String brief,
      List<Remark> remarks,
      @Nullable String subagent,
      int position,
      Instant endTime,
      Turn.Place place,
      List<Step> steps,
      List<Turn.CommitMade> commitsMade,
      boolean compacted,
      @Nullable String sessionTitle,
      List<Project.Alias> repoAliases)
      implements Content {}

  public record IssueContent(
      String symptoms,
      String rootCause,
      String fix,
      String source,
      List<String> tags,
      String verifiedAt,
      @Nullable String author,
      @Nullable String team,
      Instant createdAt,
      Instant updatedAt)
      implements Content {}

  public record CommitContent(
      String subject,
      String body,
      String author,
      Instant authorTime,
      List<String> files,
      List<Project.Alias> repoAliases)
      implements Content {}
}
