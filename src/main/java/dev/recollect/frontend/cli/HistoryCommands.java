package dev.recollect.frontend.cli;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.history.Recap;
import dev.recollect.feature.history.Statistics;
import dev.recollect.feature.injection.Injections;
import dev.recollect.feature.search.quote.SafeText;
import dev.recollect.feature.text.ProvenanceText;
import dev.recollect.feature.text.RecapText;
import dev.recollect.feature.text.WhereText;
import dev.recollect.feature.where.Where;
import dev.recollect.feature.why.Why;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * The {@code sessions}, {@code recap}, {@code why}, {@code where}, {@code injected} and {@code
 * stats} commands.
 */
final class HistoryCommands {
  private HistoryCommands() {}

  static CliCommand sessions(CliCommand command) {
    return command
        .help("List your recent conversations with agents.", "--repo all --since 7d")
        .does(Lookup.Sessions.class, HistoryCommands::listSessions);
  }

  static CliCommand why(CliCommand command) {
    return command
        .help(
            "Show the commits, conversations and notes behind a line or a file.",
            "src/limits.py:12")
        .does(Why.Request.class, HistoryCommands::explain);
  }

  static CliCommand where(CliCommand command) {
    return command
        .help(
            "Name the files that a task will most likely touch, with the evidence.",
            "\"retry failed uploads\"")
        .does(
            Where.Request.class,
            (request, console) ->
                print(console, console.run(request), new WhereText(console.hitText().style())::of));
  }

  static CliCommand recap(CliCommand command) {
    return command
        .help(
            "Show where you were: what was asked, concluded, shipped and left open.",
            "--repo all --since 2w")
        .does(
            Recap.Request.class,
            (request, console) ->
                print(console, console.run(request), new RecapText(console.hitText().style())::of));
  }

  static CliCommand injected(CliCommand command) {
    return command
        .help("Show what the hooks have put into your conversations.", "--repo all -k 5")
        .does(
            Injections.Request.class,
            (request, console) ->
                console.list(
                    "injections",
                    console.run(request),
                    "Nothing has been injected here. `--repo all` looks in every repository.",
                    one -> describe(one, console)));
  }

  static CliCommand stats(CliCommand command) {
    return command
        .help("Show what is stored, how fresh it is, and what was skipped.", "--json")
        .does(
            Statistics.Request.class,
            (request, console) ->
                console.report(console.run(request), stats -> describe(stats, console.zone())));
  }

  private static void listSessions(Lookup.Sessions request, Console console) {
    List<Lookup.Session> all = console.run(request);
    console.report(
        Map.of("sessions", all),
        _ ->
            Table.of(
                all,
                "No conversation here passes these filters. `--repo all` lists every repository's.",
                session ->
                    List.of(
                        console.minute(session.end()),
                        session.agent().label(),
                        session.repo(),
                        session.session(),
                        Texts.count(session.turns(), "turn"),
                        session.title())));
  }

  private static void explain(Why.Request request, Console console) {
    print(
        console,
        console.run(request),
        answer -> new ProvenanceText(console.hitText()).of(answer, Integer.MAX_VALUE));
  }

  /** The text is already safe to show, and may be styled. */
  private static <R> void print(Console console, R result, Function<R, String> text) {
    if (console.json()) {
      console.printJson(result);
    } else {
      console.printAsIs(text.apply(result));
    }
  }

  private static String describe(Injections.Injection one, Console console) {
    StringJoiner lines = new StringJoiner("\n  ");
    lines.add(
        String.join(
            "  ",
            Table.minute(one.time(), console.zone()),
            one.agent().label(),
            one.repo(),
            one.session(),
            one.hook().label()));
    if (one.occasion() != null) {
      lines.add(
          "In %s: %s".formatted(one.occasion().turn(), SafeText.line(one.occasion().prompt())));
    }
    if (one.trigger() != null
        && (one.occasion() == null || !one.occasion().prompt().equals(one.trigger()))) {
      lines.add("For: " + SafeText.line(one.trigger()));
    }
    one.memories()
        .forEach(
            given ->
                lines.add(
                    given.id()
                        + "  "
                        + (given.hit() == null
                            ? "(no longer stored)"
                            : SafeText.line(given.hit().citation()))
                        + "\n    Why: "
                        + SafeText.line(given.reason())));
    return lines.toString();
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
                : vectors.model() + ", " + progressOf(vectors);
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

  private static String progressOf(Statistics.Vectors vectors) {
    if (vectors.pending() > 0) {
      return Texts.count(vectors.pending(), "item") + " to go";
    }
    return vectors.estimated() == 0
        ? "complete"
        : "ready; the estimates for %s are being refined"
            .formatted(Texts.count(vectors.estimated(), "item"));
  }
}
