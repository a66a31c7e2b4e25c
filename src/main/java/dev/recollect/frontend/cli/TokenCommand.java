package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.issue.Tokens;
import dev.recollect.feature.issue.Viewer;
import dev.recollect.host.server.ServerHome;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "token",
    description = "Manage the team server's tokens, whether or not it runs.",
    footer = "%nExample:%n  recollect token create ann --team payments",
    subcommands = {
      TokenCommand.Create.class,
      TokenCommand.Listing.class,
      TokenCommand.Revoke.class
    })
final class TokenCommand {
  static final String AFTER_THE_FIRST =
      "From now on the server wants a token. Entries with no author (migrated, or written before tokens) are the admins' until `recollect team adopt TEAM` hands them to a team.";

  private TokenCommand() {}

  private static <T> T withTokens(Console console, Function<Tokens, T> work) {
    return new ServerHome(console.call.environment())
        .administer(archive -> work.apply(new Tokens(archive)));
  }

  @Command(
      name = "create",
      description = "Make a token, and print it this once.",
      footer = "%nExample:%n  recollect token create ann --team payments")
  static final class Create extends Reporting {
    @Parameters(paramLabel = "USER", description = "Whose it is; entries carry this name.")
    String user = "";

    @Option(
        names = "--team",
        paramLabel = "NAME",
        description = "The team that shares its project entries.")
    @Nullable String team;

    @Option(
        names = "--admin",
        description = "It may change any entry, and sees those with no author.")
    boolean admin;

    @Override
    public void run(Console console) {
      Tokens.Issued issued =
          withTokens(console, tokens -> tokens.create(Viewer.SOLE_USER, user, team, admin));
      if (issued.first()) {
        console.notice(AFTER_THE_FIRST);
      }
      console.report(json, issued, Tokens.Issued::token);
    }
  }

  @Command(
      name = "list",
      description = "List the tokens, without their secrets.",
      footer = "%nExample:%n  recollect token list")
  static final class Listing extends Reporting {
    @Override
    public void run(Console console) {
      console.report(
          json,
          withTokens(console, tokens -> tokens.list(Viewer.SOLE_USER)),
          tokens ->
              tokens.isEmpty()
                  ? "There are no tokens; `recollect token create USER` makes one."
                  : Table.of(
                      tokens.stream()
                          .map(
                              token ->
                                  List.of(
                                      token.id(),
                                      token.user(),
                                      requireNonNullElse(token.team(), "-"),
                                      token.admin() ? "admin" : "member",
                                      Table.minute(token.createdAt(), console.zone()),
                                      token.revokedAt() == null ? "" : "revoked"))
                          .toList()));
    }
  }

  @Command(
      name = "revoke",
      description = "End a token, from the next request on.",
      footer = "%nExample:%n  recollect token revoke ann")
  static final class Revoke extends Reporting {
    @Parameters(
        paramLabel = "WHICH",
        description = "A token's id, the token itself, or a user for all of theirs.")
    String which = "";

    @Override
    public void run(Console console) {
      console.report(
          json,
          withTokens(console, tokens -> tokens.revoke(Viewer.SOLE_USER, which)),
          tokens ->
              "Revoked %s of %s."
                  .formatted(Texts.count(tokens.size(), "token"), tokens.getFirst().user()));
    }
  }
}
