package dev.recollect.frontend.cli;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.review.Consolidation;
import dev.recollect.feature.knowledge.review.ReviewItem;
import dev.recollect.feature.knowledge.review.ReviewQueue;
import dev.recollect.feature.knowledge.review.StaleFindings;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "review",
    description = "List what waits for review in every project, or decide on it.",
    footer = "%nExample:%n  recollect review --stale",
    subcommands = {
      ReviewCommand.ListAll.class,
      ReviewCommand.Approve.class,
      ReviewCommand.Reject.class,
      ReviewCommand.Edit.class,
      ReviewCommand.Publish.class,
      ReviewCommand.Add.class,
      ReviewCommand.Maintain.class,
      ReviewCommand.Consolidate.class
    })
final class ReviewCommand extends KnowledgeCommand<ReviewCommand.Listing> {
  record Listing(List<ReviewItem> items) {}

  record Stale(List<StaleFindings.Doubt> stale) {}

  record Maintained(List<StaleFindings.Report> projects) {}

  record Consolidated(List<Consolidation.Report> projects) {}

  @Option(
      names = "--stale",
      description =
          "List this project's findings whose code has changed or gone, and exit with 1 if there are any.")
  boolean stale;

  @Option(
      names = "--aged",
      description = "With --stale: count findings that are past their age too.")
  boolean aged;

  @Override
  public void run(Console console) {
    if (!stale && !aged) {
      super.run(console);
      return;
    }
    KnowledgeServices desk = console.desk();
    // A job that found no store must not pass for a clean one.
    List<String> names =
        project != null
            ? List.of(project)
            : desk.access().allOfRepository().stream().map(ProjectFolder::name).toList();
    if (names.isEmpty()) {
      throw new RecollectException(
          (desk.access().projectFolders().isEmpty()
                  ? "there is no knowledge project in %s; set RECOLLECT_KNOWLEDGE to a clone of the store"
                  : "no knowledge project in %s is linked to this folder; name one with --project")
              .formatted(desk.access().store().root()));
    }
    Stale found =
        new Stale(
            names.stream()
                .flatMap(name -> desk.upkeep().doubts(name).stream())
                .filter(doubt -> aged || doubt.standing() != null)
                .toList());
    console.report(
        json,
        found,
        _ ->
            lines(
                found.stale(),
                "No finding is stale.",
                doubt -> FindingCommand.line(doubt.finding()) + "\n  " + doubt.reason()));
    if (!found.stale().isEmpty()) {
      throw new RecollectException(
          Texts.count(found.stale().size(), "finding")
              + " may no longer hold; use `recollect finding confirm`, `supersede` or `retract` on each");
    }
  }

  @Override
  Listing work(KnowledgeServices desk) {
    return new Listing(desk.review().list(project));
  }

  @Override
  String describe(Listing result) {
    return text(result);
  }

  private static String text(Listing listing) {
    return lines(listing.items(), "Nothing waits for review.", ReviewItem::describe);
  }

  @Command(
      name = "list",
      description = "List what waits for review.",
      footer = "%nExample:%n  recollect review list --project shop")
  static final class ListAll extends KnowledgeCommand<Listing> {
    @Override
    Listing work(KnowledgeServices desk) {
      return new Listing(desk.review().list(project));
    }

    @Override
    String describe(Listing result) {
      return text(result);
    }
  }

  abstract static class Deciding extends OnOne<ReviewQueue.Decided> {
    @Override
    String describe(ReviewQueue.Decided result) {
      return result.message();
    }
  }

  @Command(
      name = "approve",
      description =
          "Add a proposed finding or task, renew a questioned finding, or save a draft solved issue.",
      footer = "%nExample:%n  recollect review approve 3fa9c21e")
  static final class Approve extends Reporting {
    @Parameters(arity = "0..1", paramLabel = "ID", description = "Its id, or a part of its text.")
    @Nullable String selector;

    @Option(
        names = "--confident",
        description = "Every proposed finding whose confidence reaches autoAcceptThreshold.")
    boolean confident;

    @Mixin ProjectOption project = new ProjectOption();

    @Override
    public void run(Console console) {
      if (confident == (selector != null)) {
        throw new UsageException("name one item, or give --confident");
      }
      ReviewQueue queue = console.desk().review();
      if (selector != null) {
        console.report(
            json,
            queue.decide(EntryRef.of(project.name, selector), ReviewQueue.Decision.APPROVE, null),
            ReviewQueue.Decided::message);
      } else {
        console.report(
            json,
            queue.approveConfident(project.name),
            all ->
                lines(
                    all, "No proposal reaches autoAcceptThreshold.", ReviewQueue.Decided::message));
      }
    }
  }

  @Command(
      name = "reject",
      description = "Drop a proposal, or retract a questioned finding.",
      footer = "%nExample:%n  recollect review reject 3fa9c21e")
  static final class Reject extends Deciding {
    @Override
    ReviewQueue.Decided work(KnowledgeServices desk) {
      return desk.review().decide(ref(), ReviewQueue.Decision.REJECT, null);
    }
  }

  @Command(
      name = "edit",
      description = "Reword an item, and the finding that it questions.",
      footer = "%nExample:%n  recollect review edit 3fa9c21e \"Pages hold 100 rows\"")
  static final class Edit extends WithText<ReviewQueue.Decided> {
    @Override
    ReviewQueue.Decided work(KnowledgeServices desk) {
      return desk.review().decide(ref(), ReviewQueue.Decision.EDIT, text());
    }

    @Override
    String describe(ReviewQueue.Decided result) {
      return result.message();
    }
  }

  @Command(
      name = "publish",
      description = "Publish a draft solved issue to the team.",
      footer =
          "%nExample:%n  recollect review publish 3fa9c21e --root-cause \"Two writers share one file\"")
  static final class Publish extends Deciding {
    @Option(
        names = "--root-cause",
        paramLabel = "TEXT",
        description = "Why it broke, which the logs do not show.")
    @Nullable String cause;

    @Override
    ReviewQueue.Decided work(KnowledgeServices desk) {
      return desk.review().decide(ref(), ReviewQueue.Decision.PUBLISH, cause);
    }
  }

  @Command(
      name = "add",
      description = "Put something in the queue for someone to decide on.",
      footer = "%nExample:%n  recollect review add \"Retries may need jitter\"")
  static final class Add extends Adding<ReviewItem> {
    @Override
    ReviewItem work(KnowledgeServices desk) {
      return desk.review().add(project, text(), Author.HUMAN);
    }

    @Override
    String describe(ReviewItem item) {
      return "Queued " + item.describe();
    }
  }

  @Command(
      name = "maintain",
      description =
          "Mark and queue the findings that are past their age, cite what is gone, or disagree. Deletes nothing.",
      footer = "%nExample:%n  recollect review maintain --dry-run")
  static final class Maintain extends KnowledgeCommand<Maintained> {
    @Option(names = "--dry-run", description = "Only count them.")
    boolean dryRun;

    @Override
    Maintained work(KnowledgeServices desk) {
      return new Maintained(desk.upkeep().run(project, dryRun));
    }

    @Override
    String describe(Maintained result) {
      return lines(
          result.projects(),
          "There are no projects yet.",
          one ->
              "%s: %d stale, %d citing what is gone, %d restored, %s, %d for topic files"
                  .formatted(
                      one.project(),
                      one.stale(),
                      one.invalidCitations(),
                      one.restored(),
                      Texts.count(one.contradictions(), "contradiction"),
                      one.archived()));
    }
  }

  @Command(
      name = "consolidate",
      description =
          "Retire findings that repeat another, and with --keep move old ones to topic files. Deletes nothing.",
      footer = "%nExample:%n  recollect review consolidate --project shop --keep 50")
  static final class Consolidate extends KnowledgeCommand<Consolidated> {
    @Option(
        names = "--keep",
        paramLabel = "N",
        description = "How many stay in FINDINGS.md; default all.")
    @Nullable Integer keep;

    @Option(names = "--dry-run", description = "Only count them.")
    boolean dryRun;

    @Override
    Consolidated work(KnowledgeServices desk) {
      return new Consolidated(desk.consolidation().run(project, keep, dryRun));
    }

    @Override
    String describe(Consolidated result) {
      return lines(
          result.projects(),
          "There are no projects yet.",
          one ->
              "%s: %s, %d for topic files"
                  .formatted(one.project(), Texts.count(one.repeats(), "repeat"), one.moved()));
    }
  }
}
