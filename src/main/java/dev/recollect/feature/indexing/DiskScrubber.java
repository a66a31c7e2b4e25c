package dev.recollect.feature.indexing;

import dev.recollect.component.archive.StateKey;
import dev.recollect.component.archive.Transaction;
import java.util.function.Consumer;

/**
 * Removes text from the disk for good: what was forgotten, and what a better masker finds. Runs on
 * the job thread.
 */
public final class DiskScrubber {
  private static final StateKey<Boolean> SCRUB_DUE = new StateKey<>("scrub_due", Boolean.class);

  private final Storage storage;

  public DiskScrubber(Storage storage) {
    this.storage = storage;
  }

  /** Makes a change whose traces {@link #finishPendingWork} erases, now or after a crash. */
  public void begin(Consumer<Transaction> change) {
    storage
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

  public void finishPendingWork() {
    new Repairs(storage).applyDue();
    scrubIfDue();
  }

  void scrubIfDue() {
    if (storage.archive().state(SCRUB_DUE).orElse(false)) {
      scrub();
    }
  }

  private void scrub() {
    storage.jobs().advance("Erasing", 0, 0);
    if (!storage.index().isShared()) {
      storage.vectors().whilePaused(storage.feed()::scrub);
    }
    storage.archive().scrub();
    storage.archive().write(transaction -> transaction.setState(SCRUB_DUE, false));
  }
}
