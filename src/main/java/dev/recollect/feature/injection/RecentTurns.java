package dev.recollect.feature.injection;

import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Days;
import dev.recollect.component.index.Filter;
import dev.recollect.feature.indexing.Storage;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A project's latest turns. */
final class RecentTurns {
  private RecentTurns() {}

  /**
   * Newest first, each read only when the stream reaches it. One that is dated in the future is
   * left out.
   */
  static Stream<Turn> of(Storage storage, long project, int limit) {
    Filter inProject =
        new Filter(Set.of(project), List.of(), Set.of(), null, Days.latestPlausible());
    return storage.index().newest(Set.of(SourceType.AGENT_TURN), inProject, limit).stream()
        .flatMap(id -> storage.archive().get(id).stream())
        .map(stored -> (Turn) stored.item());
  }
}
