package dev.recollect.feature.operation;

/**
 * Marks a result that {@link OperationRunner} does not mask: one that was masked when it was
 * stored, or one that a person must see exactly. MCP masks even these.
 */
public interface Verbatim {
  default boolean keepsItsText() {
    return true;
  }
}
