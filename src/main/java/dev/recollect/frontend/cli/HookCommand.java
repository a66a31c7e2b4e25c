package dev.recollect.frontend.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Describes {@code hook} for help and completion. {@link Cli} runs it without a parser, which could
 * fail.
 */
@Command(
    name = "hook",
    description =
        "Answer an agent's hook: its JSON on standard input, its reply on standard output.",
    footer =
        "%nExample:%n  echo '{\"prompt\": \"the login test is flaky again\"}' | recollect hook prompt")
final class HookCommand {
  @Parameters(
      paramLabel = "EVENT",
      arity = "0..1",
      description = "session-start, prompt, before-tool, tool or stop.")
  String event = "";

  @Option(
      names = "--agent",
      paramLabel = "NAME",
      description = "The agent that runs it, where its input does not tell; default claude.")
  String agent = "";
}
