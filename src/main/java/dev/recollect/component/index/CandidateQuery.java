package dev.recollect.component.index;

import dev.recollect.base.model.SourceType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request for candidates from one source: the best by words, and the nearest by meaning.
 *
 * @param weights roughly how much a match in each field is worth
 * @param vector a unit vector in the space in use; null for words alone
 * @param limit how many of each kind
 */
@SuppressWarnings("ArrayRecordComponent") // A probe is used once, and never compared.
public record CandidateQuery(
    SourceType type,
    List<String> terms,
    Map<Field, Double> weights,
    float @Nullable [] vector,
    Filter filter,
    int limit) {
  /**
   * A long query is narrowed to its rarest terms to find candidates; all of them count afterwards.
   */
  public static final int MOST_CLAUSES = 96;
}
