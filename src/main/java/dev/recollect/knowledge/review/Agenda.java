package dev.recollect.knowledge.review;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.knowledge.anchor.Anchors;
import dev.recollect.knowledge.anchor.Standing;
import dev.recollect.knowledge.finding.Findings;
import dev.recollect.knowledge.format.Escapes;
import dev.recollect.knowledge.format.Finding;
import dev.recollect.knowledge.format.Markdown;
import dev.recollect.knowledge.format.ReviewFile;
import dev.recollect.knowledge.format.Structured;
import dev.recollect.knowledge.rules.Claim;
import dev.recollect.knowledge.store.Placed;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Note;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Gathers what waits for review: {@code review.md}, candidates, drifted findings and recurring
 * fixes.
 */
record Agenda(View view) {
  record Waiting(
      Placed<ReviewFile.Queued> placed,
      ReviewItem.Kind kind,
      @Nullable Placed<Finding> finding,
      @Nullable Standing standing,
      FixDrafts.@Nullable Draft fix) {}

  List<Waiting> waiting(@Nullable String project) {
    List<FixDrafts.Draft> fixes = FixDrafts.of(view);
    Candidates candidates = new Candidates(view);
    boolean every = project == null || project.isBlank() || project.strip().equalsIgnoreCase("all");
    // A project's first candidate or fix comes before its folder does.
    List<Shelf> unborn =
        Stream.concat(
                candidates.projects().stream()
                    .map(name -> view.find(name).orElseGet(() -> view.shelfFor(name))),
                fixes.stream().map(FixDrafts.Draft::shelf))
            .filter(shelf -> !shelf.exists() && (every || shelf.equals(view.shelfFor(project))))
            .toList();
    List<Waiting> all = new ArrayList<>();
    for (Shelf shelf :
        Stream.concat(
                (every || unborn.isEmpty() ? view.shelves(project) : List.<Shelf>of()).stream(),
                unborn.stream())
            .distinct()
            .toList()) {
      List<Waiting> own = new ArrayList<>(aboutFindings(shelf));
      candidates
          .in(shelf)
          .forEach(one -> own.add(new Waiting(one, ReviewItem.Kind.CANDIDATE, null, null, null)));
      fixes.stream()
          .filter(fix -> fix.shelf().equals(shelf))
          .forEach(
              fix ->
                  own.add(
                      new Waiting(
                          unwritten(
                              shelf,
                              fix.key(),
                              fix.date(),
                              new ReviewFile.Proposal(
                                  ReviewFile.Section.REVIEW,
                                  fix.text(),
                                  null,
                                  null,
                                  null,
                                  "the same fix worked %d times; approve to keep it, or publish it to the team"
                                      .formatted(fix.times()),
                                  null)),
                          ReviewItem.Kind.FIX,
                          null,
                          null,
                          fix)));
      for (int at = 0; at < own.size(); at++) {
        Waiting one = own.get(at);
        Placed<ReviewFile.Queued> placed = one.placed();
        all.add(
            new Waiting(
                new Placed<>(shelf, placed.file(), placed.source(), placed.entry(), "M" + (at + 1)),
                one.kind(),
                one.finding(),
                one.standing(),
                one.fix()));
      }
    }
    return all;
  }

  /**
   * The items of {@code review.md}, then the findings whose code has drifted and that it does not
   * hold.
   */
  private List<Waiting> aboutFindings(Shelf shelf) {
    Anchors anchors = new Anchors(view);
    List<Placed<Finding>> findings = new Findings(view).in(shelf);
    Map<String, Placed<Finding>> known = new HashMap<>();
    findings.stream()
        .filter(one -> !one.entry().isHistory())
        .forEach(
            one -> {
              known.putIfAbsent(one.entry().key(), one);
              known.putIfAbsent(Claim.wordingOf(one.entry().text()), one);
            });
    Set<String> retired =
        findings.stream()
            .filter(one -> one.entry().isHistory())
            .map(one -> one.entry().key())
            .collect(Collectors.toSet());
    Set<String> questioned = new HashSet<>();
    List<Waiting> items = new ArrayList<>();
    for (Placed<ReviewFile.Queued> item : queued(shelf)) {
      String key = item.entry().proposal().finding();
      Placed<Finding> finding =
          known.get(
              key != null && known.containsKey(key)
                  ? key
                  : Claim.wordingOf(
                      item.entry().text().replaceFirst("^\\[ttl-expired: [\\d-]+] *", "")));
      if (finding != null) {
        questioned.add(finding.entry().key());
      }
      Standing now =
          finding == null ? null : anchors.standing(shelf, finding.entry().cite()).orElse(null);
      boolean settled =
          finding == null
              ? key != null && retired.contains(key)
              : finding.entry().status() == Note.Status.INVALID_CITATION
                  && now != null
                  && now.state() == Standing.State.CURRENT;
      if (!settled) {
        items.add(new Waiting(item, ReviewItem.Kind.QUEUED, finding, now, null));
      }
    }
    for (Placed<Finding> one : findings) {
      Finding finding = one.entry();
      if (!finding.isHistory() && !questioned.contains(finding.key())) {
        anchors
            .standing(shelf, finding.cite())
            .filter(now -> now.state() != Standing.State.CURRENT)
            .ifPresent(
                now ->
                    items.add(
                        new Waiting(
                            unwritten(
                                shelf,
                                finding.key(),
                                finding.date(),
                                new ReviewFile.Proposal(
                                    ReviewFile.Section.STALE,
                                    finding.text(),
                                    null,
                                    null,
                                    finding.key(),
                                    now.describe(),
                                    null)),
                            ReviewItem.Kind.DRIFT,
                            one,
                            now,
                            null)));
      }
    }
    return items;
  }

  private Placed<ReviewFile.Queued> unwritten(
      Shelf shelf, String key, @Nullable LocalDate date, ReviewFile.Proposal proposal) {
    String line =
        "- [%s] %s"
            .formatted(requireNonNullElse(date, view.today()), Escapes.encode(proposal.text()));
    return new Placed<>(
        shelf, "", Markdown.of(line), new ReviewFile.Queued(key, 0, 1, line, date, proposal), "");
  }

  ReviewItem rowOf(Waiting item) {
    Placed<ReviewFile.Queued> placed = item.placed();
    ReviewFile.Queued entry = placed.entry();
    ReviewFile.Proposal proposal = entry.proposal();
    JsonNode workflow = view.policy(placed.shelf()).workflow();
    boolean risky =
        Structured.strings(workflow.path("riskySections")).contains(proposal.section().title())
            || (proposal.confidence() != null
                && proposal.confidence() < workflow.path("lowConfidenceThreshold").asDouble(0));
    Standing now = item.standing();
    return new ReviewItem(
        placed.position(),
        entry.key(),
        placed.shelf().name(),
        item.kind(),
        proposal.section(),
        Objects.toString(entry.date(), "unknown"),
        entry.text(),
        entry.line(),
        proposal.confidence(),
        risky,
        proposal.source(),
        item.finding() == null ? null : item.finding().entry().key(),
        now != null && now.state() != Standing.State.CURRENT ? now.describe() : proposal.reason(),
        now,
        placed.version());
  }

  static List<Placed<ReviewFile.Queued>> queued(Shelf shelf) {
    return Placed.in(shelf, List.of(Shelf.REVIEW), ReviewFile::read, _ -> "M");
  }
}
