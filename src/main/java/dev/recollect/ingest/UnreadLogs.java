package dev.recollect.ingest;

import dev.recollect.model.Agent;
import dev.recollect.transcript.LogFile;
import dev.recollect.transcript.LogRoot;
import dev.recollect.transcript.Transcripts;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;

/** Compares the agents' logs with what has been read of them, and reads nothing. */
public final class UnreadLogs {
  /** How many logs an agent has, and how many of them have changed since they were read. */
  public record Count(int logs, int unread) {}

  private UnreadLogs() {}

  /** A log written after {@code settled} belongs to a live conversation, and is not held late. */
  public static Map<Agent, Count> of(Memory memory, Collection<LogRoot> roots, Instant settled) {
    Map<Long, String> stamps = LogSource.stamps(memory.archive());
    Map<Agent, Count> counts = new EnumMap<>(Agent.class);
    for (LogFile log :
        roots.stream().flatMap(root -> Transcripts.find(root).stream()).distinct().toList()) {
      boolean late =
          log.modifiedMillis() < settled.toEpochMilli() && !LogSource.isRead(log, stamps);
      Count before = counts.getOrDefault(log.agent(), new Count(0, 0));
      counts.put(log.agent(), new Count(before.logs() + 1, before.unread() + (late ? 1 : 0)));
    }
    return counts;
  }
}
