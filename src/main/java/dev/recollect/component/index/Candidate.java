package dev.recollect.component.index;

import dev.recollect.base.model.ItemId;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;

/** A document that a {@link CandidateQuery} found, with the evidence that ranking needs. */
public final class Candidate {
  private static final int FIELDS = Field.ALL.size();

  private final ItemId id;
  private final long group;
  private final int position;
  private final long millis;
  private final long traits;
  private final int[] counts;
  private final int[] lengths = new int[FIELDS];
  private double cosine = Double.NaN;
  private final Map<Long, Double> cosines = new HashMap<>(8);

  public Candidate(ItemId id, long group, int position, long millis, long traits, int terms) {
    this.millis = millis;
    this.id = id;
    this.group = group;
    this.position = position;
    this.traits = traits;
    this.counts = new int[terms * FIELDS];
  }

  public ItemId id() {
    return id;
  }

  public long group() {
    return group;
  }

  public int position() {
    return position;
  }

  public Instant time() {
    return Instant.ofEpochMilli(millis);
  }

  public boolean is(RankingFlag trait) {
    return (traits & trait.bit()) != 0;
  }

  /** How often the probe's term at this index occurs in the field. */
  public int count(int term, Field field) {
    return counts[term * FIELDS + slot(field)];
  }

  /** The number of terms in the field, approximately. */
  public int length(Field field) {
    return lengths[slot(field)];
  }

  /** The cosine of its nearest passage; empty while it has no vector. */
  public OptionalDouble cosine() {
    return Double.isNaN(cosine) ? OptionalDouble.empty() : OptionalDouble.of(cosine);
  }

  /** The cosine of the passage with this content hash. */
  public OptionalDouble cosineOf(long passage) {
    Double found = cosines.get(passage);
    return found == null ? OptionalDouble.empty() : OptionalDouble.of(found);
  }

  public void setCount(int term, Field field, int count) {
    counts[term * FIELDS + slot(field)] = count;
  }

  public void setLength(Field field, int length) {
    lengths[slot(field)] = length;
  }

  public void offerPassage(long passage, double similarity) {
    if (Double.isNaN(cosine) || similarity > cosine) {
      cosine = similarity;
    }
    cosines.put(passage, similarity);
  }

  @SuppressWarnings(
      "EnumOrdinal") // Hundreds of these are made for each query; a map each is too slow.
  private static int slot(Field field) {
    return field.ordinal();
  }
}
