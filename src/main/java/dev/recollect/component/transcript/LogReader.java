package dev.recollect.component.transcript;

/**
 * Knows one agent's records, and tells {@link TurnCollector} what they mean.
 *
 * <p>A read can restart at any record that opened a turn. Whatever a reader carries from one turn
 * to the next must therefore be in its {@link #state}, or come from records that it asked {@link
 * TurnCollector#remember} to show it again.
 */
public interface LogReader {
  /** The key of a record that holds one top-level field of a log that is a single JSON object. */
  String DOCUMENT_FIELD = "$document";

  RecordParser parser();

  void accept(RecordValue record);

  /** Takes the context from a record that this reader had remembered, and nothing else. */
  default void recall(RecordValue record) {}

  /** Flags and counters. */
  default long state() {
    return 0;
  }

  default void restore(long state) {}
}
