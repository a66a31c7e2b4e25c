package dev.recollect.component.index.lucene;

import dev.recollect.component.index.Candidate;
import dev.recollect.component.index.QuantizedVector;
import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.LongHeap;
import org.jspecify.annotations.Nullable;

/**
 * One query's search for the nearest vectors: a pass over the sign bits of everything that the
 * filter lets through, then exact cosines for a shortlist. Unlike a graph it costs nothing to
 * build, and a narrow filter makes it faster instead of less accurate.
 */
final class VectorScan {
  /** Sign bits order vectors only roughly, so the shortlist is this many times the limit. */
  private static final int OVERSAMPLING = 6;

  private static final int SAMPLES = 64;

  /** Once one vector in this many is wanted, it is quicker to measure them all. */
  private static final int DENSE = 16;

  private final VectorTable table;
  private final QuantizedVector query;
  private final long[] querySigns;
  private final byte[] scratch;
  private char @Nullable [] distances;
  private double sampleSum;
  private int sampled;

  VectorScan(VectorTable table, float[] vector) {
    this.table = table;
    this.query = QuantizedVector.of(vector);
    this.querySigns = new long[QuantizedVector.signWords(vector.length)];
    this.scratch = new byte[vector.length];
    QuantizedVector.writeSigns(query.values, querySigns, 0);
  }

  /** The numbers of the nearest documents. */
  int[] nearest(IndexSearcher searcher, Query filter, int limit) throws IOException {
    Weight weight =
        searcher.createWeight(searcher.rewrite(filter), ScoreMode.COMPLETE_NO_SCORES, 1);
    Smallest shortlist = new Smallest(limit * OVERSAMPLING);
    List<LeafReaderContext> leaves = searcher.getIndexReader().leaves();
    for (LeafReaderContext leaf : leaves) {
      Scorer scorer = weight.scorer(leaf);
      if (scorer != null) {
        scan(leaf, scorer.iterator(), shortlist);
      }
    }
    Smallest best = new Smallest(limit);
    for (int doc : shortlist.docs()) {
      LeafReaderContext leaf = leaves.get(ReaderUtil.subIndex(doc, leaves));
      double[] cosine = {-1};
      eachPassage(
          table.segment(leaf.reader()),
          doc - leaf.docBase,
          slot -> cosine[0] = Math.max(cosine[0], table.cosine(slot, query, scratch)));
      best.offer((int) ((2 - cosine[0]) * 1e6), doc);
    }
    return best.docs();
  }

  void measure(LeafReaderContext leaf, int doc, Candidate candidate) {
    eachPassage(
        table.segment(leaf.reader()),
        doc,
        slot -> candidate.offerPassage(table.passage(slot), table.cosine(slot, query, scratch)));
  }

  /** The mean cosine of a sample of what was scanned. */
  OptionalDouble typicalCosine() {
    return sampled == 0 ? OptionalDouble.empty() : OptionalDouble.of(sampleSum / sampled);
  }

  private void scan(LeafReaderContext leaf, DocIdSetIterator passing, Smallest shortlist)
      throws IOException {
    int size = leaf.reader().maxDoc();
    FixedBitSet docs = new FixedBitSet(size);
    docs.or(passing);
    Bits live = leaf.reader().getLiveDocs();
    if (live != null) {
      live.applyMask(docs, 0);
    }
    if (distances == null
        && table.filled() > table.slots() / DENSE
        && docs.cardinality() > table.slots() / DENSE) {
      distances = table.distances(querySigns);
    }
    VectorTable.Segment segment = table.segment(leaf.reader());
    long[] words = docs.getBits();
    for (int word = 0; word < words.length; word++) {
      if (words[word] != 0) {
        scanBlock(segment, word * Long.SIZE, words[word], leaf.docBase, shortlist);
      }
    }
    sample(segment, docs);
  }

  /** This takes 64 documents a call, so that it is compiled within the first query. */
  private void scanBlock(
      VectorTable.Segment segment, int first, long docs, int docBase, Smallest shortlist) {
    for (long left = docs; left != 0; left &= left - 1) {
      int doc = first + Long.numberOfTrailingZeros(left);
      int nearest = shortlist.bar;
      for (int i = segment.starts[doc], end = segment.starts[doc + 1]; i < end; i++) {
        int slot = segment.slots[i];
        int distance =
            distances != null
                ? distances[slot]
                : table.isFilled(slot) ? table.distance(slot, querySigns) : nearest;
        // Few get past the first test, so the second costs next to nothing.
        if (distance < nearest && table.isFilled(slot)) {
          nearest = distance;
        }
      }
      if (nearest < shortlist.bar) {
        shortlist.offer(nearest, docBase + doc);
      }
    }
  }

  /** Samples thin out as they go on, so a small source and a large one both give enough. */
  private void sample(VectorTable.Segment segment, FixedBitSet docs) {
    int from = 0;
    for (int tries = 0; from < docs.length(); tries++) {
      int doc = docs.nextSetBit(from);
      if (doc == DocIdSetIterator.NO_MORE_DOCS) {
        return;
      }
      eachPassage(
          segment,
          doc,
          slot -> {
            sampleSum += table.cosine(slot, query, scratch);
            sampled++;
          });
      from = doc + 1 + tries * tries * tries / SAMPLES;
    }
  }

  private void eachPassage(VectorTable.Segment segment, int doc, IntConsumer action) {
    for (int i = segment.starts[doc]; i < segment.starts[doc + 1]; i++) {
      if (table.isFilled(segment.slots[i])) {
        action.accept(segment.slots[i]);
      }
    }
  }

  /** Keeps the documents with the smallest keys. */
  private static final class Smallest {
    private final LongHeap heap;
    private final int size;

    /** Only a key below this would be kept. */
    int bar = Integer.MAX_VALUE;

    Smallest(int size) {
      this.size = size;
      this.heap = new LongHeap(size);
    }

    void offer(int key, int doc) {
      heap.insertWithOverflow(((long) -key << Integer.SIZE) | doc);
      if (heap.size() == size) {
        bar = (int) -(heap.top() >> Integer.SIZE);
      }
    }

    int[] docs() {
      return IntStream.rangeClosed(1, heap.size()).map(i -> (int) heap.get(i)).toArray();
    }
  }
}
