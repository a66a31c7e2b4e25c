package dev.recollect.feature.issue;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Choices;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.privacy.Masker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Corrects, supersedes and deletes entries for one viewer, and says what really changed. */
record IssueReviser(Archive archive, Masker masker, Viewer viewer) {
  /** {@code touched} are the entries that the index must take in anew, or drop. */
  record Outcome(SolvedIssues.Revised revised, List<SolvedIssue> touched) {}

  Outcome apply(SolvedIssues.Revision revision) {
    String siId = IssueIds.parse(revision.siId()).orElseThrow(() -> notFound(revision.siId()));
    // This reads every entry, so it is done before the write, and only if readers may be lost.
    List<String> predecessors =
        revision.action() == SolvedIssues.Change.DELETE || revision.tier() != null
            ? supersededBy(siId)
            : List.of();
    return RegistryWriter.write(
        archive,
        viewer.name(),
        entries -> {
          SolvedIssue old =
              entries
                  .get(siId)
                  .filter(issue -> viewer.sees(issue) || viewer.administers())
                  .orElseThrow(() -> notFound(revision.siId()));
          if (!viewer.mayChange(old)) {
            throw new RecollectException(
                "only its author or an admin can change %s; ask them, or remember a better entry"
                    .formatted(siId));
          }
          SolvedIssue changed =
              switch (revision.action()) {
                case CORRECT -> corrected(old, revision);
                case SUPERSEDE ->
                    old.superseded(
                        successor(entries, old, revision.supersededBy()), old.updatedAt());
                case DELETE -> null;
              };
          if (old.equals(changed)) {
            return new Outcome(
                new SolvedIssues.Revised(siId, siId + " is like that already, so nothing changed"),
                List.of(old));
          }
          revision.requireCurrent(old);
          if (changed == null) {
            entries.delete(old);
          } else {
            entries.replace(old, stamped(changed), Choices.label(revision.action()));
          }
          List<SolvedIssue> relinked = relink(entries, predecessors, old, changed);
          return new Outcome(
              new SolvedIssues.Revised(siId, describe(old, changed, relinked)),
              Stream.concat(Stream.of(entries.get(siId).orElse(old)), relinked.stream()).toList());
        });
  }

  private SolvedIssue corrected(SolvedIssue old, SolvedIssues.Revision revision) {
    return old.corrected(IssueInput.corrected(old.text(), revision, masker), old.updatedAt())
        .shared(
            requireNonNullElse(revision.tier(), old.tier()),
            old.author(),
            old.team() == null && Objects.equals(viewer.user(), old.author())
                ? viewer.team()
                : old.team());
  }

  private String successor(RegistryWriter entries, SolvedIssue old, @Nullable String named) {
    if (named == null) {
      throw new UsageException("say which entry replaces it, with superseded_by");
    }
    SolvedIssue next =
        IssueIds.parse(named)
            .flatMap(entries::get)
            .filter(viewer::sees)
            .orElseThrow(() -> notFound(named));
    if (next.siId().equals(old.siId()) || next.supersededBy() != null) {
      throw new UsageException("name another entry, and one that is not superseded itself");
    }
    if (!canReplace(next, old)) {
      throw new UsageException(
          "not everyone who reads %s may read %s; widen its tier first"
              .formatted(old.siId(), next.siId()));
    }
    return next.siId();
  }

  /** An entry whose readers lose its successor gets the next in line, or is in force again. */
  private static List<SolvedIssue> relink(
      RegistryWriter entries,
      List<String> predecessors,
      SolvedIssue old,
      @Nullable SolvedIssue changed) {
    List<SolvedIssue> relinked = new ArrayList<>();
    for (String siId : predecessors) {
      SolvedIssue earlier = entries.get(siId).orElse(null);
      if (earlier != null
          && old.siId().equals(earlier.supersededBy())
          && (changed == null || !canReplace(changed, earlier))) {
        String next =
            Optional.ofNullable(old.supersededBy())
                .flatMap(entries::get)
                .filter(heir -> canReplace(heir, earlier))
                .map(SolvedIssue::siId)
                .orElse(null);
        relinked.add(stamped(earlier.superseded(next, earlier.updatedAt())));
        entries.replace(earlier, relinked.getLast(), next == null ? "restore" : "supersede");
      }
    }
    return relinked;
  }

  /** Whoever loses the old entry must be able to read the new one. */
  private static boolean canReplace(SolvedIssue next, SolvedIssue old) {
    return next.tier() == Tier.PUBLIC
        || (old.tier() != Tier.PUBLIC
            && next.audiences()
                .contains(
                    old.tier() == Tier.PROJECT && old.team() != null
                        ? SolvedIssue.teamAudience(old.team())
                        : SolvedIssue.SOLE_USER));
  }

  /** The time of change is the entry's version, so it grows even if the clock does not. */
  private static SolvedIssue stamped(SolvedIssue issue) {
    return issue.corrected(
        issue.text(),
        Collections.max(List.of(RegistryWriter.now(), issue.updatedAt().plusMillis(1))));
  }

  private String describe(
      SolvedIssue old, @Nullable SolvedIssue changed, List<SolvedIssue> relinked) {
    StringJoiner lines = new StringJoiner("\n");
    if (changed == null) {
      lines.add("Deleted " + old.siId());
    } else if (!Objects.equals(changed.supersededBy(), old.supersededBy())) {
      lines.add(old.siId() + " is superseded by " + changed.supersededBy());
    } else {
      lines.add("Corrected " + old.siId());
      if (viewer.sees(old) && !viewer.sees(changed)) {
        lines.add(
            "Its tier is now %s, so you can no longer read it.".formatted(changed.tier().label()));
      }
    }
    relinked.stream()
        .filter(earlier -> earlier.supersededBy() == null && viewer.sees(earlier))
        .forEach(earlier -> lines.add(earlier.siId() + ", which it superseded, is found again."));
    return lines.toString();
  }

  private List<String> supersededBy(String siId) {
    List<String> ids = new ArrayList<>();
    archive.scan(
        ItemSelection.ALL.ofType(SourceType.ISSUE),
        stored -> {
          if (stored.item() instanceof SolvedIssue issue
              && issue.copy() == null
              && siId.equals(issue.supersededBy())) {
            ids.add(issue.siId());
          }
        });
    return ids;
  }

  private static RecollectException notFound(String name) {
    return new RecollectException(SolvedIssues.notFound(name));
  }
}
