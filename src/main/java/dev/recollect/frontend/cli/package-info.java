/**
 * The command line.
 *
 * <p>Commands run inside the daemon, so they use the {@code Console} that they are given, and never
 * the process's own streams, directory or variables. Results go to standard output, and progress
 * and notices to standard error.
 *
 * <p>{@code CommandCatalog} lists the commands. Each is a {@code CliCommand}, whose options, help,
 * completion and reference page are derived from a record.
 */
package dev.recollect.frontend.cli;
