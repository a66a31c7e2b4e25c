package dev.recollect.feature.provenance;

import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.TurnLink;
import dev.recollect.component.git.Patches;
import dev.recollect.feature.provenance.CommitLink.Basis;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which turns a commit holds or undoes. One serves a pass over one project's commits,
 * oldest first.
 */
final class Linker {
  /** How long work may wait on a branch before a squash merge brings it in. */
  private static final Duration HORIZON = Duration.ofDays(90);

  /** Work that is committed within this is taken on less evidence. */
  private static final Duration RECENT = Duration.ofDays(1);

  /** Git's times are whole seconds, and a log's clock may be another machine's. */
  private static final Duration SLACK = Duration.ofMinutes(1);

  private static final int TURNS_PER_FILE = 200;
  private static final int RECENT_TURNS = 40;
  private static final int TURNS_KEPT = 4_000;
  private static final Pattern REVERT = Pattern.compile("This reverts commit ([0-9a-f]{7,64})");

  private final Archive archive;
  private final long project;
  private final Map<ItemId, Optional<TurnChanges>> works = new HashMap<>();
  private final Map<ItemId, List<TurnLink>> decided = new HashMap<>();

  Linker(Archive archive, long project) {
    this.archive = archive;
    this.project = project;
  }

  /** Whether any turn is near enough for the commit's lines to be worth reading. */
  boolean needsPatch(Commit commit) {
    return !commit.files().isEmpty()
        && !archive
            .traced(LinkKeys.ofAnyWork(project), earliest(commit), latest(commit), 1)
            .isEmpty()
        && (!justBefore(commit, 1).isEmpty()
            || commit.files().stream().anyMatch(path -> !editorsOf(path, commit, 1).isEmpty()));
  }

  static boolean namesRevertedCommit(Commit commit) {
    return REVERT.matcher(commit.body()).find();
  }

  /** {@code patch} is null when it was not needed, or git could not give it. */
  List<TurnLink> link(Commit commit, Patches.@Nullable Patch patch) {
    Map<ItemId, LinkDetail> linkDetails = new HashMap<>();
    Map<ItemId, LinkDetail> reverted = byRevertMessage(commit);
    if (patch != null) {
      byLines(commit, patch, reverted.isEmpty(), linkDetails);
    } else {
      withoutLines(commit, linkDetails);
    }
    byCommands(commit)
        .forEach(
            (turn, basis) ->
                linkDetails.merge(
                    turn,
                    LinkDetail.holding(basis, Certainty.PROVEN, false),
                    (byLines, made) ->
                        byLines.undoes()
                            ? byLines
                            : LinkDetail.holding(made.basis(), Certainty.PROVEN, byLines.exact())));
    reverted.forEach(
        (turn, named) ->
            linkDetails.merge(
                turn,
                named,
                (byLines, _) ->
                    byLines.undoes() && named.undoes()
                        ? new LinkDetail(Basis.HASH, Certainty.PROVEN, true, null, false)
                        : named));
    List<TurnLink> links =
        linkDetails.entrySet().stream()
            .map(linkDetail -> linkDetail.getValue().between(linkDetail.getKey(), commit.id()))
            .toList();
    if (!links.isEmpty()) {
      decided.put(commit.id(), links);
    }
    return links;
  }

  private void byLines(
      Commit commit, Patches.Patch patch, boolean isNewWork, Map<ItemId, LinkDetail> linkDetails) {
    LineMatch match = new LineMatch(patch.files());
    List<TurnChanges> editors =
        editorsOf(
            patch.files().stream().flatMap(file -> Stream.of(file.path(), file.oldPath())), commit);
    for (TurnChanges work : editors) {
      Optional<LinkDetail> linkDetail =
          isNewWork ? match.claim(work, isRecent(work, commit)) : Optional.empty();
      linkDetail.ifPresent(found -> linkDetails.put(work.id(), found));
      if (linkDetail.isEmpty() && match.undoes(work)) {
        linkDetails.put(
            work.id(), new LinkDetail(Basis.LINES, Certainty.PROVEN, true, null, false));
        match.disown(work);
      }
    }
    if (isNewWork) {
      load(justBefore(commit, RECENT_TURNS).stream())
          .forEach(
              work ->
                  match
                      .claimMoved(work)
                      .ifPresent(linkDetail -> linkDetails.putIfAbsent(work.id(), linkDetail)));
      editors.stream()
          .filter(work -> isRecent(work, commit) && match.leavesRoomFor(work))
          .forEach(
              work ->
                  linkDetails.putIfAbsent(
                      work.id(), LinkDetail.holding(Basis.FILES, Certainty.LIKELY, false)));
    }
  }

  /** The repository is out of reach, so what its lines once showed is kept. */
  private void withoutLines(Commit commit, Map<ItemId, LinkDetail> linkDetails) {
    archive.links(commit.id()).forEach(link -> linkDetails.put(link.turn(), LinkDetail.of(link)));
    if (linkDetails.isEmpty() && needsPatch(commit)) {
      editorsOf(commit.files().stream(), commit).stream()
          .filter(work -> isRecent(work, commit))
          .forEach(
              work ->
                  linkDetails.put(
                      work.id(), LinkDetail.holding(Basis.FILES, Certainty.LIKELY, false)));
    }
  }

  private Map<ItemId, Basis> byCommands(Commit commit) {
    Map<ItemId, Basis> makers = new HashMap<>();
    String subject = Texts.oneLine(commit.subject());
    load(archive
            .traced(
                LinkKeys.ofSubject(project, subject),
                commit.authorTime().minus(RECENT),
                latest(commit),
                RECENT_TURNS)
            .stream())
        .filter(
            work ->
                !subject.isEmpty()
                    && (isDuring(work, commit.authorTime()) || isDuring(work, commit.time())))
        .findFirst()
        .ifPresent(work -> makers.put(work.id(), Basis.SUBJECT));
    // Seven digits are shared by chance among many repositories, so elsewhere the time must fit
    // too.
    List<TurnChanges> printed =
        load(archive
                .traced(
                    LinkKeys.ofCommit(commit.sha()),
                    Instant.EPOCH,
                    LinkKeys.END_OF_TIME,
                    RECENT_TURNS)
                .stream())
            .filter(work -> work.project() == project || isDuring(work, commit.time()))
            .filter(
                work ->
                    work.commitsMade().stream()
                        .flatMap(made -> LinkKeys.hashOf(made).stream())
                        .anyMatch(commit.sha()::startsWith))
            .toList();
    if (!printed.isEmpty()) {
      makers.clear();
      printed.forEach(work -> makers.put(work.id(), Basis.HASH));
    }
    return makers;
  }

  /** A revert undoes what its target held, and holds again what its target undid. */
  private Map<ItemId, LinkDetail> byRevertMessage(Commit commit) {
    Map<ItemId, LinkDetail> linkDetails = new HashMap<>();
    REVERT
        .matcher(commit.body())
        .results()
        .flatMap(named -> archive.idsStartingWith(SourceType.COMMIT, named.group(1), 1).stream())
        .forEach(
            target -> {
              for (TurnLink link :
                  decided.containsKey(target) ? decided.get(target) : archive.links(target)) {
                LinkDetail linkDetail = LinkDetail.of(link);
                linkDetails.put(
                    link.turn(),
                    linkDetail.undoes()
                        ? LinkDetail.holding(Basis.LINES, linkDetail.certainty(), false)
                        : new LinkDetail(
                            Basis.HASH,
                            linkDetail.certainty(),
                            true,
                            linkDetails.containsKey(link.turn()) ? null : target,
                            false));
              }
            });
    return linkDetails;
  }

  /**
   * The latest first; but a rebase renews a commit's time, so turns after its writing come last.
   */
  private List<TurnChanges> editorsOf(Stream<String> paths, Commit commit) {
    Instant written = commit.authorTime().plusSeconds(1);
    return load(paths
            .distinct()
            .flatMap(path -> editorsOf(path, commit, TURNS_PER_FILE).stream())
            .distinct())
        .sorted(
            Comparator.<TurnChanges, Boolean>comparing(work -> work.start().isAfter(written))
                .thenComparing(TurnChanges::start, Comparator.reverseOrder())
                .thenComparingLong(work -> work.id().hash()))
        .toList();
  }

  private List<ItemId> editorsOf(String path, Commit commit, int limit) {
    return archive.traced(LinkKeys.ofFile(project, path), earliest(commit), latest(commit), limit);
  }

  private List<ItemId> justBefore(Commit commit, int limit) {
    return archive.traced(
        LinkKeys.ofAnyWork(project), commit.authorTime().minus(RECENT), commit.authorTime(), limit);
  }

  private Stream<TurnChanges> load(Stream<ItemId> turns) {
    if (works.size() > TURNS_KEPT) {
      works.clear();
    }
    return turns.flatMap(
        turn ->
            works
                .computeIfAbsent(
                    turn, id -> archive.get(id).map(stored -> TurnChanges.of(stored, project)))
                .stream());
  }

  private static boolean isRecent(TurnChanges work, Commit commit) {
    Instant committed =
        work.start().isAfter(commit.authorTime().plus(SLACK)) ? commit.time() : commit.authorTime();
    return committed.isBefore(work.end().plus(RECENT));
  }

  private static boolean isDuring(TurnChanges work, Instant time) {
    return time.isAfter(work.start().minus(SLACK)) && time.isBefore(work.end().plus(SLACK));
  }

  private static Instant earliest(Commit commit) {
    return commit.authorTime().minus(HORIZON);
  }

  private static Instant latest(Commit commit) {
    return commit.time().plusSeconds(1);
  }
}
