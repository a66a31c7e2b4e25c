package dev.recollect.frontend.cli;

import static dev.recollect.frontend.cli.CliCommand.named;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.review.ReviewItem;
import dev.recollect.feature.knowledge.review.ReviewOperations;
import dev.recollect.feature.knowledge.review.ReviewQueue;
import dev.recollect.feature.knowledge.review.StaleFindings;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.operation.CommandLineField.Input;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code review} command. */
final class ReviewCommands {
  private ReviewCommands() {}

  private static final String NOTHING = "Nothing waits for review.";

  record Listing(
      @Nullable String project,
      @Help(
              "List this project's findings whose code has changed or gone, and exit with 1 if there are any")
          boolean stale,
      @Help("With --stale: count findings that are past their age too") boolean aged) {}

  record Approve(
      @Nullable String project,
      @Positional("ID") @Help("Its id, or a part of its text") @Nullable String selector,
      @Help("Every proposed finding whose confidence reaches autoAcceptThreshold")
          boolean confident) {}

  record Edit(EntryRef item, @Positional(value = "TEXT", from = Input.TEXT) String text) {}

  record Publish(
      EntryRef item,
      @Help("Why it broke, which the logs do not show") @Nullable String rootCause) {}

  static CliCommand review(CliCommand command) {
    return command
        .help("List what waits for your decision in every project, or decide on it.", "--stale")
        .does(Listing.class, ReviewCommands::list)
        .with(
            named("list", "List what waits for review.", "--project shop")
                .lists(ReviewOperations.ListAll.class, "items", NOTHING, ReviewItem::describe),
            named(
                    "approve",
                    "Add a proposed finding, rule or task, renew a questioned finding, or save a draft solved issue.",
                    "3fa9c21e")
                .does(Approve.class, ReviewCommands::approve),
            named("reject", "Drop a proposal, or retract a questioned finding.", "3fa9c21e")
                .does(
                    EntryRef.class,
                    (item, console) -> decide(console, item, ReviewQueue.Decision.REJECT, null)),
            named(
                    "edit",
                    "Reword an item, and the finding that it questions.",
                    "3fa9c21e \"Pages hold 100 rows\"")
                .does(
                    Edit.class,
                    (edit, console) ->
                        decide(console, edit.item(), ReviewQueue.Decision.EDIT, edit.text())),
            named(
                    "publish",
                    "Publish a draft solved issue to the team.",
                    "3fa9c21e --root-cause \"Two writers share one file\"")
                .does(
                    Publish.class,
                    (draft, console) ->
                        decide(
                            console,
                            draft.item(),
                            ReviewQueue.Decision.PUBLISH,
                            draft.rootCause())),
            named(
                    "add",
                    "Put something in the queue for someone to decide on.",
                    "\"Retries may need jitter\"")
                .runs(ReviewOperations.Add.class, item -> "Queued " + item.describe()),
            named(
                    "rules",
                    "Print the approved rules as a Markdown list, for AGENTS.md or CLAUDE.md.",
                    ">> AGENTS.md")
                .lists(
                    ReviewOperations.Rules.class,
                    "rules",
                    "<!-- No rule has been approved yet. -->",
                    rule -> "- " + Texts.oneLine(rule.withOccasions())),
            named(
                    "maintain",
                    "Mark and queue the findings that are past their age, cite what is gone, or disagree. Deletes nothing.",
                    "--dry-run")
                .lists(
                    ReviewOperations.Maintain.class,
                    "projects",
                    "There are no projects yet.",
                    one ->
                        "%s: %d stale, %d citing what is gone, %d restored, %s, %d for topic files"
                            .formatted(
                                one.project(),
                                one.stale(),
                                one.invalidCitations(),
                                one.restored(),
                                Texts.count(one.contradictions(), "contradiction"),
                                one.archived())),
            named(
                    "consolidate",
                    "Retire findings that repeat another, and with --keep move old ones to topic files. Deletes nothing.",
                    "--project shop --keep 50")
                .lists(
                    ReviewOperations.Consolidate.class,
                    "projects",
                    "There are no projects yet.",
                    one ->
                        "%s: %s, %d for topic files"
                            .formatted(
                                one.project(), Texts.count(one.repeats(), "repeat"), one.moved())));
  }

  private static void list(Listing request, Console console) {
    if (!request.stale() && !request.aged()) {
      console.list(
          "items",
          console.run(new ReviewOperations.ListAll(request.project())),
          NOTHING,
          ReviewItem::describe);
      return;
    }
    List<StaleFindings.StaleFinding> stale =
        console.run(new ReviewOperations.Stale(request.project(), request.aged()));
    console.list(
        "stale",
        stale,
        "No finding is stale.",
        doubt -> FindingCommands.line(doubt.finding()) + "\n  " + doubt.reason());
    if (!stale.isEmpty()) {
      throw new RecollectException(
          Texts.count(stale.size(), "finding")
              + " may no longer hold; use `recollect finding confirm`, `supersede` or `retract` on each");
    }
  }

  private static void approve(Approve request, Console console) {
    if (request.confident() == (request.selector() != null)) {
      throw new UsageException("name one item, or give --confident");
    }
    if (request.selector() != null) {
      decide(
          console,
          EntryRef.of(request.project(), request.selector()),
          ReviewQueue.Decision.APPROVE,
          null);
    } else {
      console.report(
          console.run(new ReviewOperations.ApproveConfident(request.project())),
          all ->
              Table.lines(
                  all, "No proposal reaches autoAcceptThreshold.", ReviewQueue.Decided::message));
    }
  }

  private static void decide(
      Console console, EntryRef item, ReviewQueue.Decision decision, @Nullable String text) {
    console.report(
        console.run(new ReviewOperations.Decide(item, decision, text)),
        ReviewQueue.Decided::message);
  }
}
