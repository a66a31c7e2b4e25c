package dev.recollect.index;

import dev.recollect.model.SourceType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A request for candidates from one source: the best by words, and the nearest by meaning.
 *
 * @param weights roughly how much a match in each field is worth
 * @param vector a unit vector in the space in use, or none for words alone. It may still be in the
 *     making, so an index asks for it late, and with no lock held
 * @param limit how many of each kind
 */
public record Probe(
    SourceType type,
    List<String> terms,
    Map<Field, Double> weights,
    Supplier<Optional<float[]>> vector,
    Filter filter,
    int limit) {
  /**
   * A long query is narrowed to its rarest terms to find candidates; all of them count afterwards.
   */
  static final int MOST_CLAUSES = 96;
}
