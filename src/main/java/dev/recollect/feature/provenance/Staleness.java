package dev.recollect.feature.provenance;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import dev.recollect.component.project.FolderNames;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How the code that a turn wrote or spoke of differs from today's.
 *
 * @param names the files and definitions concerned, the most telling first
 * @param changedBy the commit that removed the first of them; null when lines have changed
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Staleness(
    State freshness, @JsonProperty("outdated") List<String> names, @Nullable String changedBy) {
  private static final int MOST_SHOWN = 2;

  /** As for a finding. */
  public enum State {
    CHANGED,
    GONE;

    @JsonValue
    public String label() {
      return Choices.label(this);
    }
  }

  /** One short line, not yet quoted for display. */
  public String describe() {
    String shown =
        names.stream()
            .limit(MOST_SHOWN)
            .map(name -> Texts.cut(FolderNames.nameOf(name), 50))
            .collect(Collectors.joining(", "));
    String all = names.size() > MOST_SHOWN ? shown + " +" + (names.size() - MOST_SHOWN) : shown;
    return changedBy == null
        ? "most of its lines in " + all + " have changed"
        : "%s since removed (%s)".formatted(all, changedBy.substring(0, 7));
  }
}
