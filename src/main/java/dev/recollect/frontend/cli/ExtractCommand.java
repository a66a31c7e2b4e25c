package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.feature.knowledge.extraction.ExtractedFindingSaver;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "extract",
    description =
        "Save the lessons in a text as findings, by your language model or else by quoting sentences.",
    footer = "%nExample:%n  recollect extract postmortem.md --dry-run")
final class ExtractCommand extends Reporting {
  @Parameters(index = "0", paramLabel = "FILE", description = "The text, or - for standard input.")
  String file = "";

  @Mixin ProjectOption project = new ProjectOption();

  @Option(names = "--dry-run", description = "Only list them.")
  boolean dryRun;

  @Override
  public void run(Console console) {
    console.report(
        json,
        ExtractedFindingSaver.of(
            console.desk().access(),
            new ExtractedFindingSaver.Request(
                requireNonNullElse(project.name, ""), console.contentOf(file), null, dryRun)),
        ExtractedFindingSaver::text);
  }
}
