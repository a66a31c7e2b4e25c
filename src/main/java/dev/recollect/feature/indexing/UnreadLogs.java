package dev.recollect.feature.indexing;

import dev.recollect.base.model.Agent;
import dev.recollect.component.agent.Transcripts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.transcript.LogFile;
import dev.recollect.component.transcript.LogListing;
import dev.recollect.component.transcript.LogRoot;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Compares the agents' logs with what has been read of them, and reads nothing. */
public final class UnreadLogs {
  /** A log written more recently belongs to a live conversation, and is not held late. */
  private static final Duration SETTLED = Duration.ofMinutes(2);

  /**
   * How many logs an agent has, how many of them have changed since they were read, and where more
   * may be.
   */
  public record Count(int logs, int unread, List<LogListing.Gap> gaps) {}

  private UnreadLogs() {}

  /** Only the agents that have logs, or may have. */
  public static Map<Agent, Count> of(Storage storage, Collection<LogRoot> roots) {
    Map<Long, String> stamps = LogSource.stamps(storage.archive());
    long settled = Instant.now().minus(SETTLED).toEpochMilli();
    Map<Agent, Count> counts = new EnumMap<>(Agent.class);
    for (Agent agent : Agent.values()) {
      List<LogListing> listings =
          roots.stream().filter(root -> root.agent() == agent).map(Transcripts::find).toList();
      List<LogFile> logs =
          listings.stream().flatMap(one -> one.logs().stream()).distinct().toList();
      List<LogListing.Gap> gaps =
          listings.stream().flatMap(one -> one.gaps().stream()).distinct().toList();
      long unread =
          logs.stream()
              .filter(log -> log.modifiedMillis() < settled && !LogSource.isRead(log, stamps))
              .count();
      if (!logs.isEmpty() || !gaps.isEmpty()) {
        counts.put(agent, new Count(logs.size(), (int) unread, gaps));
      }
    }
    return counts;
  }

  /** One of the logs in which a record was skipped for this reason. */
  public static Optional<Path> example(Storage storage, Archive.Skipped skipped) {
    Set<Long> names = storage.archive().holdingsWith(skipped);
    return storage.logRoots().stream()
        .filter(root -> root.agent().label().equals(skipped.source()))
        .flatMap(root -> Transcripts.find(root).logs().stream())
        .filter(log -> names.contains(LogSource.nameOf(log)))
        .map(LogFile::path)
        .findFirst();
  }
}
