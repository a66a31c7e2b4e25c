package dev.recollect.frontend.cli;

import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.issue.Importer;
import dev.recollect.feature.issue.ServerOperations;
import dev.recollect.feature.issue.TeamOperations;
import dev.recollect.feature.operation.CommandLineField.Positional;
import org.jspecify.annotations.Nullable;

record ImportIssuesCommand(
    @Positional("PATH") @Help("The Markdown file or the database") String path,
    @Help("Into the team server's registry, running or not") boolean server,
    @Help("The entries' author; implies --server") @Nullable String owner,
    @Help("The entries' team; implies --server") @Nullable String team,
    @Help("personal, project or public, whatever the file says") @Nullable String tier) {
  private static final int MOST_REMARKS = 20;

  static CliCommand define(CliCommand command) {
    return command
        .help(
            "Import a SOLVED-ISSUES.md, or FusionAL Recall's recall.db.",
            "SOLVED-ISSUES.md --server --team payments")
        .does(ImportIssuesCommand.class, ImportIssuesCommand::run);
  }

  private void run(Console console) {
    var request = new Importer.Request(path, owner, team, tier == null ? null : Tier.parse(tier));
    boolean toServer = server || owner != null || team != null;
    Importer.Result result =
        toServer
            ? console.run(new ServerOperations.Import(request))
            : console.run(new TeamOperations.Import(request));
    result.remarks().stream().limit(MOST_REMARKS).forEach(console::notice);
    if (result.remarks().size() > MOST_REMARKS) {
      console.notice(
          "and %s".formatted(Texts.count(result.remarks().size() - MOST_REMARKS, "more remark")));
    }
    console.report(
        result,
        _ ->
            "Imported %s%s; %s updated, %s already here."
                .formatted(
                    Texts.count(result.added(), "solved issue"),
                    toServer ? " into the server's registry" : "",
                    Table.number(result.updated()),
                    Table.number(result.unchanged())));
  }
}
