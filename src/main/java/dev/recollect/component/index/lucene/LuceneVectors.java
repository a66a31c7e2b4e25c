package dev.recollect.component.index.lucene;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.component.index.Index;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.internal.hppc.LongHashSet;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOFunction;
import org.jspecify.annotations.Nullable;

/** Owns the {@link VectorTable} in use, and keeps its readers and writers apart. */
final class LuceneVectors implements AutoCloseable {
  private record Waiting(long time, ItemId id) {}

  private final Path folder;
  private final boolean writable;
  private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
  private @Nullable VectorTable table;

  LuceneVectors(Path folder, boolean writable) {
    this.folder = folder;
    this.writable = writable;
  }

  void use(Index.@Nullable VectorSpace space) throws IOException {
    lock.writeLock().lock();
    try {
      VectorTable old = table;
      table = null;
      if (old != null) {
        old.close();
      }
      if (space != null && (writable || Files.exists(VectorFile.pathOf(folder, space)))) {
        table = new VectorTable(Files.createDirectories(folder), space, writable);
      }
    } finally {
      lock.writeLock().unlock();
    }
  }

  void put(Index.VectorSpace space, Map<Long, float[]> vectors) throws IOException {
    change(space::equals, current -> current.put(vectors));
  }

  void putEstimates(Index.VectorSpace space, Map<Long, float[]> estimates) throws IOException {
    change(space::equals, current -> current.putEstimates(estimates));
  }

  void dropEstimates() throws IOException {
    change(_ -> true, VectorTable::dropEstimates);
  }

  VectorTable.State stateOf(long passage) {
    lock.readLock().lock();
    try {
      return table == null ? VectorTable.State.MISSING : table.stateOf(passage);
    } finally {
      lock.readLock().unlock();
    }
  }

  /** Runs the work on the table, joined to this view; the table is null when vectors are off. */
  <T> T read(IndexReader view, IOFunction<@Nullable VectorTable, T> work) throws IOException {
    while (true) {
      lock.readLock().lock();
      try {
        VectorTable current = table;
        if (current == null
            || view.leaves().stream().allMatch(leaf -> current.isJoined(leaf.reader()))) {
          return work.apply(current);
        }
      } finally {
        lock.readLock().unlock();
      }
      join(view);
    }
  }

  long count(IndexReader view, VectorTable.State state) throws IOException {
    return read(
        view,
        current ->
            current == null
                ? 0L
                : view.leaves().stream()
                    .mapToLong(leaf -> inState(current, leaf.reader(), state).count())
                    .sum());
  }

  List<ItemId> newest(IndexReader view, VectorTable.State state, Set<SourceType> types, int limit)
      throws IOException {
    PriorityQueue<Waiting> newest = new PriorityQueue<>(Comparator.comparingLong(Waiting::time));
    for (LeafReaderContext leaf : view.leaves()) {
      NumericDocValues times = DocValues.getNumeric(leaf.reader(), LuceneFields.TIME);
      int[] docs =
          read(
              view,
              current ->
                  current == null ? new int[0] : inState(current, leaf.reader(), state).toArray());
      LuceneIds ids = new LuceneIds(leaf.reader());
      for (int doc : docs) {
        if (times.advanceExact(doc)
            && (newest.size() < limit || times.longValue() > newest.element().time())) {
          ItemId id = ids.at(doc);
          if (types.contains(id.type())) {
            newest.add(new Waiting(times.longValue(), id));
          }
          if (newest.size() > limit) {
            newest.remove();
          }
        }
      }
    }
    return newest.stream()
        .sorted(Comparator.comparingLong(Waiting::time).reversed())
        .map(Waiting::id)
        .toList();
  }

  /** Drops the vectors, of every model, that no document in this view needs. */
  void retainOnly(IndexReader view) throws IOException {
    if (!Files.isDirectory(folder)) {
      return;
    }
    LongHashSet needed = new LongHashSet();
    for (LeafReaderContext leaf : view.leaves()) {
      SortedNumericDocValues passages =
          DocValues.getSortedNumeric(leaf.reader(), LuceneFields.PASSAGES);
      while (passages.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
        for (int left = passages.docValueCount(); left > 0; left--) {
          needed.add(passages.nextValue());
        }
      }
    }
    lock.writeLock().lock();
    try {
      Index.VectorSpace space = table == null ? null : table.space;
      use(null);
      VectorFile.retainOnly(folder, needed::contains);
      use(space);
    } finally {
      lock.writeLock().unlock();
    }
  }

  @Override
  public void close() throws IOException {
    use(null);
  }

  private void join(IndexReader view) throws IOException {
    change(
        _ -> true,
        current -> {
          for (LeafReaderContext leaf : view.leaves()) {
            current.join(leaf.reader());
          }
        });
  }

  private void change(Predicate<Index.VectorSpace> wanted, IOConsumer<VectorTable> work)
      throws IOException {
    lock.writeLock().lock();
    try {
      if (table != null && wanted.test(table.space)) {
        work.accept(table);
      }
    } finally {
      lock.writeLock().unlock();
    }
  }

  private static IntStream inState(VectorTable table, LeafReader reader, VectorTable.State state) {
    if (!table.mayHave(state)) {
      return IntStream.empty();
    }
    VectorTable.Segment segment = table.segment(reader);
    Bits live = reader.getLiveDocs();
    return IntStream.range(0, reader.maxDoc())
        .filter(doc -> (live == null || live.get(doc)) && table.stateOf(segment, doc) == state);
  }
}
