package dev.recollect.knowledge.review;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.knowledge.finding.Author;
import dev.recollect.knowledge.finding.Draft;
import dev.recollect.knowledge.finding.FindingRow;
import dev.recollect.knowledge.finding.Findings;
import dev.recollect.knowledge.finding.Saved;
import dev.recollect.knowledge.format.Finding;
import dev.recollect.knowledge.format.Keys;
import dev.recollect.knowledge.format.Markdown;
import dev.recollect.knowledge.format.ReviewFile;
import dev.recollect.knowledge.review.Agenda.Waiting;
import dev.recollect.knowledge.rules.Claim;
import dev.recollect.knowledge.store.Pen;
import dev.recollect.knowledge.store.Placed;
import dev.recollect.knowledge.store.Ref;
import dev.recollect.knowledge.store.Refusal;
import dev.recollect.knowledge.store.Roles;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.knowledge.task.TaskRow;
import dev.recollect.knowledge.task.Tasks;
import dev.recollect.model.Choices;
import dev.recollect.model.ItemId;
import dev.recollect.model.Note;
import dev.recollect.model.Texts;
import dev.recollect.model.Tier;
import dev.recollect.model.UsageException;
import dev.recollect.registry.IssueDesk;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Adds to the review queue, and carries out the decisions on what its {@link Agenda} holds. */
public record ReviewQueue(View view, IssueDesk issues) {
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
   * For no project, that of all in view. This checks citations and mines fixes; {@link #written} is
   * quicker.
   */
  public List<ReviewItem> list(@Nullable String project) {
    return agenda().waiting(project).stream().map(agenda()::rowOf).toList();
  }

  /** How many items a project's {@code review.md} and its candidates hold. */
  public int written(Shelf shelf) {
    return Agenda.queued(shelf).size() + new Candidates(view).in(shelf).size();
  }

  /** Adds an item to {@code review.md}, unless it is there. */
  public ReviewItem add(@Nullable String project, String text, Author source) {
    Shelf shelf = view.shelfFor(project);
    return view.write(
        shelf,
        "queue_review",
        pen -> {
          String wording = pen.text("the item", text, Pen.LONGEST_LINE);
          enqueue(
              pen,
              shelf,
              List.of(
                  new ReviewFile.Proposal(
                      ReviewFile.Section.REVIEW, wording, null, source.label(), null, null, null)),
              view.today());
          return Agenda.queued(shelf).stream()
              .filter(one -> one.entry().text().equals(wording))
              .findFirst()
              .map(
                  one -> agenda().rowOf(new Waiting(one, ReviewItem.Kind.QUEUED, null, null, null)))
              .orElseThrow(Refusal::changedMeanwhile);
        });
  }

  /**
   * Approves the proposed findings whose confidence reaches their project's {@code
   * autoAcceptThreshold}.
   */
  public List<Decided> approveConfident(@Nullable String project) {
    return agenda().waiting(project).stream()
        .filter(
            item -> {
              Double confidence = item.placed().entry().proposal().confidence();
              return item.finding() == null
                  && confidence != null
                  && confidence >= view.policy(item.placed().shelf()).autoAcceptThreshold()
                  && (project != null || view.mayWrite(item.placed().shelf()));
            })
        .map(this::approve)
        .toList();
  }

  /** {@code text} goes with an edit, or is the root cause of a solved issue. */
  public Decided decide(Ref ref, Decision decision, @Nullable String text) {
    if (decision == Decision.EDIT && (text == null || text.isBlank())) {
      throw new UsageException("an edit needs the new text");
    }
    List<Waiting> all = agenda().waiting(ref.project());
    Placed<ReviewFile.Queued> chosen =
        all.stream()
            .filter(one -> one.finding() != null && ref.isIdOf(Note.Kind.FINDING, one.finding()))
            .findFirst()
            .map(one -> Ref.of(null, one.placed().entry().key()).expecting(ref.version()))
            .orElse(ref)
            .among(Note.Kind.REVIEW, all.stream().map(Waiting::placed).toList());
    Waiting item =
        all.stream().filter(one -> one.placed().equals(chosen)).findFirst().orElseThrow();
    view.permit(chosen.shelf(), Roles.Role.CONTRIBUTOR, "review_" + Choices.label(decision));
    if (item.fix() != null) {
      return decideFix(item, item.fix(), decision, text);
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
  public void withdraw(Shelf shelf, String key, String text) {
    for (Placed<ReviewFile.Queued> one : Agenda.queued(shelf)) {
      ReviewFile.Queued item = one.entry();
      if (item.key().equals(key)
          || key.equals(item.proposal().finding())
          || item.text().equals(text)) {
        drop(new Waiting(one, ReviewItem.Kind.QUEUED, null, null, null), "review_withdraw");
      }
    }
  }

  /** Equal text is queued once. */
  static void enqueue(Pen pen, Shelf shelf, List<ReviewFile.Proposal> proposals, LocalDate today) {
    pen.edit(
        Shelf.REVIEW,
        file -> {
          Set<String> present =
              ReviewFile.read(file).stream()
                  .map(ReviewFile.Queued::text)
                  .collect(Collectors.toCollection(HashSet::new));
          Markdown next = file;
          for (ReviewFile.Proposal proposal : proposals) {
            next =
                present.add(proposal.text())
                    ? ReviewFile.add(next, shelf.name(), proposal, today)
                    : next;
          }
          return next;
        });
  }

  private Decided approve(Waiting item) {
    if (item.finding() != null) {
      FindingRow finding = new Findings(view).confirm(refTo(item.finding()));
      drop(item, "review_approve");
      return new Decided(
          agenda().rowOf(item), "Confirmed: " + Texts.oneLine(finding.text()), finding.recallId());
    }
    if (item.placed().entry().proposal().isTask()) {
      TaskRow task =
          new Tasks(view)
              .add(item.placed().shelf(), Tasks.Draft.of(null, item.placed().entry().text()));
      drop(item, "review_approve");
      return new Decided(
          agenda().rowOf(item), "Added the task: " + Texts.oneLine(task.line()), task.recallId());
    }
    Saved saved = addAsFinding(item.placed().shelf(), item.placed().entry().proposal());
    drop(item, "review_approve");
    return new Decided(
        agenda().rowOf(item),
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

  private Saved addAsFinding(Shelf shelf, ReviewFile.Proposal proposal) {
    if (proposal.isFromMerge() && proposal.rival().isEmpty()) {
      throw new UsageException(
          "this item reports a conflict, and is no finding to add; make any change that it calls for, then reject it");
    }
    Findings findings = new Findings(view);
    String rival =
        proposal
            .rival()
            .filter(
                key ->
                    findings.in(shelf).stream()
                        .anyMatch(one -> one.entry().key().equals(key) && !one.entry().isHistory()))
            .orElse(null);
    return findings.add(
        shelf,
        Draft.of(null, proposal.text(), Author.of(proposal.source()))
            .citing(requireNonNullElse(proposal.cite(), Note.Citation.NONE).superseding(rival)));
  }

  private Decided reject(Waiting item) {
    FindingRow finding =
        item.finding() == null
            ? null
            : new Findings(view).retract(refTo(item.finding()), "rejected in review");
    drop(item, "review_reject");
    new Candidates(view).dismiss(Keys.of(Claim.wordingOf(item.placed().entry().text())));
    return new Decided(
        agenda().rowOf(item),
        (finding == null ? "Rejected: " : "Retracted: ")
            + Texts.oneLine(item.placed().entry().text()),
        finding == null ? null : finding.recallId());
  }

  private Decided edit(Waiting item, String text) {
    FindingRow finding =
        item.finding() == null ? null : new Findings(view).edit(refTo(item.finding()), text);
    String wording =
        finding != null
            ? finding.text()
            : view.write(
                item.placed().shelf(),
                "review_edit",
                pen ->
                    pen.revised("the item", item.placed().entry().text(), text, Pen.LONGEST_LINE));
    change(item, "review_edit", (file, entry) -> ReviewFile.replace(file, entry, wording));
    return new Decided(
        agenda().rowOf(item),
        "Reworded, and still to be approved: " + Texts.oneLine(wording),
        finding == null ? null : finding.recallId());
  }

  private Decided decideFix(
      Waiting item, FixDrafts.Draft fix, Decision decision, @Nullable String cause) {
    IssueDesk.Draft draft = fix.issue();
    IssueDesk.Saved saved =
        decision == Decision.REJECT
            ? null
            : issues.remember(
                view.caller(),
                new IssueDesk.Draft(
                    draft.title(),
                    draft.symptoms(),
                    cause == null || cause.isBlank() ? draft.rootCause() : cause,
                    draft.fix(),
                    draft.source(),
                    draft.tags(),
                    decision == Decision.PUBLISH ? Tier.PROJECT : Tier.PERSONAL));
    new Candidates(view).dismiss(fix.key());
    return new Decided(
        agenda().rowOf(item),
        saved == null ? "Rejected: " + draft.title() : saved.message(),
        saved == null ? null : saved.issue().id());
  }

  private void drop(Waiting item, String action) {
    change(item, action, Markdown::remove);
  }

  private void change(
      Waiting item, String action, BiFunction<Markdown, ReviewFile.Queued, Markdown> change) {
    if (item.kind() == ReviewItem.Kind.CANDIDATE) {
      new Candidates(view).edit(item.placed(), change);
    }
    if (item.kind() == ReviewItem.Kind.QUEUED) {
      view.write(
          item.placed().shelf(),
          action,
          pen -> {
            item.placed().edit(pen, ReviewFile::read, change);
            return item;
          });
    }
  }

  private Agenda agenda() {
    return new Agenda(view);
  }

  private static Ref refTo(Placed<Finding> finding) {
    return Ref.of(finding.shelf().name(), finding.entry().key());
  }
}
