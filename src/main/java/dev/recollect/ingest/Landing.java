package dev.recollect.ingest;

import dev.recollect.model.Item;
import dev.recollect.operation.Caller;
import dev.recollect.operation.Feedback;
import dev.recollect.privacy.Masker;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Makes single writes searchable before their caller is answered, without queueing behind jobs. */
public final class Landing {
  /** Loading a model that is on disk takes a second or two; a download is not waited for. */
  private static final Duration MODEL_LOAD = Duration.ofSeconds(10);

  /** A search does not wait for more changes than these, such as a large import's. */
  private static final int FEW_CHANGES = 1000;

  private final Memory memory;

  public Landing(Memory memory) {
    this.memory = memory;
  }

  /** Starts a model for a host that has no sources to read. */
  public void useModel(String name, Caller caller) {
    memory.model().use(name, caller, false, memory.vectors()::wake);
  }

  /** For such a host too: masks what it has stored again, if the rules have changed since. */
  public void maskAgain(Masker masker) {
    new Repairs(memory, masker).applyDue(List.of());
    new Erasure(memory).scrubIfDue();
  }

  public void awaitModel(Feedback feedback) {
    memory.model().await(feedback, MODEL_LOAD, Duration.ZERO);
  }

  /** Returns when the item is found by words and by meaning. */
  public void land(Item item) {
    memory.vectors().embedNow(List.of(item));
    if (memory.index().isShared()) {
      new Outbox(memory.archive(), memory.index()).deliverNow(item.id());
    } else {
      memory.feed().reveal();
    }
  }

  /** Waits for a download too. Returns why the model cannot be used, if it cannot. */
  public Optional<String> awaitDownload(Feedback feedback, Duration limit) {
    memory.model().await(feedback, limit, limit);
    return memory.model().isWantedButMissing()
        ? memory.model().failure().or(() -> Optional.of("it took too long to load"))
        : Optional.empty();
  }

  /** Returns when every searchable item has its vectors. */
  public void embedAll(Feedback feedback) {
    memory.vectors().await(feedback, Jobs.FOREVER);
  }

  /** Before a search: takes in what another process has just written. */
  public void catchUp() {
    long hidden = memory.index().isShared() ? 0 : memory.feed().hiddenChanges();
    if (memory.writable() && hidden > 0 && hidden <= FEW_CHANGES) {
      memory.feed().reveal();
    }
  }

  /** Returns when every change is found by words; the vectors follow in the background. */
  public void landAll() {
    memory.feed().sync();
    memory.vectors().wake();
  }
}
