/**
 * The command line. Each command parses its options into an operation's request and prints the
 * result: results on standard output, progress and notices on standard error. Commands run inside
 * the daemon, so they use the {@link dev.recollect.frontend.cli.Console} they are given and never
 * the process's own streams, directory or variables.
 *
 * <p>A command is a picocli class in {@code Cli}'s list. It extends {@code Reporting} to get {@code
 * --json}, or {@code KnowledgeCommand} if it concerns one project's written knowledge. Its
 * annotations are also the source of the reference and the completion scripts.
 */
package dev.recollect.frontend.cli;
