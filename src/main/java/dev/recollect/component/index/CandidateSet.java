package dev.recollect.component.index;

import dev.recollect.base.model.ItemId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * The answer to a {@link CandidateQuery}: its candidates, and the statistics of their source.
 *
 * @param documents how many the source has
 * @param documentFrequency for each of the probe's terms, in how many it occurs
 * @param typicalCosine the mean cosine between the probe and a sample of the source
 */
public record CandidateSet(
    List<Candidate> candidates,
    long documents,
    List<Long> documentFrequency,
    Map<Field, Double> averageLength,
    OptionalDouble typicalCosine) {
  /** With the candidates of a second probe of the same terms. */
  public CandidateSet and(CandidateSet more) {
    Map<ItemId, Candidate> all = new LinkedHashMap<>();
    Stream.concat(candidates.stream(), more.candidates.stream())
        .forEach(candidate -> all.putIfAbsent(candidate.id(), candidate));
    return new CandidateSet(
        List.copyOf(all.values()), documents, documentFrequency, averageLength, typicalCosine);
  }
}
