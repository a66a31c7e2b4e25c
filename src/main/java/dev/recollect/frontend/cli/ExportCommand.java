package dev.recollect.frontend.cli;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.SourceType;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.issue.MarkdownWriter;
import dev.recollect.host.server.ServerHome;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    description = "Print every stored item as JSON Lines.",
    footer = "%nExample:%n  recollect export --type agent_turn > turns.jsonl")
final class ExportCommand extends Reporting {
  @Option(names = "--type", paramLabel = "T", description = "Only items of this type.")
  @Nullable String type;

  @Option(
      names = "--markdown",
      description = "Write this machine's solved issues as SOLVED-ISSUES.md instead.")
  boolean markdown;

  @Option(names = "--server", description = "Like --markdown, for every entry of the team server.")
  boolean server;

  @Override
  public void run(Console console) {
    SourceType only = type == null ? null : SourceType.parse(type);
    if ((markdown || server) && (json || (only != null && only != SourceType.ISSUE))) {
      throw new UsageException(
          "--markdown and --server write solved issues alone, and not as JSON");
    }
    if (server) {
      new ServerHome(console.call.environment())
          .administer(archive -> MarkdownWriter.write(archive, console::printContent));
    } else if (markdown) {
      console.services().issues.exportMarkdown(console::printContent);
    } else {
      console.services().export.run(console.caller(), new Lookup.Export(only, console::printJson));
    }
  }
}
