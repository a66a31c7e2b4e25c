package dev.recollect.component.index;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds documents by their terms and vectors. Safe for many threads, with one of them writing. */
public interface Index extends AutoCloseable {

  /** How far an archive has been followed, and in which layout. */
  record Mark(String archive, int layout, long change) {}

  /** One model's vectors. Those of another space are never compared with them. */
  record VectorSpace(String model, int dimensions) {}

  /** The mark of the last commit; empty for a new index, or one that was found damaged. */
  Optional<Mark> mark();

  /** Whether other processes write to it too, each in its own time. */
  default boolean isShared() {
    return false;
  }

  /**
   * Removes, then adds or replaces. Searches see the result after {@link #refresh}.
   *
   * @param change the archive's change number as of which this is true; a shared index keeps what
   *     it has from a later one
   */
  void apply(long change, List<ItemId> removed, List<Document> written);

  void clear();

  void refresh();

  /**
   * If a failed write, as on a full disk, has closed the index: opens it again at its {@link
   * #mark}, and says so.
   */
  default boolean recover() {
    return false;
  }

  /** Refreshes, and makes everything so far survive a crash. */
  void commit(Mark mark);

  CandidateSet probe(CandidateQuery candidateQuery);

  /** For a term that no document has: the commonest of the nearest terms within so many edits. */
  default Optional<String> correction(String term, int edits) {
    return Optional.empty();
  }

  /** The ids that pass the filter, newest first. */
  List<ItemId> newest(Set<SourceType> types, Filter filter, int limit);

  /** Switches to a space, keeping the vectors already made in it; null switches vectors off. */
  void useVectors(@Nullable VectorSpace space);

  /** Whether a passage has a vector in the space in use. An estimate does not count. */
  boolean hasVector(long passage);

  /** Whether a passage has a vector or an estimate of it. */
  default boolean findsByMeaning(long passage) {
    return hasVector(passage);
  }

  /** Stores unit vectors by passage hash; ignored unless this space is still the one in use. */
  void putVectors(VectorSpace space, Map<Long, float[]> vectors);

  /** The documents that have neither a vector nor an estimate of it, newest first. */
  List<ItemId> unembedded(int limit);

  long unembeddedCount();

  /** Empty for an index that keeps only true vectors. */
  default Optional<VectorEstimates> estimates() {
    return Optional.empty();
  }

  /**
   * Commits, and leaves no byte on disk of any removed document or of its vectors, in any space.
   */
  void scrub(Mark mark);

  @Override
  void close();
}
