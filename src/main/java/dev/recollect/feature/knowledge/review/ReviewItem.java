package dev.recollect.feature.knowledge.review;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.anchor.AnchorStatus;
import dev.recollect.feature.knowledge.format.ReviewFile;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One thing to review, under phren's names.
 *
 * @param id its position, which changes
 * @param finding the {@code fid} of the finding that it questions
 * @param anchorStatus how that finding's code has fared
 * @param sources the turns that a draft was drawn from
 * @param cost how many prompts, commands and edits were spent for want of a draft
 */
public record ReviewItem(
    String id,
    String stableId,
    String project,
    Kind kind,
    ReviewFile.Section section,
    String date,
    String text,
    String line,
    @Nullable Double confidence,
    boolean risky,
    @Nullable String source,
    @Nullable String finding,
    @Nullable String reason,
    @JsonProperty("standing") @Nullable AnchorStatus anchorStatus,
    String version,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ItemId> sources,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) int cost) {
  public enum Kind {
    /** In {@code review.md}. */
    QUEUED,
    /** Proposed on this machine, and in no synced file. */
    CANDIDATE,
    /** A finding whose cited code has changed or gone. */
    DRIFT,
    /** A draft solved issue, from a fix that recurred. */
    FIX,
    /** A draft rule, in the words with which the user corrected an agent. */
    RULE;

    @JsonValue
    public String label() {
      return Choices.label(this);
    }
  }

  public String describe() {
    return "%s %s/%s: %s%s%s"
        .formatted(
            stableId,
            project,
            kind == Kind.QUEUED ? section.title().toLowerCase(Locale.ROOT) : kind.label(),
            Texts.cut(Texts.oneLine(text), 300),
            reason == null ? "" : " (" + reason + ")",
            sources.isEmpty()
                ? ""
                : sources.stream()
                    .limit(5)
                    .map(ItemId::toString)
                    .collect(Collectors.joining(", ", "\n  from ", "")));
  }
}
