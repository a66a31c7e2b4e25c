package dev.recollect.feature.knowledge.review;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Note;
import dev.recollect.base.model.Turn;
import dev.recollect.feature.knowledge.anchor.AnchorStatus;
import dev.recollect.feature.knowledge.anchor.Anchors;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.format.Escapes;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.format.ReviewFile;
import dev.recollect.feature.knowledge.rules.FindingClaim;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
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
 * Gathers what waits for review: {@code review.md}, candidates, drifted findings, recurring fixes
 * and repeated rules.
 */
record ReviewItemCollector(StoreAccess access) {
  record Waiting(
      LocatedEntry<ReviewFile.Queued> placed,
      ReviewItem.Kind kind,
      @Nullable LocatedEntry<Finding> finding,
      @Nullable AnchorStatus anchorStatus,
      @Nullable ReviewDraft draft) {}

  List<Waiting> waiting(@Nullable String project) {
    List<ReviewDraft> drafts =
        Stream.<ReviewDraft>concat(RuleDrafts.of(access).stream(), FixDrafts.of(access).stream())
            .toList();
    Candidates candidates = new Candidates(access);
    boolean every = project == null || project.isBlank() || project.strip().equalsIgnoreCase("all");
    // A project's first candidate or draft comes before its folder does.
    List<ProjectFolder> unborn =
        Stream.concat(
                candidates.projects().stream()
                    .map(name -> access.find(name).orElseGet(() -> access.projectFolderFor(name))),
                drafts.stream().map(ReviewDraft::projectFolder))
            .filter(
                projectFolder ->
                    !projectFolder.exists()
                        && (every || projectFolder.equals(access.projectFolderFor(project))))
            .toList();
    List<Waiting> all = new ArrayList<>();
    for (ProjectFolder projectFolder :
        Stream.concat(
                (every || unborn.isEmpty()
                        ? access.projectFolders(project)
                        : List.<ProjectFolder>of())
                    .stream(),
                unborn.stream())
            .distinct()
            .toList()) {
      List<Waiting> own = new ArrayList<>(aboutFindings(projectFolder));
      candidates
          .in(projectFolder)
          .forEach(one -> own.add(new Waiting(one, ReviewItem.Kind.CANDIDATE, null, null, null)));
      drafts.stream()
          .filter(draft -> draft.projectFolder().equals(projectFolder))
          .map(this::waitingOf)
          .forEach(own::add);
      for (int at = 0; at < own.size(); at++) {
        Waiting one = own.get(at);
        LocatedEntry<ReviewFile.Queued> placed = one.placed();
        all.add(
            new Waiting(
                new LocatedEntry<>(
                    projectFolder, placed.file(), placed.source(), placed.entry(), "M" + (at + 1)),
                one.kind(),
                one.finding(),
                one.anchorStatus(),
                one.draft()));
      }
    }
    return all;
  }

  /**
   * The items of {@code review.md}, then the findings whose code has drifted and that it does not
   * hold.
   */
  private List<Waiting> aboutFindings(ProjectFolder projectFolder) {
    Anchors anchors = new Anchors(access);
    List<LocatedEntry<Finding>> findings = new Findings(access).in(projectFolder);
    Map<String, LocatedEntry<Finding>> known = new HashMap<>();
    findings.stream()
        .filter(one -> !one.entry().isHistory())
        .forEach(
            one -> {
              known.putIfAbsent(one.entry().key(), one);
              known.putIfAbsent(FindingClaim.wordingOf(one.entry().text()), one);
            });
    Set<String> retired =
        findings.stream()
            .filter(one -> one.entry().isHistory())
            .map(one -> one.entry().key())
            .collect(Collectors.toSet());
    Set<String> questioned = new HashSet<>();
    List<Waiting> items = new ArrayList<>();
    for (LocatedEntry<ReviewFile.Queued> item : queued(projectFolder)) {
      String key = item.entry().proposal().finding();
      LocatedEntry<Finding> finding =
          known.get(
              key != null && known.containsKey(key)
                  ? key
                  : FindingClaim.wordingOf(
                      item.entry().text().replaceFirst("^\\[ttl-expired: [\\d-]+] *", "")));
      if (finding != null) {
        questioned.add(finding.entry().key());
      }
      AnchorStatus now =
          finding == null
              ? null
              : anchors.statusOf(projectFolder, finding.entry().cite()).orElse(null);
      boolean settled =
          finding == null
              ? key != null && retired.contains(key)
              : finding.entry().status() == Note.Status.INVALID_CITATION
                  && now != null
                  && now.state() == AnchorStatus.State.CURRENT;
      if (!settled) {
        items.add(new Waiting(item, ReviewItem.Kind.QUEUED, finding, now, null));
      }
    }
    for (LocatedEntry<Finding> one : findings) {
      Finding finding = one.entry();
      if (!finding.isHistory() && !questioned.contains(finding.key())) {
        anchors
            .statusOf(projectFolder, finding.cite())
            .filter(now -> now.state() != AnchorStatus.State.CURRENT)
            .ifPresent(
                now ->
                    items.add(
                        new Waiting(
                            unwritten(
                                projectFolder,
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

  private Waiting waitingOf(ReviewDraft draft) {
    return new Waiting(
        unwritten(
            draft.projectFolder(),
            draft.key(),
            draft.date(),
            new ReviewFile.Proposal(
                ReviewFile.Section.REVIEW, draft.text(), null, null, null, draft.reason(), null)),
        switch (draft) {
          case FixDrafts.Draft _ -> ReviewItem.Kind.FIX;
          case RuleDrafts.Draft _ -> ReviewItem.Kind.RULE;
        },
        null,
        null,
        draft);
  }

  private LocatedEntry<ReviewFile.Queued> unwritten(
      ProjectFolder projectFolder,
      String key,
      @Nullable LocalDate date,
      ReviewFile.Proposal proposal) {
    String line =
        "- [%s] %s"
            .formatted(requireNonNullElse(date, access.today()), Escapes.encode(proposal.text()));
    return new LocatedEntry<>(
        projectFolder,
        "",
        MarkdownLines.of(line),
        new ReviewFile.Queued(key, 0, 1, line, date, proposal),
        "");
  }

  ReviewItem rowOf(Waiting item) {
    LocatedEntry<ReviewFile.Queued> placed = item.placed();
    ReviewFile.Queued entry = placed.entry();
    ReviewFile.Proposal proposal = entry.proposal();
    JsonNode workflow = access.policy(placed.projectFolder()).workflow();
    boolean risky =
        JsonAndYaml.strings(workflow.path("riskySections")).contains(proposal.section().title())
            || (proposal.confidence() != null
                && proposal.confidence() < workflow.path("lowConfidenceThreshold").asDouble(0));
    AnchorStatus now = item.anchorStatus();
    return new ReviewItem(
        placed.position(),
        entry.key(),
        placed.projectFolder().name(),
        item.kind(),
        proposal.section(),
        Objects.toString(entry.date(), "unknown"),
        entry.text(),
        entry.line(),
        proposal.confidence(),
        risky,
        proposal.source(),
        item.finding() == null ? null : item.finding().entry().key(),
        now != null && now.state() != AnchorStatus.State.CURRENT
            ? now.describe()
            : proposal.reason(),
        now,
        placed.version(),
        item.draft() == null ? List.of() : item.draft().sources().stream().map(Turn::id).toList(),
        item.draft() == null ? 0 : item.draft().cost());
  }

  static List<LocatedEntry<ReviewFile.Queued>> queued(ProjectFolder projectFolder) {
    return LocatedEntry.in(
        projectFolder, List.of(ProjectFolder.REVIEW), ReviewFile::read, _ -> "M");
  }
}
