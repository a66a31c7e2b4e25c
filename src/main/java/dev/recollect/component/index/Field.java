package dev.recollect.component.index;

import java.util.List;

/** The parts of a document, weighed apart. Each source has its own statistics for each. */
public enum Field {
  /** What a person typed, a commit's subject, or the symbol that a chunk defines. */
  TITLE,
  /** The answer, the code, or the rest of the message. */
  BODY,
  /** Commands, their output and errors, and subagents' reports. */
  DETAIL,
  /** File and folder names. */
  PATH;

  public static final List<Field> ALL = List.of(values());
}
