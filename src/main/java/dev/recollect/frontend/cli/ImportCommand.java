package dev.recollect.frontend.cli;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.history.ExportImporter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description =
        "Merge data from elsewhere. It can be repeated, and changes nothing at its source.",
    footer = "%nExample:%n  recollect import recollect laptop.jsonl",
    subcommands = {
      ImportCommand.FromRecollect.class,
      ImportIssuesCommand.class,
      ReplacedToolCommands.Phren.class,
      ReplacedToolCommands.Fridai.class
    })
final class ImportCommand {
  private ImportCommand() {}

  @Command(
      name = "recollect",
      description = "Merge another machine's export.",
      footer = "%nExample:%n  recollect import recollect laptop.jsonl")
  static final class FromRecollect extends Reporting {
    @Parameters(paramLabel = "PATH", description = "A file written by `recollect export`.")
    String path = "";

    @Override
    public void run(Console console) {
      ExportImporter.Result result =
          console.services().importExport.run(console.caller(), new ExportImporter.Request(path));
      result.problems().stream()
          .limit(10)
          .forEach(problem -> console.notice("skipped: " + problem));
      if (result.notes() > 0) {
        console.notice(
            "written knowledge (%s) is not imported; `recollect sync` or `recollect projects import` brings it"
                .formatted(Texts.count(result.notes(), "item")));
      }
      console.report(
          json,
          result,
          _ ->
              "Imported %s and %s; %s already here, forgotten or excluded.%s%s"
                  .formatted(
                      Texts.count(result.turns(), "turn"),
                      (result.issues() == 0
                              ? ""
                              : Texts.count(result.issues(), "solved issue") + " and ")
                          + Texts.count(result.commits(), "commit"),
                      Table.number(result.unchanged()),
                      result.problems().isEmpty()
                          ? ""
                          : " Skipped " + Texts.count(result.problems().size(), "line") + ".",
                      result.derived() == 0
                          ? ""
                          : " Code is indexed from each repository, not imported."));
    }
  }
}
