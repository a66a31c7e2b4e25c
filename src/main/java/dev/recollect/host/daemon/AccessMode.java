package dev.recollect.host.daemon;

/** What this process may do to the data home. */
public enum AccessMode {
  /** It is the only writer, and lives on to do background work. */
  DAEMON,
  /** It is the only writer until its one command ends. */
  EXCLUSIVE,
  /** Another process is the writer, or the home cannot be written. */
  READ_ONLY
}
