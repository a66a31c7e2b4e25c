package dev.recollect.component.archive;

import dev.recollect.base.model.SourceType;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which items to read; a null part selects everything. {@code since} is inclusive and {@code
 * before} is not.
 */
public record ItemSelection(
    @Nullable SourceType type,
    @Nullable ProjectScope project,
    @Nullable String session,
    @Nullable Instant since,
    @Nullable Instant before) {
  public static final ItemSelection ALL = new ItemSelection(null, null, null, null, null);

  public ItemSelection ofType(@Nullable SourceType wanted) {
    return new ItemSelection(wanted, project, session, since, before);
  }

  public ItemSelection inProject(long id) {
    return within(new ProjectScope(id, List.of()));
  }

  public ItemSelection within(@Nullable ProjectScope wanted) {
    return new ItemSelection(type, wanted, session, since, before);
  }

  public ItemSelection inSession(String wanted) {
    return new ItemSelection(SourceType.AGENT_TURN, project, wanted, since, before);
  }

  public ItemSelection between(@Nullable Instant from, @Nullable Instant to) {
    return new ItemSelection(type, project, session, from, to);
  }
}
