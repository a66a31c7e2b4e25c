package dev.recollect.frontend.cli;

import dev.recollect.base.config.Options;
import dev.recollect.base.config.Settings;
import dev.recollect.base.config.TeamOptions;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Texts;
import dev.recollect.component.privacy.Masker;
import dev.recollect.feature.issue.Importer;
import dev.recollect.feature.issue.Tokens;
import dev.recollect.host.server.ServerHome;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "solved-issues",
    description = "Import a SOLVED-ISSUES.md, or FusionAL Recall's recall.db.",
    footer =
        "%nExample:%n  recollect import solved-issues SOLVED-ISSUES.md --server --team payments")
final class ImportIssuesCommand extends Reporting {
  private static final int MOST_REMARKS = 20;

  @Parameters(paramLabel = "PATH", description = "The Markdown file or the database.")
  String path = "";

  @Option(names = "--server", description = "Into the team server's registry, running or not.")
  boolean server;

  @Option(
      names = "--owner",
      paramLabel = "USER",
      description = "The entries' author; implies --server.")
  @Nullable String owner;

  @Option(
      names = "--team",
      paramLabel = "NAME",
      description = "The entries' team; implies --server.")
  @Nullable String team;

  @Option(
      names = "--tier",
      paramLabel = "T",
      description = "personal, project or public, whatever the file says.")
  @Nullable String tier;

  @Override
  public void run(Console console) {
    var request =
        new Importer.Request(
            path,
            owner == null ? null : Tokens.name("user", owner),
            team == null ? null : Tokens.name("team", team),
            tier == null ? null : Tier.parse(tier));
    boolean toServer = server || owner != null || team != null;
    Importer.Result result =
        toServer
            ? importToServer(console.caller().settings(), request)
            : console.services().issues.importFile(console.caller(), request);
    result.remarks().stream().limit(MOST_REMARKS).forEach(console::notice);
    if (result.remarks().size() > MOST_REMARKS) {
      console.notice(
          "and %s".formatted(Texts.count(result.remarks().size() - MOST_REMARKS, "more remark")));
    }
    console.report(
        json,
        result,
        _ ->
            "Imported %s%s; %s updated, %s already here."
                .formatted(
                    Texts.count(result.added(), "solved issue"),
                    toServer ? " into the server's registry" : "",
                    Table.number(result.updated()),
                    Table.number(result.unchanged())));
  }

  /** Naming a team and no author means that the entries are for that team to read. */
  private static Importer.Result importToServer(Settings settings, Importer.Request request) {
    Tier fallback = settings.get(TeamOptions.DEFAULT_TIER);
    Tier tier =
        fallback == Tier.PERSONAL && request.team() != null && request.owner() == null
            ? Tier.PROJECT
            : fallback;
    Masker masker = new Masker(settings.get(Options.REDACT_ENTROPY));
    return new ServerHome(settings.environment())
        .administer(
            archive ->
                new Importer(archive, masker::mask, request, tier).run(settings.environment()));
  }
}
