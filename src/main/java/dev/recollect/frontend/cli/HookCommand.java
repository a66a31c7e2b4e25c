package dev.recollect.frontend.cli;

import dev.recollect.base.util.Help;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.Positional;

record HookCommand(
    @Positional("EVENT") @Default("") @Help("session-start, prompt, before-tool, tool or stop")
        String event,
    @Help("The agent that runs it, where its input does not tell; default claude") String agent) {
  static CliCommand define(CliCommand command) {
    return command
        .help(
            "Answer one event for an agent, which runs this itself.\nIts JSON comes on standard input, and the reply goes to standard output. To switch hooks off or on, see `recollect hooks`.",
            "echo '{\"prompt\": \"the login test is flaky again\"}' | recollect hook prompt")
        .withoutJson()
        .does(HookCommand.class, HookCommand::run);
  }

  /**
   * {@link Cli} answers a hook without a parser, which could fail; this is for help and completion.
   */
  private void run(Console console) {
    throw new IllegalStateException("a hook is never parsed");
  }
}
