package dev.recollect.feature.knowledge.format;

import dev.recollect.base.model.Note;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A finding and its place in a file.
 *
 * @param bulletEnd where its citation would be
 * @param end after its citation and any indented lines
 * @param date the day it was made, if anything says so
 * @param archived whether it is inside an archive block
 */
public record Finding(
    String key,
    int start,
    int bulletEnd,
    int end,
    FindingLine bullet,
    Note.@Nullable Citation cite,
    @Nullable LocalDate date,
    boolean archived)
    implements Entry {
  @Override
  public String text() {
    return bullet.text();
  }

  public Note.Status status() {
    return bullet.status();
  }

  /** The day it was last confirmed, else made. */
  public Optional<LocalDate> agesFrom() {
    return bullet.confirmed().or(() -> Optional.ofNullable(date));
  }

  @Override
  public boolean isHistory() {
    return archived || status().isHistory();
  }
}
