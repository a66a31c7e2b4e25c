package dev.recollect.feature.knowledge.review;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.issue.SolvedIssues;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.FindingRow;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.finding.NewFinding;
import dev.recollect.feature.knowledge.finding.SavedFinding;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.format.ReviewFile;
import dev.recollect.feature.knowledge.review.ReviewItemCollector.Waiting;
import dev.recollect.feature.knowledge.rules.FindingClaim;
import dev.recollect.feature.knowledge.rules.WorkingRule;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
import dev.recollect.feature.knowledge.task.TaskRow;
import dev.recollect.feature.knowledge.task.Tasks;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Adds to the review queue, and carries out the decisions on what its {@link ReviewItemCollector}
 * holds.
 */
public record ReviewQueue(StoreAccess access, SolvedIssues issues) {
  public enum Decision {
    /**
     * Adds a proposed finding or task, renews a questioned finding, or saves a solved issue on this
     * machine.
     */
    APPROVE,
    /** Drops a proposal, or retracts a questioned finding. */
    REJECT,
    /**
     * Rewords the item, and the finding that it questions; for a solved issue, saves it with this
     * root cause.
     */
    EDIT,
    /** Sends a draft solved issue to the team. */
    PUBLISH
  }

  /** {@code id} is that of the finding or solved issue that came of it. */
  public record Decided(ReviewItem item, String message, @Nullable ItemId id) {}

  /**
   * The costliest first. For no project, that of all in view. This checks citations and mines
   * fixes; {@link #written} is quicker.
   */
  public List<ReviewItem> list(@Nullable String project) {
    return collector().waiting(project).stream()
        .map(collector()::rowOf)
        .sorted(Comparator.comparingInt(ReviewItem::cost).reversed())
        .toList();
  }

  /** How many items a project's {@code review.md} and its candidates hold. */
  public int written(ProjectFolder projectFolder) {
    return ReviewItemCollector.queued(projectFolder).size()
        + new Candidates(access).in(projectFolder).size();
  }

  /** Adds an item to {@code review.md}, unless it is there. */
  public ReviewItem add(@Nullable String project, String text, Author source) {
    ProjectFolder projectFolder = access.projectFolderFor(project);
    return access.write(
        projectFolder,
        "queue_review",
        writer -> {
          String wording = writer.text("the item", text, StoreWriter.LONGEST_LINE);
          enqueue(
              writer,
              projectFolder,
              List.of(
                  new ReviewFile.Proposal(
                      ReviewFile.Section.REVIEW, wording, null, source.label(), null, null, null)),
              access.today());
          return ReviewItemCollector.queued(projectFolder).stream()
              .filter(one -> one.entry().text().equals(wording))
              .findFirst()
              .map(
                  one ->
                      collector().rowOf(new Waiting(one, ReviewItem.Kind.QUEUED, null, null, null)))
              .orElseThrow(KnowledgeException::changedMeanwhile);
        });
  }

  /**
   * Approves the proposed findings whose confidence reaches their project's {@code
   * autoAcceptThreshold}.
   */
  public List<Decided> approveConfident(@Nullable String project) {
    return collector().waiting(project).stream()
        .filter(
            item -> {
              Double confidence = item.placed().entry().proposal().confidence();
              return item.finding() == null
                  && confidence != null
                  && confidence
                      >= access.policy(item.placed().projectFolder()).autoAcceptThreshold()
                  && (project != null || access.mayWrite(item.placed().projectFolder()));
            })
        .map(this::approve)
        .toList();
  }

  /** {@code text} goes with an edit, or is the root cause of a solved issue. */
  public Decided decide(EntryRef ref, Decision decision, @Nullable String text) {
    if (decision == Decision.EDIT && (text == null || text.isBlank())) {
      throw new UsageException("an edit needs the new text");
    }
    List<Waiting> all = collector().waiting(ref.project());
    LocatedEntry<ReviewFile.Queued> chosen =
        all.stream()
            .filter(one -> one.finding() != null && ref.isIdOf(Note.Kind.FINDING, one.finding()))
            .findFirst()
            .map(one -> EntryRef.of(null, one.placed().entry().key()).expecting(ref.version()))
            .orElse(ref)
            .among(Note.Kind.REVIEW, all.stream().map(Waiting::placed).toList());
    Waiting item =
        all.stream().filter(one -> one.placed().equals(chosen)).findFirst().orElseThrow();
    access.permit(
        chosen.projectFolder(), Roles.Role.CONTRIBUTOR, "review_" + Choices.label(decision));
    if (item.draft() instanceof FixDrafts.Draft fix) {
      return decideFix(item, fix, decision, text);
    }
    if (item.draft() instanceof RuleDrafts.Draft rule && decision != Decision.PUBLISH) {
      return decideRule(item, rule, decision, text);
    }
    return switch (decision) {
      case APPROVE -> approve(item);
      case REJECT -> reject(item);
      case EDIT -> edit(item, requireNonNull(text));
      case PUBLISH ->
          throw new UsageException(
              "only a draft solved issue can be published; approve this item instead");
    };
  }

  /**
   * Takes out of {@code review.md} whatever has this key or text, or questions the finding that
   * does.
   */
  public void withdraw(ProjectFolder projectFolder, String key, String text) {
    for (LocatedEntry<ReviewFile.Queued> one : ReviewItemCollector.queued(projectFolder)) {
      ReviewFile.Queued item = one.entry();
      if (item.key().equals(key)
          || key.equals(item.proposal().finding())
          || item.text().equals(text)) {
        drop(new Waiting(one, ReviewItem.Kind.QUEUED, null, null, null), "review_withdraw");
      }
    }
  }

  /** Equal text is queued once. */
  static void enqueue(
      StoreWriter writer,
      ProjectFolder projectFolder,
      List<ReviewFile.Proposal> proposals,
      LocalDate today) {
    writer.edit(
        ProjectFolder.REVIEW,
        file -> {
          Set<String> present =
              ReviewFile.read(file).stream()
                  .map(ReviewFile.Queued::text)
                  .collect(Collectors.toCollection(HashSet::new));
          MarkdownLines next = file;
          for (ReviewFile.Proposal proposal : proposals) {
            next =
                present.add(proposal.text())
                    ? ReviewFile.add(next, projectFolder.name(), proposal, today)
                    : next;
          }
          return next;
        });
  }

  private Decided approve(Waiting item) {
    if (item.finding() != null) {
      FindingRow finding = new Findings(access).confirm(refTo(item.finding()));
      drop(item, "review_approve");
      return new Decided(
          collector().rowOf(item),
          "Confirmed: " + Texts.oneLine(finding.text()),
          finding.recallId());
    }
    if (item.placed().entry().proposal().isTask()) {
      TaskRow task =
          new Tasks(access)
              .add(
                  item.placed().projectFolder(),
                  Tasks.Draft.of(null, item.placed().entry().text()));
      drop(item, "review_approve");
      return new Decided(
          collector().rowOf(item),
          "Added the task: " + Texts.oneLine(task.line()),
          task.recallId());
    }
    SavedFinding saved =
        addAsFinding(item.placed().projectFolder(), item.placed().entry().proposal());
    drop(item, "review_approve");
    return new Decided(
        collector().rowOf(item),
        "Added: "
            + Texts.oneLine(saved.finding().text())
            + saved
                .describe()
                .lines()
                .skip(1)
                .map(line -> "\n" + line)
                .collect(Collectors.joining()),
        saved.finding().recallId());
  }

  private SavedFinding addAsFinding(ProjectFolder projectFolder, ReviewFile.Proposal proposal) {
    if (proposal.isFromMerge() && proposal.rival().isEmpty()) {
      throw new UsageException(
          "this item reports a conflict, and is no finding to add; make any change that it calls for, then reject it");
    }
    Findings findings = new Findings(access);
    String rival =
        proposal
            .rival()
            .filter(
                key ->
                    findings.in(projectFolder).stream()
                        .anyMatch(one -> one.entry().key().equals(key) && !one.entry().isHistory()))
            .orElse(null);
    return findings.add(
        projectFolder,
        NewFinding.of(null, proposal.text(), Author.of(proposal.source()))
            .citing(requireNonNullElse(proposal.cite(), Note.Citation.NONE).superseding(rival)));
  }

  private Decided reject(Waiting item) {
    FindingRow finding =
        item.finding() == null
            ? null
            : new Findings(access).retract(refTo(item.finding()), "rejected in review");
    drop(item, "review_reject");
    new Candidates(access)
        .dismiss(EntryKeys.of(FindingClaim.wordingOf(item.placed().entry().text())));
    return new Decided(
        collector().rowOf(item),
        (finding == null ? "Rejected: " : "Retracted: ")
            + Texts.oneLine(item.placed().entry().text()),
        finding == null ? null : finding.recallId());
  }

  private Decided edit(Waiting item, String text) {
    FindingRow finding =
        item.finding() == null ? null : new Findings(access).edit(refTo(item.finding()), text);
    String wording =
        finding != null
            ? finding.text()
            : access.write(
                item.placed().projectFolder(),
                "review_edit",
                writer ->
                    writer.revised(
                        "the item", item.placed().entry().text(), text, StoreWriter.LONGEST_LINE));
    change(item, "review_edit", (file, entry) -> ReviewFile.replace(file, entry, wording));
    return new Decided(
        collector().rowOf(item),
        "Reworded, and still to be approved: " + Texts.oneLine(wording),
        finding == null ? null : finding.recallId());
  }

  private Decided decideFix(
      Waiting item, FixDrafts.Draft fix, Decision decision, @Nullable String cause) {
    SolvedIssues.Draft draft = fix.issue();
    SolvedIssues.Saved saved =
        decision == Decision.REJECT
            ? null
            : issues.remember(
                access.caller(),
                new SolvedIssues.Draft(
                    draft.title(),
                    draft.symptoms(),
                    cause == null || cause.isBlank() ? draft.rootCause() : cause,
                    draft.fix(),
                    draft.source(),
                    draft.tags(),
                    decision == Decision.PUBLISH ? Tier.PROJECT : Tier.PERSONAL));
    new Candidates(access).dismiss(fix.key());
    return new Decided(
        collector().rowOf(item),
        saved == null ? "Rejected: " + draft.title() : saved.message(),
        saved == null ? null : saved.issue().id());
  }

  /** A draft is in no file, so an edit saves it in the new words. */
  private Decided decideRule(
      Waiting item, RuleDrafts.Draft draft, Decision decision, @Nullable String text) {
    String wording =
        decision == Decision.EDIT
            ? WorkingRule.parse(requireNonNull(text)).written()
            : draft.text();
    FindingRow saved =
        decision == Decision.REJECT
            ? null
            : new Findings(access)
                .add(draft.projectFolder(), NewFinding.of(null, wording, Author.HUMAN))
                .finding();
    draft.sources().forEach(source -> new Candidates(access).dismiss(RuleDrafts.keyOf(source)));
    return new Decided(
        collector().rowOf(item),
        (saved == null ? "Rejected: " : "Added: ") + Texts.oneLine(wording),
        saved == null ? null : saved.recallId());
  }

  private void drop(Waiting item, String action) {
    change(item, action, MarkdownLines::remove);
  }

  private void change(
      Waiting item,
      String action,
      BiFunction<MarkdownLines, ReviewFile.Queued, MarkdownLines> change) {
    if (item.kind() == ReviewItem.Kind.CANDIDATE) {
      new Candidates(access).edit(item.placed(), change);
    }
    if (item.kind() == ReviewItem.Kind.QUEUED) {
      access.write(
          item.placed().projectFolder(),
          action,
          writer -> {
            item.placed().edit(writer, ReviewFile::read, change);
            return item;
          });
    }
  }

  private ReviewItemCollector collector() {
    return new ReviewItemCollector(access);
  }

  private static EntryRef refTo(LocatedEntry<Finding> finding) {
    return EntryRef.of(finding.projectFolder().name(), finding.entry().key());
  }
}
