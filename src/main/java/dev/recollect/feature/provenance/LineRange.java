package dev.recollect.feature.provenance;

import dev.recollect.base.error.UsageException;

/** Lines of a file, counted from 1, both ends included. */
public record LineRange(int first, int last) {
  public LineRange {
    if (first < 1) {
      throw new UsageException("lines count from 1, so there is no line " + first);
    }
    if (last < first) {
      throw new UsageException("the range %d-%d ends before it starts".formatted(first, last));
    }
  }

  public boolean contains(int line) {
    return first <= line && line <= last;
  }
}
