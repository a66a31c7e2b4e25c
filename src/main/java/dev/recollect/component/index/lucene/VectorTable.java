package dev.recollect.component.index.lucene;

import static java.util.Objects.requireNonNull;

import dev.recollect.component.index.Index;
import dev.recollect.component.index.QuantizedVector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.internal.hppc.LongIntHashMap;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * The vectors of one space, joined to Lucene's documents. A passage gets its slot when it is first
 * seen, with or without a vector, so a segment is joined once and a new vector needs no reindexing.
 * Only the sign bits are on the heap. The caller keeps {@link #put} apart from every other call.
 */
final class VectorTable implements AutoCloseable {

  private static final int ABSENT = -1;

  /** Small enough that the loop is compiled within the first query. */
  private static final int BLOCK = 64;

  /** What a passage has. A document is as far as the least of its passages. */
  enum State {
    MISSING,
    ESTIMATED,
    EXACT
  }

  /** A segment's passages: those of a document are {@code slots[starts[doc]..starts[doc + 1])}. */
  static final class Segment {
    final int[] starts;
    final int[] slots;

    Segment(int[] starts, int[] slots) {
      this.starts = starts;
      this.slots = slots;
    }
  }

  final Index.VectorSpace space;
  private final VectorFile file;
  private final Path estimatesPath;
  private @Nullable VectorFile estimates;
  private final int words;
  private final LongIntHashMap slotOfPassage = new LongIntHashMap();
  private final Map<IndexReader.CacheKey, Segment> segments = new ConcurrentHashMap<>();
  private long[] passages = new long[0];

  /** A record of {@link #file}, {@link #ABSENT}, or an estimate as {@link #flip} gives it. */
  private int[] records = new int[0];

  private long[] signs = new long[0];
  private int filled;

  VectorTable(Path folder, Index.VectorSpace space, boolean writable) throws IOException {
    this.space = space;
    this.words = QuantizedVector.signWords(space.dimensions());
    this.file = new VectorFile(VectorFile.pathOf(folder, space), space.dimensions(), writable);
    this.estimatesPath =
        VectorFile.pathOf(
            folder, new Index.VectorSpace("estimates of " + space.model(), space.dimensions()));
    file.forEach(this::place);
    if (Files.exists(estimatesPath)) {
      estimates = new VectorFile(estimatesPath, space.dimensions(), writable);
      estimates.forEach(this::placeEstimate);
    }
  }

  boolean isJoined(LeafReader reader) {
    return segments.containsKey(reader.getCoreCacheHelper().getKey());
  }

  /** Changes the table, so it is kept apart from other calls too. */
  void join(LeafReader reader) throws IOException {
    if (isJoined(reader)) {
      return;
    }
    SortedNumericDocValues hashes = DocValues.getSortedNumeric(reader, LuceneFields.PASSAGES);
    int[] starts = new int[reader.maxDoc() + 1];
    int[] slots = new int[reader.maxDoc()];
    int used = 0;
    for (int doc = 0; doc < reader.maxDoc(); doc++) {
      for (int left = hashes.advanceExact(doc) ? hashes.docValueCount() : 0; left > 0; left--) {
        slots = ArrayUtil.grow(slots, used + 1);
        slots[used++] = slotOf(hashes.nextValue());
      }
      starts[doc + 1] = used;
    }
    segments.put(reader.getCoreCacheHelper().getKey(), new Segment(starts, slots));
    reader.getCoreCacheHelper().addClosedListener(segments::remove);
  }

  Segment segment(LeafReader reader) {
    return requireNonNull(segments.get(reader.getCoreCacheHelper().getKey()));
  }

  void put(Map<Long, float[]> vectors) throws IOException {
    file.append(vectors, this::place);
  }

  void putEstimates(Map<Long, float[]> vectors) throws IOException {
    if (estimates == null) {
      estimates = new VectorFile(estimatesPath, space.dimensions(), true);
    }
    estimates.append(vectors, this::placeEstimate);
  }

  /** The file is deleted and not emptied, since another process may have it mapped. */
  void dropEstimates() throws IOException {
    if (estimates != null) {
      for (int slot = 0; slot < slots(); slot++) {
        if (records[slot] < ABSENT) {
          records[slot] = ABSENT;
          filled--;
        }
      }
      estimates.close();
      estimates = null;
      Files.deleteIfExists(estimatesPath);
    }
  }

  State stateOf(long passage) {
    int slot = slotOfPassage.getOrDefault(passage, ABSENT);
    if (slot == ABSENT || !isFilled(slot)) {
      return State.MISSING;
    }
    return records[slot] < ABSENT ? State.ESTIMATED : State.EXACT;
  }

  boolean isFilled(int slot) {
    return records[slot] != ABSENT;
  }

  State stateOf(Segment segment, int doc) {
    State state = State.EXACT;
    for (int i = segment.starts[doc]; i < segment.starts[doc + 1]; i++) {
      int record = records[segment.slots[i]];
      if (record == ABSENT) {
        return State.MISSING;
      }
      state = record < ABSENT ? State.ESTIMATED : state;
    }
    return state;
  }

  /** False saves a pass over the documents. */
  boolean mayHave(State state) {
    return switch (state) {
      case MISSING -> filled < slots();
      case ESTIMATED -> estimates != null;
      case EXACT -> filled > 0;
    };
  }

  long passage(int slot) {
    return passages[slot];
  }

  /** How many slots have their vector. */
  int filled() {
    return filled;
  }

  int slots() {
    return slotOfPassage.size();
  }

  /**
   * The {@link #distance} of every slot. Read in order, the signs come several times faster than
   * they do for each document.
   */
  char[] distances(long[] querySigns) {
    char[] distances = new char[slots()];
    for (int first = 0; first < distances.length; first += BLOCK) {
      measureBlock(first, querySigns, distances);
    }
    return distances;
  }

  private void measureBlock(int first, long[] querySigns, char[] distances) {
    for (int slot = first, end = Math.min(distances.length, first + BLOCK); slot < end; slot++) {
      distances[slot] = (char) distance(slot, querySigns);
    }
  }

  /** In how many dimensions the signs differ. It means nothing for a slot without a vector. */
  int distance(int slot, long[] querySigns) {
    int at = slot * words;
    // The usual sizes, 256 and 384 dimensions, are spelled out: a loop this short costs more than
    // its body.
    if (words == 4 || words == 6) {
      int distance = differing(at, querySigns, 0) + differing(at, querySigns, 2);
      return words == 4 ? distance : distance + differing(at, querySigns, 4);
    }
    int distance = 0;
    for (int i = 0; i < words; i++) {
      distance += Long.bitCount(signs[at + i] ^ querySigns[i]);
    }
    return distance;
  }

  private int differing(int at, long[] querySigns, int pair) {
    return Long.bitCount(signs[at + pair] ^ querySigns[pair])
        + Long.bitCount(signs[at + pair + 1] ^ querySigns[pair + 1]);
  }

  double cosine(int slot, QuantizedVector query, byte[] scratch) {
    int record = records[slot];
    return record > ABSENT
        ? file.cosine(record, query, scratch)
        : requireNonNull(estimates).cosine(flip(record), query, scratch);
  }

  @Override
  public void close() throws IOException {
    try (file) {
      if (estimates != null) {
        estimates.close();
      }
    }
  }

  /** Turns an estimate's record into a number below {@link #ABSENT}, and back. */
  private static int flip(int record) {
    return ABSENT - 1 - record;
  }

  private void placeEstimate(long passage, int record, byte[] values) {
    if (stateOf(passage) != State.EXACT) {
      place(passage, flip(record), values);
    }
  }

  private void place(long passage, int record, byte[] values) {
    int slot = slotOf(passage);
    filled += isFilled(slot) ? 0 : 1;
    records[slot] = record;

    QuantizedVector.writeSigns(values, signs, slot * words);
  }

  private int slotOf(long passage) {
    int slot = slotOfPassage.getOrDefault(passage, ABSENT);
    if (slot == ABSENT) {
      slot = slotOfPassage.size();
      slotOfPassage.put(passage, slot);
      passages = ArrayUtil.grow(passages, slot + 1);
      records = ArrayUtil.grow(records, slot + 1);
      signs = ArrayUtil.grow(signs, (slot + 1) * words);
      passages[slot] = passage;
      records[slot] = ABSENT;
    }
    return slot;
  }
}
