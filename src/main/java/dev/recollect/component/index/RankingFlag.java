package dev.recollect.component.index;

import java.util.Set;

/** A fact about an item that ranking uses. Its place in this list is stored, so add at the end. */
public enum RankingFlag {
  TEST,
  EXAMPLE,
  /** Vendored, generated or minified. */
  FOREIGN,
  PROSE,
  /** For Windows or a rare system alone. */
  PORT,
  /** Declares what another file implements. */
  HEADER,
  /** A commit with the message that git or a forge gives a merge. */
  MERGE;

  public static long pack(Set<RankingFlag> traits) {
    long bits = 0;
    for (RankingFlag trait : traits) {
      bits |= trait.bit();
    }
    return bits;
  }

  @SuppressWarnings("EnumOrdinal") // The index is rebuilt when its layout changes.
  long bit() {
    return 1L << ordinal();
  }
}
