package dev.recollect.feature.knowledge.session;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A stretch of an agent's work, in the shape of phren's session file. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Session(
    String sessionId,
    @Nullable String project,
    @Nullable String agentScope,
    @Nullable String connectionId,
    Instant startedAt,
    @Nullable Instant endedAt,
    @Nullable String summary,
    int findingsAdded,
    int tasksCompleted) {
  @JsonProperty
  public String status() {
    return endedAt == null ? "active" : "ended";
  }

  /** Null while it is open. */
  @JsonProperty
  public @Nullable Long durationMins() {
    return endedAt == null
        ? null
        : Duration.between(startedAt, endedAt).plusSeconds(30).toMinutes();
  }
}
