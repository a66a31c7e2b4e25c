package dev.recollect.component.index.lucene;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Json;
import dev.recollect.component.index.CandidateQuery;
import dev.recollect.component.index.CandidateSet;
import dev.recollect.component.index.Document;
import dev.recollect.component.index.Filter;
import dev.recollect.component.index.Index;
import dev.recollect.component.index.VectorEstimates;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOFunction;
import org.apache.lucene.util.IORunnable;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** The index of one machine: Lucene for terms and filters, and a flat file of vectors beside it. */
public final class LuceneIndex implements Index {
  private static final Logger LOG = Logger.getLogger(LuceneIndex.class.getName());
  private static final String MARK = "mark";
  private static final Sort NEWEST_FIRST =
      new Sort(
          new SortField(LuceneFields.TIME, SortField.Type.LONG, true),
          new SortField(LuceneFields.POSITION, SortField.Type.LONG));

  private final Path folder;
  private final Directory directory;
  private volatile @Nullable IndexWriter writer;
  private volatile SearcherManager searchers;
  private final LuceneVectors vectors;
  private volatile @Nullable Mark mark;

  private LuceneIndex(Path folder, Path vectorFolder, boolean writable) throws IOException {
    this.folder = folder;
    // The data home's own lock keeps other writers out.
    this.directory = FSDirectory.open(folder, NoLockFactory.INSTANCE);
    this.vectors = new LuceneVectors(vectorFolder, writable);
    if (DirectoryReader.indexExists(directory)) {
      try (DirectoryReader reader = DirectoryReader.open(directory)) {
        for (LeafReaderContext leaf : reader.leaves()) {
          leaf.reader().checkIntegrity();
        }
        String stored = reader.getIndexCommit().getUserData().get(MARK);
        mark = stored == null ? null : Json.MAPPER.readValue(stored, Mark.class);
      }
    }
    this.writer = writable ? new IndexWriter(directory, writerConfig()) : null;
    this.searchers =
        writer != null ? new SearcherManager(writer, null) : new SearcherManager(directory, null);
  }

  /**
   * Opens the index for its one writer. One that cannot be read is deleted, since it is derived.
   */
  public static Index open(Path folder, Path vectorFolder) {
    try {
      try {
        return new LuceneIndex(folder, vectorFolder, true);
      } catch (IOException | RuntimeException damage) {
        LOG.log(Level.WARNING, "The index is damaged or outdated, and will be rebuilt", damage);
        IOUtils.rm(folder);
        return new LuceneIndex(folder, vectorFolder, true);
      }
    } catch (IOException e) {
      throw failure(folder, e);
    }
  }

  /** Opens the last commit beside another process's writer. */
  public static Index openReadOnly(Path folder, Path vectorFolder) {
    try {
      return new LuceneIndex(folder, vectorFolder, false);
    } catch (IOException | RuntimeException e) {
      throw new RecollectException(
          "the index in %s is not ready and cannot be built from here; use the MCP tool `recall`, or run `recollect index` outside the sandbox"
              .formatted(folder),
          e);
    }
  }

  @Override
  public Optional<Mark> mark() {
    return Optional.ofNullable(mark);
  }

  @Override
  public void apply(long change, List<ItemId> removed, List<Document> written) {
    run(
        () -> {
          if (!removed.isEmpty()) {
            writer()
                .deleteDocuments(removed.stream().map(LuceneFields::idTerm).toArray(Term[]::new));
          }
          for (Document document : written) {
            writer().updateDocument(LuceneFields.idTerm(document.id()), LuceneFields.of(document));
          }
        });
  }

  @Override
  public synchronized boolean recover() {
    IndexWriter failed = writer;
    if (failed == null || failed.getTragicException() == null) {
      return false;
    }
    run(
        () -> {
          failed.rollback();
          SearcherManager old = searchers;
          IndexWriter fresh = new IndexWriter(directory, writerConfig());
          searchers = new SearcherManager(fresh, null);
          writer = fresh;
          old.close();
        });
    return true;
  }

  @Override
  public void clear() {
    run(() -> writer().deleteAll());
  }

  @Override
  public void refresh() {
    run(searchers::maybeRefreshBlocking);
  }

  @Override
  public void commit(Mark reached) {
    // Refreshing first lets the commit delete the files that the old view had open.
    refresh();
    run(
        () -> {
          writer()
              .setLiveCommitData(Map.of(MARK, Json.MAPPER.writeValueAsString(reached)).entrySet());
          writer().commit();
        });
    mark = reached;
  }

  @Override
  public CandidateSet probe(CandidateQuery candidateQuery) {
    return search(
        searcher ->
            candidateQuery.vector() == null
                ? new LuceneCandidateSearch(searcher, candidateQuery, null).run()
                : vectors.read(
                    searcher.getIndexReader(),
                    table -> new LuceneCandidateSearch(searcher, candidateQuery, table).run()));
  }

  @Override
  public Optional<String> correction(String term, int edits) {
    return search(searcher -> LuceneSpelling.correction(searcher.getIndexReader(), term, edits));
  }

  @Override
  public List<ItemId> newest(Set<SourceType> types, Filter filter, int limit) {
    Query query =
        LuceneFields.restrict(filter).add(LuceneFields.anyOf(types), Occur.FILTER).build();
    return search(
        searcher -> {
          List<LeafReaderContext> leaves = searcher.getIndexReader().leaves();
          List<ItemId> ids = new ArrayList<>();
          for (ScoreDoc hit : searcher.search(query, limit, NEWEST_FIRST).scoreDocs) {
            LeafReaderContext leaf = leaves.get(ReaderUtil.subIndex(hit.doc, leaves));
            ids.add(new LuceneIds(leaf.reader()).at(hit.doc - leaf.docBase));
          }
          return ids;
        });
  }

  @Override
  public void useVectors(@Nullable VectorSpace space) {
    run(() -> vectors.use(space));
  }

  @Override
  public boolean hasVector(long passage) {
    return vectors.stateOf(passage) == VectorTable.State.EXACT;
  }

  @Override
  public boolean findsByMeaning(long passage) {
    return vectors.stateOf(passage) != VectorTable.State.MISSING;
  }

  @Override
  public void putVectors(VectorSpace space, Map<Long, float[]> made) {
    run(() -> vectors.put(space, made));
  }

  @Override
  public List<ItemId> unembedded(int limit) {
    return search(
        searcher ->
            vectors.newest(
                searcher.getIndexReader(),
                VectorTable.State.MISSING,
                Set.of(SourceType.values()),
                limit));
  }

  @Override
  public long unembeddedCount() {
    return search(searcher -> vectors.count(searcher.getIndexReader(), VectorTable.State.MISSING));
  }

  @Override
  public Optional<VectorEstimates> estimates() {
    return Optional.of(new Estimates());
  }

  @Override
  public void scrub(Mark reached) {
    // A merge that was already running carries deleted documents over, so one round may not do.
    do {
      run(() -> writer().forceMergeDeletes(true));
      commit(reached);
    } while (search(searcher -> searcher.getIndexReader().hasDeletions()));
    run(() -> writer().deleteUnusedFiles());
    search(
        searcher -> {
          vectors.retainOnly(searcher.getIndexReader());
          return true;
        });
  }

  @Override
  public void close() {
    run(() -> IOUtils.close(searchers, writer, vectors::close, directory));
  }

  private static IndexWriterConfig writerConfig() {
    return new IndexWriterConfig()
        .setRAMBufferSizeMB(32)
        .setCommitOnClose(false)
        .setMaxFullFlushMergeWaitMillis(0)
        .setMergePolicy(new TieredMergePolicy().setForceMergeDeletesPctAllowed(0));
  }

  private IndexWriter writer() {
    return requireNonNull(writer, "the index was opened for reading");
  }

  private <T> T search(IOFunction<IndexSearcher, T> work) {
    try {
      IndexSearcher searcher = searchers.acquire();
      try {
        return work.apply(searcher);
      } finally {
        searchers.release(searcher);
      }
    } catch (IOException e) {
      throw failure(folder, e);
    }
  }

  private void run(IORunnable work) {
    try {
      work.run();
    } catch (IOException | IllegalStateException e) {
      throw failure(folder, e);
    }
  }

  private static RecollectException failure(Path folder, Exception cause) {
    return new RecollectException(
        "the index in %s failed (%s); check the disk's free space and permissions, then run `recollect daemon stop` to have it repaired"
            .formatted(folder, requireNonNullElse(cause.getCause(), cause).getMessage()),
        cause);
  }

  private final class Estimates implements VectorEstimates {
    @Override
    public void put(VectorSpace space, Map<Long, float[]> estimates) {
      run(() -> vectors.putEstimates(space, estimates));
    }

    @Override
    public List<ItemId> documents(Set<SourceType> types, int limit) {
      return search(
          searcher ->
              vectors.newest(searcher.getIndexReader(), VectorTable.State.ESTIMATED, types, limit));
    }

    @Override
    public long count() {
      return search(
          searcher -> vectors.count(searcher.getIndexReader(), VectorTable.State.ESTIMATED));
    }

    @Override
    public void dropIfUnused() {
      if (count() == 0) {
        run(vectors::dropEstimates);
      }
    }
  }
}
