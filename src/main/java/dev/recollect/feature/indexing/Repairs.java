package dev.recollect.feature.indexing;

import dev.recollect.base.model.Stored;
import dev.recollect.component.agent.Transcripts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.archive.Transaction;
import dev.recollect.component.privacy.Masker;
import dev.recollect.component.privacy.UnlabelledSecrets;
import dev.recollect.component.transcript.ProgramText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Brings stored items up to today's rules, in one pass over the archive. A log may have expired, so
 * reading it again is no substitute. Runs on the job thread.
 */
final class Repairs {
  private static final int ITEMS_PER_TRANSACTION = 500;

  private record Change(Stored before, Stored after) {}

  private final Storage storage;
  private final Masker masker;
  private final Repair masking;
  private final List<Change> changes = new ArrayList<>();

  Repairs(Storage storage) {
    this(storage, storage.home().masker());
  }

  Repairs(Storage storage, Masker masker) {
    this.storage = storage;
    this.masker = masker;
    this.masking = new Repair("masker", masker.version(), this::masked);
  }

  /** Every repair but masking, in the order in which they are applied. */
  private List<Repair> corrections() {
    return List.of(
        Repair.ofTurns("program_text", ProgramText.VERSION, Transcripts::withoutProgramText),
        new Repair(
            "placement",
            "1",
            new TurnProjectAssigner(storage.archive(), storage.projects())::mend));
  }

  void applyDue() {
    applyDue(corrections());
  }

  void applyDue(List<Repair> corrections) {
    Archive archive = storage.archive();
    List<Repair> due = new ArrayList<>(corrections.stream().filter(this::isDue).toList());
    if (due.isEmpty() && !isDue(masking)) {
      return;
    }
    // Last, and with any other, since a correction may put together a secret that was in pieces.
    due.add(masking);
    long total = archive.counts().stream().mapToLong(Archive.Count::items).sum();
    long before = archive.lastChange();
    AtomicLong done = new AtomicLong();
    // Notes and imported turns may be stored before the first index, which repeats nothing.
    String stage =
        archive.state(masking.key()).isPresent() ? "Updating what is stored" : "Starting";
    archive.scan(
        ItemSelection.ALL,
        stored -> {
          storage.jobs().advance(stage, done.incrementAndGet(), total);
          repair(stored, due);
        });
    flush();
    archive.write(
        transaction -> {
          maskTitles(transaction);
          due.forEach(repair -> transaction.setState(repair.key(), repair.version()));
        });
    // A shared index is fed by the servers' outbox.
    if (archive.lastChange() != before && !storage.index().isShared()) {
      storage.feed().sync(storage.jobs());
      storage.vectors().wake();
    }
  }

  private boolean isDue(Repair repair) {
    return !storage.archive().state(repair.key()).equals(Optional.of(repair.version()));
  }

  private void repair(Stored stored, List<Repair> due) {
    Stored repaired = stored;
    for (Repair repair : due) {
      repaired = repair.change().apply(repaired);
    }
    if (!repaired.equals(stored)) {
      changes.add(new Change(stored, repaired));
    }
    if (changes.size() >= ITEMS_PER_TRANSACTION) {
      flush();
    }
  }

  private void flush() {
    if (!changes.isEmpty()) {
      storage.archive().write(transaction -> changes.forEach(change -> write(change, transaction)));
      changes.clear();
    }
  }

  /** An item that was written meanwhile was written by today's rules, and is left alone. */
  private void write(Change change, Transaction transaction) {
    Stored before = change.before();
    if (transaction.get(before.id()).equals(Optional.of(before))) {
      transaction.put(change.after());
      if (!masked(before).equals(before)) {
        DiskScrubber.schedule(transaction);
      }
    }
  }

  private Stored masked(Stored stored) {
    return new Stored(
        stored.project(),
        UnlabelledSecrets.masked(
            stored.item(),
            turn -> storage.archive().turnsBefore(turn, UnlabelledSecrets.TURNS_BACK),
            masker::mask));
  }

  private void maskTitles(Transaction transaction) {
    Archive archive = storage.archive();
    for (Archive.Conversation talk : archive.conversations(ItemSelection.ALL, Integer.MAX_VALUE)) {
      archive
          .title(talk.agent(), talk.session())
          .filter(title -> !masker.mask(title).equals(title))
          .ifPresent(
              title -> {
                transaction.setTitle(talk.agent(), talk.session(), masker.mask(title));
                DiskScrubber.schedule(transaction);
              });
    }
  }
}
