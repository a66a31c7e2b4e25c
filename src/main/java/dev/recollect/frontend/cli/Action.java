package dev.recollect.frontend.cli;

/** A command whose options have been parsed into its fields. */
interface Action {
  void run(Console console);
}
