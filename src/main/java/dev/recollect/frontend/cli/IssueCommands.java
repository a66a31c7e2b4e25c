package dev.recollect.frontend.cli;

import static dev.recollect.frontend.cli.CliCommand.named;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.issue.IssueView;
import dev.recollect.feature.issue.SolvedIssues;
import dev.recollect.feature.issue.TeamOperations;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Operation;
import java.util.List;

/** The {@code issue} command. */
final class IssueCommands {
  private IssueCommands() {}

  private static final String EXAMPLE =
      "--symptoms \"ENOSPC in CI\" --root-cause \"old images\" --fix \"prune nightly\"";

  record Supersede(
      SolvedIssues.Named issue,
      @Positional("BY") @Help("The entry that replaces it") String successor) {}

  private record Logged(
      @JsonUnwrapped IssueView issue, List<SolvedIssues.Duplicate> duplicates, String message) {}

  static CliCommand issue(CliCommand command) {
    return command
        .help(
            "Record and look after solved issues.\n`search --type issue` finds them. Where your team and this machine use one id, say team:SI-012 or local:SI-012.",
            "add " + EXAMPLE)
        .with(
            named(
                    "add",
                    "Record a solved issue. The tiers project and public publish it to your team.",
                    EXAMPLE)
                .does(SolvedIssues.Draft.class, IssueCommands::save),
            named("list", "List the newest solved issues.", "-n 20")
                .does(SolvedIssues.Recent.class, IssueCommands::list),
            named(
                    "verify",
                    "Check that an entry is complete and searchable; fails if it is not.",
                    "SI-012")
                .does(SolvedIssues.Verify.class, IssueCommands::verify),
            named(
                    "correct",
                    "Change the fields given, and keep the rest.",
                    "SI-012 --fix \"prune hourly\"")
                .runs(SolvedIssues.Revision.class, SolvedIssues.Revised::message),
            named(
                    "supersede",
                    "Take an entry out of searches, in favour of a better one.",
                    "SI-012 SI-031")
                .does(
                    Supersede.class,
                    (old, console) ->
                        revise(
                            console,
                            SolvedIssues.Revision.supersede(old.issue().siId(), old.successor()))),
            named("publish", "Move one of this machine's entries to the team's server.", "SI-012")
                .does(TeamOperations.Publish.class, IssueCommands::save),
            named("delete", "Delete an entry. Its id is never used again.", "SI-012")
                .does(
                    SolvedIssues.Named.class,
                    (issue, console) ->
                        revise(console, SolvedIssues.Revision.delete(issue.siId()))));
  }

  private static void save(Operation<SolvedIssues.Saved> operation, Console console) {
    SolvedIssues.Saved saved = console.run(operation);
    console.report(
        new Logged(IssueView.of(saved.issue()), saved.duplicates(), saved.message()),
        Logged::message);
  }

  private static void list(SolvedIssues.Recent request, Console console) {
    console.table(
        console.run(request).stream().map(IssueView::of).toList(),
        "There are no solved issues; `recollect issue add` records one.",
        issue ->
            List.of(
                issue.siId(),
                console.minute(issue.createdAt()),
                issue.supersededBy() == null ? issue.tier().label() : "superseded",
                Texts.cut(issue.title(), 80)));
  }

  private static void verify(SolvedIssues.Verify request, Console console) {
    IssueView.Checked checked =
        console
            .run(request)
            .orElseThrow(
                () -> new RecollectException(SolvedIssues.notFound(request.issue().siId())));
    console.report(
        checked,
        _ ->
            checked.ok()
                ? checked.issue().siId() + " is complete and searchable."
                : String.join("\n", checked.problems()));
    if (!checked.ok()) {
      throw new RecollectException(
          "%s has %s"
              .formatted(
                  checked.issue().siId(), Texts.count(checked.problems().size(), "problem")));
    }
  }

  private static void revise(Console console, SolvedIssues.Revision revision) {
    console.report(console.run(revision), SolvedIssues.Revised::message);
  }
}
