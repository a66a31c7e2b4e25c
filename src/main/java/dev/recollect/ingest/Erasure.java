package dev.recollect.ingest;

import dev.recollect.archive.Archive;
import dev.recollect.archive.Selection;
import dev.recollect.archive.StateKey;
import dev.recollect.archive.Transaction;
import dev.recollect.model.Item;
import dev.recollect.model.Stored;
import dev.recollect.privacy.Masker;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Removes text from the disk for good: what was forgotten, and what a better masker finds. Runs on
 * the job thread.
 */
final class Erasure {
  private static final StateKey<Boolean> SCRUB_DUE = new StateKey<>("scrub_due", Boolean.class);
  private static final StateKey<String> MASKER = new StateKey<>("masker", String.class);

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
              transaction.setState(SCRUB_DUE, true);
            });
  }

  void finishPendingWork() {
    Masker masker = memory.home().masker();
    if (!memory.archive().state(MASKER).equals(Optional.of(masker.version()))) {
      maskAgain(masker);
    }
    if (memory.archive().state(SCRUB_DUE).orElse(false)) {
      scrub();
    }
  }

  private void maskAgain(Masker masker) {
    Archive archive = memory.archive();
    long total = archive.counts().stream().mapToLong(Archive.Count::items).sum();
    AtomicLong done = new AtomicLong();
    // Notes and imported turns may be stored before the first index, which repeats nothing.
    String stage = archive.state(MASKER).isPresent() ? "Masking again" : "Starting";
    archive.write(
        transaction -> {
          archive.scan(
              Selection.ALL,
              stored -> {
                memory.jobs().advance(stage, done.incrementAndGet(), total);
                Item masked = stored.item().mapText(masker::mask);
                if (!masked.equals(stored.item())) {
                  transaction.put(new Stored(stored.project(), masked));
                  transaction.setState(SCRUB_DUE, true);
                }
              });
          for (Archive.Conversation talk :
              archive.conversations(Selection.ALL, Integer.MAX_VALUE)) {
            archive
                .title(talk.agent(), talk.session())
                .filter(title -> !masker.mask(title).equals(title))
                .ifPresent(
                    title -> {
                      transaction.setTitle(talk.agent(), talk.session(), masker.mask(title));
                      transaction.setState(SCRUB_DUE, true);
                    });
          }
          transaction.setState(MASKER, masker.version());
        });
  }

  private void scrub() {
    memory.jobs().advance("Erasing", 0, 0);
    memory.vectors().whilePaused(memory.feed()::scrub);
    memory.archive().scrub();
    memory.archive().write(transaction -> transaction.setState(SCRUB_DUE, false));
  }
}
