package dev.recollect.base.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import java.time.Instant;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One finding, task or section of written knowledge. Markdown is its truth; this is the copy that
 * is searched. It holds no line number, so that an edit elsewhere in its file leaves it unchanged.
 *
 * @param group a hash of its file's path
 * @param key tells it from its neighbours: a finding's {@code fid}, a task's {@code bid}
 * @param tag such as {@code decision}; empty for none
 * @param confirmed when someone last said that it still holds
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Note(
    ItemId id,
    long group,
    Origin origin,
    Kind kind,
    String key,
    String title,
    String text,
    Instant time,
    Status status,
    String tag,
    String scope,
    @Nullable Instant confirmed,
    @Nullable Citation cite)
    implements Item {
  /** The scope of what every agent may see. */
  public static final String SHARED = "shared";

  /** The folder of what belongs to no project. */
  public static final String GLOBAL = "global";

  /**
   * @param root the store's folder
   * @param project the knowledge project, or empty for a read-only folder that is no store
   * @param path from the root, with forward slashes
   */
  public record Origin(String root, String project, String path) {
    @JsonIgnore
    public boolean isInStore() {
      return !project.isEmpty();
    }
  }

  public enum Kind {
    FINDING,
    TASK,
    TRUTH,
    NOTE,
    REVIEW,
    SUMMARY,
    INSTRUCTIONS,
    REFERENCE,
    CHANGELOG,
    SKILL,
    MEMORY,
    PLAN,
    OTHER;

    @JsonValue
    public String label() {
      return Choices.label(this);
    }
  }

  public enum Status {
    ACTIVE,
    SUPERSEDED,
    CONTRADICTED,
    STALE,
    INVALID_CITATION,
    RETRACTED,
    /** A completed task. */
    DONE;

    @JsonValue
    public String label() {
      return Choices.label(this);
    }

    /** Whether it is shown only when history is asked for. */
    public boolean isHistory() {
      return this == SUPERSEDED || this == RETRACTED || this == DONE;
    }
  }

  /**
   * The place in code that a finding is about.
   *
   * @param repo the repository's folder on the machine that wrote it
   * @param file from the repository's root
   * @param anchor whatever else recognises the place after the code has moved
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Citation(
      @JsonProperty("created_at") @Nullable String createdAt,
      @Nullable String repo,
      @Nullable String file,
      @Nullable Integer line,
      @Nullable String commit,
      @Nullable String supersedes,
      @JsonProperty("task_item") @Nullable String taskItem,
      @Nullable JsonNode anchor) {
    public static final Citation NONE = at(null, null, null, null);

    public Citation {
      anchor = anchor == null || anchor.isNull() ? null : anchor;
    }

    public static Citation at(
        @Nullable String repo,
        @Nullable String file,
        @Nullable Integer line,
        @Nullable String commit) {
      return new Citation(null, repo, file, line, commit, null, null, null);
    }

    public Citation withAnchor(@Nullable JsonNode value) {
      return new Citation(createdAt, repo, file, line, commit, supersedes, taskItem, value);
    }

    public Citation superseding(@Nullable String other) {
      return new Citation(
          createdAt,
          repo,
          file,
          line,
          commit,
          other == null || other.isBlank() ? null : other,
          taskItem,
          anchor);
    }

    /** With the parts that a caller words freely passed through the function. */
    public Citation mapText(UnaryOperator<String> change) {
      Function<@Nullable String, @Nullable String> part =
          text -> text == null ? null : change.apply(Texts.cut(text, 1000));
      return new Citation(
          createdAt,
          repo,
          part.apply(file),
          line,
          part.apply(commit),
          supersedes,
          part.apply(taskItem),
          anchor);
    }

    public boolean citesCode() {
      return file != null || commit != null;
    }
  }

  @Override
  public int position() {
    return 0;
  }

  public Note at(Instant otherTime) {
    return new Note(
        id, group, origin, kind, key, title, text, otherTime, status, tag, scope, confirmed, cite);
  }

  @Override
  public Note mapText(UnaryOperator<String> change) {
    return new Note(
        id,
        group,
        origin,
        kind,
        key,
        change.apply(title),
        change.apply(text),
        time,
        status,
        tag,
        scope,
        confirmed,
        cite);
  }
}
