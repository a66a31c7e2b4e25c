package dev.recollect.frontend.cli;

import static dev.recollect.frontend.cli.CliCommand.named;

import dev.recollect.base.util.Texts;
import dev.recollect.compat.fridai.FridaiImport;
import dev.recollect.compat.phren.PhrenImport;
import dev.recollect.feature.history.ExportImporter;
import dev.recollect.host.backup.Backup;
import java.util.Locale;

/** The {@code import} and {@code backup} commands. */
final class ImportCommands {
  private ImportCommands() {}

  private static final int MOST_PROBLEMS = 10;

  static CliCommand importing(CliCommand command) {
    return command
        .help(
            "Merge data from elsewhere. It can be repeated, and changes nothing at its source.",
            "recollect import recollect laptop.jsonl")
        .with(
            named("recollect", "Merge another machine's export.", "laptop.jsonl")
                .does(ExportImporter.Request.class, ImportCommands::fromRecollect),
            ImportIssuesCommand.define(new CliCommand("solved-issues")),
            named(
                    "phren",
                    "Copy a phren store into your own. To use it in place, set PHREN_PATH instead.",
                    "~/.phren")
                .runs(
                    PhrenImport.Request.class,
                    done ->
                        "Imported %s of %s into %s; %s unchanged.%s"
                            .formatted(
                                Texts.count(done.files(), "file"),
                                Texts.count(done.projects().size(), "project"),
                                done.store(),
                                Table.number(done.unchanged()),
                                done.conflicts().isEmpty()
                                    ? ""
                                    : " `recollect review` lists the conflicts in "
                                        + String.join(", ", done.conflicts()))),
            named(
                    "fridai",
                    "Bring over fridai's notes, and the turns whose logs are gone.",
                    "~/.fridai")
                .does(FridaiImport.Request.class, ImportCommands::fromFridai));
  }

  static CliCommand backup(CliCommand command) {
    return command
        .help(
            "Write all your data and settings to one file.\nIt holds the archive, the knowledge store and the server's data. It works while Recollect is in use. The file is not encrypted.",
            "~/recollect.tar.gz")
        .runs(
            Backup.Request.class,
            result ->
                String.format(
                    Locale.ROOT,
                    "Backed up %s to %s (%.1f MB).",
                    Texts.count(result.files(), "file"),
                    result.file(),
                    result.bytes() / 1e6));
  }

  private static void fromRecollect(ExportImporter.Request request, Console console) {
    ExportImporter.Result result = console.run(request);
    result.problems().stream()
        .limit(MOST_PROBLEMS)
        .forEach(problem -> console.notice("skipped: " + problem));
    if (result.notes() > 0) {
      console.notice(
          "written knowledge (%s) is not imported; `recollect sync` or `recollect projects import` brings it"
              .formatted(Texts.count(result.notes(), "item")));
    }
    console.report(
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

  private static void fromFridai(FridaiImport.Request request, Console console) {
    FridaiImport.Result result = console.run(request);
    result.problems().stream()
        .limit(MOST_PROBLEMS)
        .forEach(problem -> console.notice("skipped " + problem));
    console.report(
        result,
        _ ->
            "Imported %s and %s; %s already here. Left to the agents' own logs: %s."
                .formatted(
                    Texts.count(result.notes(), "note"),
                    Texts.count(result.turns(), "turn"),
                    Table.number(result.unchanged()),
                    Texts.count(result.inLogs(), "turn")));
  }
}
