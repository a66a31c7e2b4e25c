package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.issue.IssueView;
import dev.recollect.feature.issue.SolvedIssues;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "issue",
    description = "Record and look after solved issues. `search --type issue` finds them.",
    footer =
        "%nExample:%n  recollect issue add --symptoms \"ENOSPC in CI\" --root-cause \"old images\" --fix \"prune nightly\"",
    subcommands = {
      IssueCommand.Add.class,
      IssueCommand.Listing.class,
      IssueCommand.Verify.class,
      IssueCommand.Correct.class,
      IssueCommand.Supersede.class,
      IssueCommand.Publish.class,
      IssueCommand.Delete.class
    })
final class IssueCommand {
  private static final String ID = "Such as SI-012; team:SI-012 or local:SI-012 where both exist.";

  private IssueCommand() {}

  private record Logged(
      @JsonUnwrapped IssueView issue, List<SolvedIssues.Duplicate> duplicates, String message) {
    static Logged of(SolvedIssues.Saved saved) {
      return new Logged(IssueView.of(saved.issue()), saved.duplicates(), saved.message());
    }
  }

  private static void revise(Console console, boolean json, SolvedIssues.Revision revision) {
    console.report(
        json,
        console.services().issues.revise(console.caller(), revision),
        SolvedIssues.Revised::message);
  }

  abstract static class WithFields extends Reporting {
    @Option(
        names = "--title",
        paramLabel = "TEXT",
        description = "One line; by default the start of the symptoms.")
    @Nullable String title;

    @Option(names = "--symptoms", paramLabel = "TEXT", description = "What was seen.")
    @Nullable String symptoms;

    @Option(names = "--root-cause", paramLabel = "TEXT", description = "Why it happened.")
    @Nullable String rootCause;

    @Option(names = "--fix", paramLabel = "TEXT", description = "What solved it.")
    @Nullable String fix;

    @Option(names = "--source", paramLabel = "TEXT", description = "The work that it came from.")
    @Nullable String source;

    @Option(names = "--tags", paramLabel = "A,B", description = "Tags, separated by commas.")
    @Nullable List<String> tags;

    @Option(
        names = "--tier",
        paramLabel = "T",
        description = "personal, project (your team) or public.")
    @Nullable String tierName;

    @Nullable Tier tier() {
      return tierName == null ? null : Tier.parse(tierName);
    }
  }

  @Command(
      name = "add",
      description = "Record a solved issue. The tiers project and public publish it to your team.",
      footer =
          "%nExample:%n  recollect issue add --symptoms \"ENOSPC in CI\" --root-cause \"old images\" --fix \"prune nightly\"")
  static final class Add extends WithFields {
    @Override
    public void run(Console console) {
      var draft =
          new SolvedIssues.Draft(
              title,
              requireNonNullElse(symptoms, ""),
              requireNonNullElse(rootCause, ""),
              requireNonNullElse(fix, ""),
              source,
              tags,
              tier());
      console.report(
          json,
          Logged.of(console.services().issues.remember(console.caller(), draft)),
          Logged::message);
    }
  }

  @Command(
      name = "list",
      description = "List the newest solved issues.",
      footer = "%nExample:%n  recollect issue list -n 20")
  static final class Listing extends Reporting {
    @Option(
        names = {"-k", "-n", "--limit"},
        paramLabel = "N",
        description = "How many; default 10.")
    @Nullable Integer count;

    @Option(
        names = "--tier",
        paramLabel = "T",
        description = "Only personal, project or public ones.")
    @Nullable String tier;

    @Override
    public void run(Console console) {
      List<IssueView> issues =
          console
              .services()
              .issues
              .recent(
                  console.caller(),
                  new SolvedIssues.Recent(count, tier == null ? null : Tier.parse(tier)))
              .stream()
              .map(IssueView::of)
              .toList();
      console.report(
          json,
          issues,
          _ ->
              issues.isEmpty()
                  ? "There are no solved issues; `recollect issue add` records one."
                  : Table.of(
                      issues.stream()
                          .map(
                              issue ->
                                  List.of(
                                      issue.siId(),
                                      Table.minute(issue.createdAt(), console.zone()),
                                      issue.supersededBy() == null
                                          ? issue.tier().label()
                                          : "superseded",
                                      Texts.cut(issue.title(), 80)))
                          .toList()));
    }
  }

  @Command(
      name = "verify",
      description = "Check that an entry is complete and searchable; fails if it is not.",
      footer = "%nExample:%n  recollect issue verify SI-012")
  static final class Verify extends Reporting {
    @Parameters(paramLabel = "ID", description = ID)
    String id = "";

    @Override
    public void run(Console console) {
      IssueView.Checked checked =
          console
              .services()
              .issues
              .verify(console.caller(), new SolvedIssues.Named(id))
              .map(IssueView.Checked::of)
              .orElseThrow(() -> new RecollectException(SolvedIssues.notFound(id)));
      console.report(
          json,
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
  }

  @Command(
      name = "correct",
      description = "Change the fields given, and keep the rest.",
      footer = "%nExample:%n  recollect issue correct SI-012 --fix \"prune hourly\"")
  static final class Correct extends WithFields {
    @Parameters(paramLabel = "ID", description = ID)
    String id = "";

    @Option(
        names = "--verified",
        paramLabel = "DATE",
        description = "When the fix was last seen to work.")
    @Nullable String verified;

    @Override
    public void run(Console console) {
      revise(
          console,
          json,
          new SolvedIssues.Revision(
              id,
              SolvedIssues.Change.CORRECT,
              title,
              symptoms,
              rootCause,
              fix,
              source,
              tags,
              verified,
              tier(),
              null,
              null));
    }
  }

  @Command(
      name = "supersede",
      description = "Take an entry out of searches, in favour of a better one.",
      footer = "%nExample:%n  recollect issue supersede SI-012 SI-031")
  static final class Supersede extends Reporting {
    @Parameters(index = "0", paramLabel = "ID", description = ID)
    String id = "";

    @Parameters(index = "1", paramLabel = "BY", description = "The entry that replaces it.")
    String successor = "";

    @Override
    public void run(Console console) {
      revise(console, json, SolvedIssues.Revision.supersede(id, successor));
    }
  }

  @Command(
      name = "publish",
      description = "Move one of this machine's entries to the team's server.",
      footer = "%nExample:%n  recollect issue publish SI-012")
  static final class Publish extends Reporting {
    @Parameters(paramLabel = "ID", description = "A local entry.")
    String id = "";

    @Option(names = "--tier", paramLabel = "T", description = "project (the default) or public.")
    String tier = "project";

    @Override
    public void run(Console console) {
      console.report(
          json,
          Logged.of(
              console
                  .services()
                  .issues
                  .publish(console.caller(), new SolvedIssues.Named(id), Tier.parse(tier))),
          Logged::message);
    }
  }

  @Command(
      name = "delete",
      description = "Delete an entry. Its id is never used again.",
      footer = "%nExample:%n  recollect issue delete SI-012")
  static final class Delete extends Reporting {
    @Parameters(paramLabel = "ID", description = ID)
    String id = "";

    @Override
    public void run(Console console) {
      revise(console, json, SolvedIssues.Revision.delete(id));
    }
  }
}
