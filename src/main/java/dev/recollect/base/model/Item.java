package dev.recollect.base.model;

import java.time.Instant;
import java.util.function.UnaryOperator;

/** One thing that a search can return. */
public sealed interface Item permits Turn, CodeChunk, Commit, SolvedIssue, Note {
  ItemId id();

  Instant time();

  /** What the item is a part of: a conversation, or one version of a file. */
  long group();

  /** Its place in that group. */
  int position();

  /**
   * A copy with every piece of free text passed through the function; this is how secrets are
   * masked.
   */
  Item mapText(UnaryOperator<String> change);
}
