package dev.recollect.feature.operation;

/** Runs operations for one caller. It is all that a command, a tool or a page is given. */
public interface Operations {
  <R> R run(Operation<R> operation);
}
