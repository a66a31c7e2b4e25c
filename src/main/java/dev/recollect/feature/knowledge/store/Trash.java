package dev.recollect.feature.knowledge.store;

import java.time.Instant;

/**
 * Where a file or folder goes when it is removed or replaced whole, since git may never have seen
 * it.
 */
public final class Trash {
  private Trash() {}

  /** Both paths are from the store's root. */
  public static String placeFor(String path, Instant now) {
    return ".runtime/trash/" + now.toString().replace(':', '-') + "/" + path;
  }
}
