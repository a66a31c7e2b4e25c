package dev.recollect.frontend.cli;

import picocli.CommandLine.Option;

/** A command that can print its result as JSON. */
abstract class Reporting implements Action {
  @Option(names = "--json", description = "Print the result as JSON.")
  boolean json;
}
