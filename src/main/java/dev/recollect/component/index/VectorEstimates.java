package dev.recollect.component.index;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An index's stand-ins for vectors that are still to be made. A search uses an estimate like a
 * vector, and {@link Index#putVectors} replaces it.
 */
public interface VectorEstimates {
  /** Stores unit vectors by passage hash; ignored unless this space is still the one in use. */
  void put(Index.VectorSpace space, Map<Long, float[]> estimates);

  /** The documents of these types that are found through an estimate, newest first. */
  List<ItemId> documents(Set<SourceType> types, int limit);

  /** How many documents are found through an estimate. */
  long count();

  /** Frees the estimates' space on disk, if no document needs them. */
  void dropIfUnused();
}
