package dev.recollect.ingest;

import dev.recollect.archive.StateKey;
import dev.recollect.archive.Transaction;
import java.util.function.Consumer;

/**
 * Removes text from the disk for good: what was forgotten, and what a better masker finds. Runs on
 * the job thread.
 */
final class Erasure {
  private static final StateKey<Boolean> SCRUB_DUE = new StateKey<>("scrub_due", Boolean.class);

  private final Memory memory;

  Erasure(Memory memory) {
    this.memory = memory;
  }

  /** Makes a change whose traces {@link #finishPendingWork} erases, now or after a crash. */
  void begin(Consumer<Transaction> change) {
    memory
        .archive()
        .write(
            transaction -> {
              change.accept(transaction);
              schedule(transaction);
            });
  }

  /** Has the traces of what this transaction removes or replaces erased afterwards. */
  static void schedule(Transaction transaction) {
    transaction.setState(SCRUB_DUE, true);
  }

  void finishPendingWork() {
    new Repairs(memory).applyDue();
    scrubIfDue();
  }

  void scrubIfDue() {
    if (memory.archive().state(SCRUB_DUE).orElse(false)) {
      scrub();
    }
  }

  private void scrub() {
    memory.jobs().advance("Erasing", 0, 0);
    if (!memory.index().isShared()) {
      memory.vectors().whilePaused(memory.feed()::scrub);
    }
    memory.archive().scrub();
    memory.archive().write(transaction -> transaction.setState(SCRUB_DUE, false));
  }
}
