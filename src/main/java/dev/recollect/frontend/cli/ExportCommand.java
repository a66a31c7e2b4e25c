package dev.recollect.frontend.cli;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Help;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.issue.ServerOperations;
import dev.recollect.feature.issue.TeamOperations;
import org.jspecify.annotations.Nullable;

record ExportCommand(
    @Help("Only items of this type") @Nullable String type,
    @Help("Write this machine's solved issues as SOLVED-ISSUES.md instead") boolean markdown,
    @Help("Like --markdown, for every entry of the team server") boolean server) {

  static CliCommand define(CliCommand command) {
    return command
        .help("Print every stored item as JSON Lines.", "--type agent_turn > turns.jsonl")
        .does(ExportCommand.class, ExportCommand::run);
  }

  private void run(Console console) {
    SourceType only = type == null ? null : SourceType.parse(type);
    if ((markdown || server) && (console.json() || (only != null && only != SourceType.ISSUE))) {
      throw new UsageException(
          "--markdown and --server write solved issues alone, and not as JSON");
    }
    if (server) {
      console.run(new ServerOperations.ExportMarkdown(console::printContent));
    } else if (markdown) {
      console.run(new TeamOperations.ExportMarkdown(console::printContent));
    } else {
      console.run(new Lookup.Export(only, console::printJson));
    }
  }
}
