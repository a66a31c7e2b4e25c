package dev.recollect.frontend.cli;

import dev.recollect.base.util.Texts;
import dev.recollect.compat.fridai.FridaiImport;
import dev.recollect.compat.phren.PhrenImport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The parts of {@code import} for phren and fridai. */
final class ReplacedToolCommands {
  private ReplacedToolCommands() {}

  @Command(
      name = "phren",
      description = "Copy a phren store into your own. To use it in place, set PHREN_PATH instead.",
      footer = "%nExample:%n  recollect import phren ~/.phren")
  static final class Phren extends Reporting {
    @Parameters(
        index = "0",
        arity = "0..1",
        paramLabel = "PATH",
        description = "Default: ~/.phren.")
    @Nullable String path;

    @Override
    public void run(Console console) {
      console.report(
          json,
          PhrenImport.run(console.desk().access(), path),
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
                              + String.join(", ", done.conflicts())));
    }
  }

  @Command(
      name = "fridai",
      description = "Bring over fridai's notes, and the turns whose logs are gone.",
      footer = "%nExample:%n  recollect import fridai ~/.fridai")
  static final class Fridai extends Reporting {
    @Parameters(
        index = "0",
        arity = "0..1",
        paramLabel = "PATH",
        description = "Default: FRIDAI_HOME, else ~/.fridai.")
    @Nullable String path;

    @Override
    public void run(Console console) {
      FridaiImport.Result result = FridaiImport.run(console.desk().access(), path);
      result.problems().stream().limit(10).forEach(problem -> console.notice("skipped " + problem));
      console.report(
          json,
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
}
