package dev.recollect.frontend.cli;

import dev.recollect.feature.text.ProvenanceText;
import dev.recollect.feature.why.Why;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "why",
    description = "Show the commits, conversations and notes behind a line or a file.",
    footer = "%nExample:%n  recollect why src/limits.py:12")
final class WhyCommand extends Reporting {
  @Parameters(
      paramLabel = "PATH[:LINE]",
      description = "A file, with a line or a range (10-20) as numbered on disk.")
  String place = "";

  @Option(
      names = {"-k", "-n", "--limit"},
      paramLabel = "N",
      description = "Look this many commits back (default: 10).")
  int limit = Why.DEFAULT_COMMITS;

  @Override
  public void run(Console console) {
    Why.Answer answer =
        console.services().origins.why.run(console.caller(), new Why.Request(place, null, limit));
    if (json) {
      console.printJson(answer);
    } else {
      console.printAsIs(new ProvenanceText(console.hitText()).of(answer, Integer.MAX_VALUE));
    }
  }
}
