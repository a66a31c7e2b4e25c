package dev.recollect.component.index.lucene;

import dev.recollect.base.concurrent.Futures;
import dev.recollect.base.concurrent.Threads;
import dev.recollect.base.model.ItemId;
import dev.recollect.component.index.Candidate;
import dev.recollect.component.index.CandidateQuery;
import dev.recollect.component.index.CandidateSet;
import dev.recollect.component.index.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermState;
import org.apache.lucene.index.TermStates;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TopScoreDocCollectorManager;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.SmallFloat;
import org.jspecify.annotations.Nullable;

/** Answers one {@link CandidateQuery} from one view of the index. */
final class LuceneCandidateSearch {

  /** From this many documents, a second thread saves more than its start costs. */
  static final int LARGE_SOURCE = 30_000;

  /** One of the probe's terms in one field. */
  private record Lookup(int termIndex, Field field, Term term, TermStates states) {}

  private final IndexSearcher searcher;
  private final CandidateQuery candidateQuery;
  private final @Nullable VectorScan vectors;
  private final List<Lookup> lookups = new ArrayList<>();

  LuceneCandidateSearch(
      IndexSearcher searcher, CandidateQuery candidateQuery, @Nullable VectorTable table) {
    this.searcher = searcher;
    this.candidateQuery = candidateQuery;
    this.vectors =
        table == null || candidateQuery.vector() == null
            ? null
            : new VectorScan(table, candidateQuery.vector());
  }

  CandidateSet run() throws IOException {
    IndexReader reader = searcher.getIndexReader();
    int documents = reader.docFreq(LuceneFields.typeTerm(candidateQuery.type()));
    Map<Field, Double> averageLength = new EnumMap<>(Field.class);
    long[] frequency = new long[candidateQuery.terms().size()];
    for (Field field : Field.ALL) {
      String name = LuceneFields.nameOf(candidateQuery.type(), field);
      int filled = documents == 0 ? 0 : reader.getDocCount(name);
      averageLength.put(
          field, filled == 0 ? 1 : (double) reader.getSumTotalTermFreq(name) / filled);
      for (int i = 0; filled > 0 && i < frequency.length; i++) {
        Term term = new Term(name, candidateQuery.terms().get(i));
        TermStates states = TermStates.build(searcher, term, true);
        if (states.docFreq() > 0) {
          lookups.add(new Lookup(i, field, term, states));
          frequency[i] = Math.max(frequency[i], states.docFreq());
        }
      }
    }
    List<Candidate> candidates = new ArrayList<>();
    int[] docs =
        documents == 0 ? new int[0] : byWordsAndMeaning(documents).sorted().distinct().toArray();
    for (LeafReaderContext leaf : reader.leaves()) {
      int[] own =
          Arrays.stream(docs)
              .map(doc -> doc - leaf.docBase)
              .filter(doc -> doc >= 0 && doc < leaf.reader().maxDoc())
              .toArray();
      if (own.length > 0) {
        candidates.addAll(describe(leaf, own));
      }
    }
    return new CandidateSet(
        candidates,
        documents,
        Arrays.stream(frequency).boxed().toList(),
        averageLength,
        vectors == null ? OptionalDouble.empty() : vectors.typicalCosine());
  }

  private IntStream byWordsAndMeaning(int documents) throws IOException {
    if (vectors == null || documents < LARGE_SOURCE) {
      return IntStream.concat(byWords(), byMeaning());
    }
    CompletableFuture<IntStream> nearest =
        Threads.fork(
            () -> {
              try {
                return byMeaning();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    try {
      return IntStream.concat(byWords(), Futures.join(nearest));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } finally {
      // The caller keeps the vectors open only until this returns.
      nearest.exceptionally(_ -> IntStream.empty()).join();
    }
  }

  private IntStream byWords() throws IOException {
    if (lookups.isEmpty()) {
      return IntStream.empty();
    }
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    lookups.stream()
        .sorted(Comparator.comparingInt(lookup -> lookup.states().docFreq()))
        .limit(CandidateQuery.MOST_CLAUSES)
        .forEach(
            lookup ->
                any.add(
                    new BoostQuery(
                        new TermQuery(lookup.term(), lookup.states()),
                        candidateQuery.weights().getOrDefault(lookup.field(), 0.0).floatValue()),
                    Occur.SHOULD));
    Query query =
        LuceneFields.restrict(candidateQuery.filter()).add(any.build(), Occur.MUST).build();
    return Arrays.stream(
            searcher.search(
                    query,
                    new TopScoreDocCollectorManager(candidateQuery.limit(), candidateQuery.limit()))
                .scoreDocs)
        .mapToInt(hit -> hit.doc);
  }

  private IntStream byMeaning() throws IOException {
    if (vectors == null) {
      return IntStream.empty();
    }
    Query filter =
        LuceneFields.restrict(candidateQuery.filter())
            .add(LuceneFields.anyOf(Set.of(candidateQuery.type())), Occur.FILTER)
            .build();
    return Arrays.stream(vectors.nearest(searcher, filter, candidateQuery.limit()));
  }

  private List<Candidate> describe(LeafReaderContext leaf, int[] docs) throws IOException {
    LeafReader reader = leaf.reader();
    long[] hashes = valuesOf(DocValues.getNumeric(reader, LuceneFields.HASH), docs);
    long[] groups = valuesOf(DocValues.getNumeric(reader, LuceneFields.GROUP), docs);
    long[] positions = valuesOf(DocValues.getNumeric(reader, LuceneFields.POSITION), docs);
    long[] times = valuesOf(DocValues.getNumeric(reader, LuceneFields.TIME), docs);
    long[] traits = valuesOf(DocValues.getNumeric(reader, LuceneFields.TRAITS), docs);
    List<Candidate> candidates = new ArrayList<>(docs.length);
    for (int i = 0; i < docs.length; i++) {
      candidates.add(
          new Candidate(
              new ItemId(candidateQuery.type(), hashes[i]),
              groups[i],
              (int) positions[i],
              times[i],
              traits[i],
              candidateQuery.terms().size()));
      if (vectors != null) {
        vectors.measure(leaf, docs[i], candidates.getLast());
      }
    }
    for (Field field : Field.ALL) {
      long[] norms =
          valuesOf(reader.getNormValues(LuceneFields.nameOf(candidateQuery.type(), field)), docs);
      for (int i = 0; i < docs.length; i++) {
        candidates.get(i).setLength(field, SmallFloat.byte4ToInt((byte) norms[i]));
      }
    }
    for (Lookup lookup : lookups) {
      count(leaf, lookup, docs, candidates);
    }
    return candidates;
  }

  private static void count(
      LeafReaderContext leaf, Lookup lookup, int[] docs, List<Candidate> candidates)
      throws IOException {
    IOSupplier<TermState> found = lookup.states().get(leaf);
    TermState state = found == null ? null : found.get();
    if (state == null) {
      return;
    }
    TermsEnum terms = leaf.reader().terms(lookup.term().field()).iterator();
    terms.seekExact(lookup.term().bytes(), state);
    PostingsEnum postings = terms.postings(null, PostingsEnum.FREQS);
    for (int i = 0; i < docs.length; i++) {
      if ((postings.docID() < docs[i] ? postings.advance(docs[i]) : postings.docID()) == docs[i]) {
        candidates.get(i).setCount(lookup.termIndex(), lookup.field(), postings.freq());
      }
    }
  }

  private static long[] valuesOf(@Nullable NumericDocValues column, int[] docs) throws IOException {
    long[] values = new long[docs.length];
    for (int i = 0; column != null && i < docs.length; i++) {
      values[i] = column.advanceExact(docs[i]) ? column.longValue() : 0;
    }
    return values;
  }
}
