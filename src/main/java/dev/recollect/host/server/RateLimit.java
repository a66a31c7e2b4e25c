package dev.recollect.host.server;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.function.LongSupplier;

/** A token bucket for each caller: a minute's requests may come at once, and refill evenly. */
final class RateLimit {
  private static final long MINUTE = Duration.ofMinutes(1).toNanos();
  private static final int MOST_CALLERS = 100_000;

  private final int perMinute;
  private final LongSupplier nanoTime;

  /** When each caller's bucket is full again; the longest unseen caller first. */
  private final LinkedHashMap<String, Long> fullAt = new LinkedHashMap<>();

  RateLimit(int perMinute, LongSupplier nanoTime) {
    this.perMinute = perMinute;
    this.nanoTime = nanoTime;
  }

  /** Counts a request, or says how long to wait before it would be allowed. */
  synchronized Optional<Duration> take(String caller) {
    if (perMinute == 0) {
      return Optional.empty();
    }
    long now = nanoTime.getAsLong();
    long debt = Math.max(0, fullAt.getOrDefault(caller, now) - now) + MINUTE / perMinute;
    if (debt > MINUTE) {
      return Optional.of(Duration.ofNanos(debt - MINUTE));
    }
    fullAt.putLast(caller, now + debt);
    if (fullAt.size() > MOST_CALLERS) {
      fullAt.pollFirstEntry();
    }
    return Optional.empty();
  }
}
