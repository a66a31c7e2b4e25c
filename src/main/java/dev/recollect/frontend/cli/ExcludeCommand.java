package dev.recollect.frontend.cli;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.setup.ConfigOperations;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "exclude",
    description = "Keep a folder's conversations, code and commits out from now on.",
    footer = "%nExample:%n  recollect exclude ~/clients/secret")
final class ExcludeCommand extends Reporting {
  @Parameters(paramLabel = "PATH", description = "A folder; it need not exist yet.")
  String path = "";

  @Option(names = "--remove", description = "Let the folder in again.")
  boolean remove;

  @Override
  public void run(Console console) {
    console.report(
        json,
        console
            .services()
            .exclude
            .run(console.caller(), new ConfigOperations.Exclude(path, remove)),
        result ->
            result.path()
                + (result.excluded() ? " is excluded." : " is no longer excluded.")
                + result.repos().stream()
                    .map(
                        repo ->
                            "\nWhat is stored from there stays until `recollect forget --repo "
                                + Texts.shellWord(repo)
                                + "`.")
                    .collect(Collectors.joining()));
  }
}
