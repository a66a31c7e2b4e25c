package dev.recollect.host.daemon;

import dev.recollect.base.concurrent.Background;
import dev.recollect.base.concurrent.BackgroundJob;
import java.time.Duration;

/**
 * Keeps the process's memory in proportion to what it holds. Left alone, the serial collector lets
 * garbage fill the heap up to its cap before it first collects all of it, and an idle JVM never
 * collects, so it would keep its peak for good.
 */
final class HeapTrimmer {
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

  /** Less work than this leaves too little behind to be worth a collection. */
  private static final Duration WORTH_TIDYING = Duration.ofSeconds(2);

  private static final Duration NEXT_TO_NOTHING = Duration.ofMillis(20);
  private static final int QUIET_LOOKS = 10;

  /** A collection takes time in proportion to the heap, so the garbage it waits for does too. */
  private static final double HEAP_GROWTH = 0.25;

  private static final long LEAST_HEAP_GROWTH = 32 << 20;

  private Duration atLastLook = Duration.ZERO;
  private Duration atLastTidying = Duration.ZERO;
  private Duration atLastTrim = Duration.ZERO;
  private int quietLooks;
  private long tidyHeap = heap();

  private HeapTrimmer() {}

  /** It runs for as long as the process does. */
  static void start() {
    Background.PROCESS
        .worker(BackgroundJob.MEMORY)
        .repeat(BETWEEN_LOOKS, BETWEEN_LOOKS, new HeapTrimmer()::look);
  }

  private void look() {
    Duration used = processorTime();
    quietLooks = used.minus(atLastLook).compareTo(NEXT_TO_NOTHING) <= 0 ? quietLooks + 1 : 0;
    atLastLook = used;
    if (quietLooks >= QUIET_LOOKS && used.minus(atLastTidying).compareTo(WORTH_TIDYING) >= 0) {
      collect();
      Posix.trimNativeHeap();
      atLastTidying = processorTime();
    } else if (heap() - tidyHeap > Math.max(LEAST_HEAP_GROWTH, HEAP_GROWTH * tidyHeap)) {
      collect();
    }
    if (used.minus(atLastTrim).compareTo(WORTH_TIDYING) >= 0) {
      // A process that is never quiet would otherwise collect freed native memory without end.
      Posix.trimNativeHeap();
      atLastTrim = used;
    }
  }

  private void collect() {
    System.gc();
    tidyHeap = heap();
  }

  private static long heap() {
    return Runtime.getRuntime().totalMemory();
  }

  private static Duration processorTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
  }
}
