package dev.recollect.frontend.cli;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.history.Lookup;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "sessions",
    description = "List recent conversations, a line each.",
    footer = "%nExample:%n  recollect sessions --repo all --since 7d")
final class SessionsCommand extends Reporting {
  record Listing(List<Lookup.Session> sessions) {}

  @Option(
      names = "--repo",
      paramLabel = "NAME|all",
      description = "Default: the current repository, or all outside one.")
  @Nullable String repo;

  @Option(names = "--since", paramLabel = "S", description = "24h, 7d, 2w, YYYY-MM or YYYY-MM-DD.")
  @Nullable String since;

  @Option(
      names = {"-k", "--limit"},
      paramLabel = "N",
      description = "How many; default 30.")
  int limit = 30;

  @Override
  public void run(Console console) {
    Listing listing =
        new Listing(
            console
                .services()
                .sessions
                .run(console.caller(), new Lookup.Sessions(repo, since, limit)));
    console.report(
        json,
        listing,
        _ ->
            listing.sessions().isEmpty()
                ? "No conversations here. `--repo all` lists every repository's."
                : Table.of(
                    listing.sessions().stream()
                        .map(
                            session ->
                                List.of(
                                    Table.minute(session.end(), console.zone()),
                                    session.agent().label(),
                                    session.repo(),
                                    session.session(),
                                    Texts.count(session.turns(), "turn"),
                                    session.title()))
                        .toList()));
  }
}
