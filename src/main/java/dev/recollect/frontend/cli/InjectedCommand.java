package dev.recollect.frontend.cli;

import dev.recollect.feature.injection.Injections;
import dev.recollect.feature.search.quote.SafeText;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "injected",
    description = "Show what the hooks have put into your conversations.",
    footer = "%nExample:%n  recollect injected --repo all -k 5")
final class InjectedCommand extends Reporting {
  record Listing(List<Injections.Injection> injections) {}

  @Option(
      names = "--repo",
      paramLabel = "NAME|all",
      description = "Default: the current repository, or all outside one.")
  @Nullable String repo;

  @Option(
      names = "--session",
      paramLabel = "ID",
      description = "Only this conversation; the start of its id will do.")
  @Nullable String session;

  @Option(
      names = {"-k", "--limit"},
      paramLabel = "N",
      description = "How many; default 20.")
  int limit = 20;

  @Override
  public void run(Console console) {
    List<Injections.Injection> all =
        console
            .services()
            .hooks
            .injections
            .run(console.caller(), new Injections.Request(repo, session, limit));
    console.report(
        json,
        new Listing(all),
        _ ->
            all.isEmpty()
                ? "Nothing has been injected here. `--repo all` looks in every repository."
                : all.stream()
                    .map(one -> describe(one, console))
                    .collect(Collectors.joining("\n")));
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
}
