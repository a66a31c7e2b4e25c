package dev.recollect.feature.indexing;

import dev.recollect.base.model.Item;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Stored;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.index.Document;
import dev.recollect.component.index.Index;
import dev.recollect.feature.indexing.document.Documents;
import java.util.List;
import java.util.function.Consumer;

/**
 * Carries an archive's changes to an index that several servers share. Each change is numbered in
 * the transaction that makes it, and the index stores the number it has reached, so what lies
 * between is the outbox. Delivering twice, late or at once does no harm.
 */
public record SharedIndexUpdater(Archive archive, Index index) {
  private static final int ITEMS_PER_DELIVERY = 500;

  /** How many changes wait. It is negative if the archive has been put back to an earlier state. */
  public long backlog() {
    long reached = reached();
    return archive.lastChange() - reached;
  }

  /** Delivers the oldest changes, and says whether there were any. */
  public boolean deliver() {
    return deliver(_ -> {});
  }

  /** Makes their vectors first. Text is searchable later, but is indexed once instead of twice. */
  public boolean deliverEmbedded(BackgroundEmbedder vectors) {
    return deliver(vectors::embedNow);
  }

  private boolean deliver(Consumer<List<Item>> prepare) {
    long from = reached();
    Archive.Changes changes = archive.changesAfter(from, ITEMS_PER_DELIVERY);
    if (changes.upTo() <= from) {
      return false;
    }
    prepare.accept(changes.written().stream().map(Stored::item).toList());
    index.apply(
        changes.upTo(), changes.removed(), changes.written().stream().map(Documents::of).toList());
    index.commit(markAt(changes.upTo()));
    return true;
  }

  /** Makes one item searchable ahead of its turn, however many wait. */
  void deliverNow(ItemId id) {
    // Read first, so that the item is at least as new as its version says.
    long change = archive.lastChange();
    List<Document> present = archive.get(id).map(Documents::of).stream().toList();
    index.apply(change, present.isEmpty() ? List.of(id) : List.of(), present);
    index.refresh();
  }

  /** Drops what deleted entries have left behind. */
  public void scrub() {
    index.scrub(markAt(reached()));
  }

  private long reached() {
    return index.mark().map(Index.Mark::change).orElse(0L);
  }

  private Index.Mark markAt(long change) {
    return new Index.Mark(archive.identity(), Documents.LAYOUT, change);
  }
}
