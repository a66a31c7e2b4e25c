package dev.recollect.frontend.cli;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.history.Statistics;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(
    name = "stats",
    description = "Show what is stored, how fresh it is, and what was skipped.",
    footer = "%nExample:%n  recollect stats --json")
final class StatsCommand extends Reporting {
  @Override
  public void run(Console console) {
    console.report(
        json,
        console.services().stats.run(console.caller(), new Statistics.Request()),
        stats -> describe(stats, console.zone()));
  }

  private static String describe(Statistics.Stats stats, ZoneId zone) {
    if (stats.repos().isEmpty() && stats.newest().isEmpty() && stats.skipped().isEmpty()) {
      return "Nothing is indexed. Run `recollect index` in a repository.";
    }
    List<List<String>> rows = new ArrayList<>();
    addCounts(rows, "Documents", stats.documents(), stats.newest(), zone);
    addCounts(rows, "Agents", stats.agents(), stats.newest(), zone);
    addCounts(rows, "Repositories", stats.repos(), Map.of(), zone);
    if (!stats.skipped().isEmpty()) {
      rows.add(List.of("Skipped"));
      stats
          .skipped()
          .forEach(
              skipped ->
                  rows.add(
                      List.of(
                          "  " + skipped.source(),
                          Table.number(skipped.count()),
                          skipped.reason())));
    }
    Statistics.Vectors vectors = stats.vectors();
    String state =
        vectors.paused()
            ? "paused by --no-embed; `recollect index` resumes them"
            : vectors.model() == null
                ? "none; search goes by words alone"
                : vectors.model()
                    + (vectors.pending() == 0
                        ? ", complete"
                        : ", " + Texts.count(vectors.pending(), "item") + " to go");
    return Table.of(rows) + "\nVectors: " + state;
  }

  private static void addCounts(
      List<List<String>> rows,
      String heading,
      Map<String, Long> counts,
      Map<String, Instant> newest,
      ZoneId zone) {
    if (!counts.isEmpty()) {
      rows.add(List.of(heading));
    }
    counts.forEach(
        (name, count) -> {
          if (count > 0) {
            rows.add(
                List.of(
                    "  " + name,
                    Table.number(count),
                    Optional.ofNullable(newest.get(name))
                        .map(time -> "newest " + Table.minute(time, zone))
                        .orElse("")));
          }
        });
  }
}
