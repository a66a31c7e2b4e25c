package dev.recollect.feature.indexing;

import dev.recollect.base.model.Item;
import dev.recollect.component.privacy.Masker;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Feedback;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Makes single writes searchable before their caller is answered, without queueing behind jobs. */
public final class ImmediateIndexer {
  /** Loading a model that is on disk takes a second or two; a download is not waited for. */
  private static final Duration MODEL_LOAD = Duration.ofSeconds(10);

  /** A search does not wait for more changes than these, such as a large import's. */
  private static final int FEW_CHANGES = 1000;

  private final Storage storage;

  public ImmediateIndexer(Storage storage) {
    this.storage = storage;
  }

  /** Starts a model for a host that has no sources to read. */
  public void useModel(String name, Caller caller) {
    storage.model().use(name, caller, false, storage.vectors()::wake);
  }

  /** For such a host too: masks what it has stored again, if the rules have changed since. */
  public void maskAgain(Masker masker) {
    new Repairs(storage, masker).applyDue(List.of());
    new DiskScrubber(storage).scrubIfDue();
  }

  public void awaitModel(Feedback feedback) {
    storage.model().await(feedback, MODEL_LOAD, Duration.ZERO);
  }

  /** Returns when the item is found by words and by meaning. */
  public void land(Item item) {
    storage.vectors().embedNow(List.of(item));
    if (storage.index().isShared()) {
      new SharedIndexUpdater(storage.archive(), storage.index()).deliverNow(item.id());
    } else {
      storage.feed().reveal();
    }
  }

  /** Waits for a download too. Returns why the model cannot be used, if it cannot. */
  public Optional<String> awaitDownload(Feedback feedback, Duration limit) {
    storage.model().await(feedback, limit, limit);
    return storage.model().isWantedButMissing()
        ? storage.model().failure().or(() -> Optional.of("it took too long to load"))
        : Optional.empty();
  }

  /** Returns when every searchable item has its vectors. */
  public void embedAll(Feedback feedback) {
    storage.vectors().await(feedback, IndexJobQueue.FOREVER);
  }

  /** Before a search: takes in what another process has just written. */
  public void catchUp() {
    long hidden = storage.index().isShared() ? 0 : storage.feed().hiddenChanges();
    if (storage.writable() && hidden > 0 && hidden <= FEW_CHANGES) {
      storage.feed().reveal();
    }
  }

  /** Returns when every change is found by words; the vectors follow in the background. */
  public void landAll() {
    storage.feed().sync();
    storage.vectors().wake();
  }
}
