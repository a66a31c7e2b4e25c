package dev.recollect.registry;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.index.Analysis;
import dev.recollect.index.Filter;
import dev.recollect.ingest.IssueDocuments;
import dev.recollect.ingest.Landing;
import dev.recollect.ingest.Memory;
import dev.recollect.ingest.Passages;
import dev.recollect.model.Choices;
import dev.recollect.model.IssueText;
import dev.recollect.model.ItemId;
import dev.recollect.model.RecollectException;
import dev.recollect.model.SolvedIssue;
import dev.recollect.model.SourceType;
import dev.recollect.model.Tier;
import dev.recollect.model.UnavailableException;
import dev.recollect.model.UsageException;
import dev.recollect.operation.Caller;
import dev.recollect.operation.Gate;
import dev.recollect.privacy.Masker;
import dev.recollect.recall.IssueRanking;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A registry as one viewer sees it. It holds no state, so a server makes one for each request. */
public record Registry(Memory memory, Masker masker, Tier defaultTier, Viewer viewer)
    implements IssueDesk {
  static final int MOST_ENTRIES = 1000;
  private static final int MOST_DUPLICATES = 3;

  /** Paraphrases of one problem are about this close; neighbouring problems are not. */
  private static final double SAME_MEANING = 0.8;

  private static final double SAME_WORDS = 0.6;

  @Override
  public List<IssueRanking.Match> recall(Caller caller, Recall request) {
    Gate.limit("query", request.query(), IssueInput.LONGEST_TEXT);
    if (request.query().isBlank()) {
      throw new UsageException("the query is empty; describe the problem, or use list_recent");
    }
    return search(caller, request.query(), request.tier(), count("limit", request.limit(), 5));
  }

  @Override
  public List<SolvedIssue> recent(Caller caller, Recent request) {
    int wanted = count("n", request.n(), 10);
    new Landing(memory).catchUp();
    return memory.index().newest(Set.of(SourceType.ISSUE), filter(request.tier()), wanted).stream()
        .flatMap(id -> read(id).stream())
        .toList();
  }

  @Override
  public Optional<SolvedIssue> get(Caller caller, Named request) {
    return IssueIds.parse(request.siId()).flatMap(siId -> read(SolvedIssue.idOf("", siId)));
  }

  @Override
  public Optional<Verified> verify(Caller caller, Named request) {
    return get(caller, request).map(this::check);
  }

  @Override
  public Saved remember(Caller caller, Draft draft) {
    requireWriter();
    IssueText text = IssueInput.of(draft, masker);
    Tier tier = requireNonNullElse(draft.tier(), defaultTier);
    String key = "request:" + viewer.name() + ":" + IssueInput.keyOf(caller, draft);
    SolvedIssue issue =
        Entries.write(
            memory.archive(),
            viewer.name(),
            entries -> {
              Optional<String> earlier = entries.ledger().issueFor(key);
              Instant now = Entries.now();
              SolvedIssue fresh =
                  new SolvedIssue(
                      earlier.orElseGet(entries::newId),
                      text,
                      tier,
                      viewer.user(),
                      viewer.team(),
                      now,
                      now,
                      null,
                      null);
              if (earlier.isPresent()) {
                return entries.get(fresh.siId()).orElse(fresh);
              }
              entries.add(fresh, "remember");
              entries.ledger().link(key, fresh.siId());
              return fresh;
            });
    if (!land(issue)) {
      return new Saved(
          issue,
          List.of(),
          "Logged %s: %s\nThe search index is not available; the entry is safe, and is found once it is back."
              .formatted(issue.siId(), issue.text().title()));
    }
    String lonely =
        tier == Tier.PROJECT && viewer.user() != null && viewer.team() == null
            ? "\nYour token names no team, so only you can see it."
            : "";
    return saved(
        caller, issue, "Logged %s: %s%s".formatted(issue.siId(), issue.text().title(), lonely));
  }

  @Override
  public Revised revise(Caller caller, Revision revision) {
    requireWriter();
    SolvedIssue result =
        Entries.write(
            memory.archive(),
            viewer.name(),
            entries -> {
              SolvedIssue old =
                  IssueIds.parse(revision.siId())
                      .flatMap(entries::get)
                      .filter(issue -> viewer.sees(issue) || viewer.administers())
                      .orElseThrow(
                          () -> new RecollectException(IssueDesk.notFound(revision.siId())));
              if (!viewer.mayChange(old)) {
                throw new RecollectException(
                    "only its author or an admin can change %s; ask them, or remember a better entry"
                        .formatted(old.siId()));
              }
              return apply(entries, old, revision);
            });
    boolean _ = land(result);
    return new Revised(
        result.siId(),
        switch (revision.action()) {
          case CORRECT -> "Corrected " + result.siId();
          case SUPERSEDE -> result.siId() + " is superseded by " + result.supersededBy();
          case DELETE -> "Deleted " + result.siId();
        });
  }

  /** A committed write is acknowledged even if it cannot be made searchable now. */
  private boolean land(SolvedIssue issue) {
    try {
      new Landing(memory).land(issue);
      return true;
    } catch (UnavailableException _) {
      return false;
    }
  }

  private Optional<String> absenceFromIndex(SolvedIssue issue) {
    try {
      return memory
              .index()
              .newest(
                  Set.of(SourceType.ISSUE), viewer.filter(IssueDocuments.idTag(issue.siId())), 2)
              .contains(issue.id())
          ? Optional.empty()
          : Optional.of(
              "it is not in the search index; if that lasts, "
                  + (memory.index().isShared()
                      ? "an admin can run `recollect cluster rebuild`"
                      : "stop Recollect and delete the `index` folder, which is then rebuilt"));
    } catch (UnavailableException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  /** A hint is not worth failing a write for. */
  private List<IssueRanking.Match> neighbours(Caller caller, SolvedIssue issue) {
    try {
      return search(
          caller,
          String.join("\n", issue.text().substance().stream().distinct().toList()),
          null,
          MOST_DUPLICATES + 1);
    } catch (UnavailableException _) {
      return List.of();
    }
  }

  Optional<SolvedIssue> read(ItemId id) {
    return memory.archive().get(id).map(stored -> (SolvedIssue) stored.item()).filter(viewer::sees);
  }

  Verified check(SolvedIssue issue) {
    new Landing(memory).catchUp();
    List<String> problems = new ArrayList<>();
    IssueText text = issue.text();
    new TreeMap<>(
            Map.of(
                "title",
                text.title(),
                "symptoms",
                text.symptoms(),
                "root_cause",
                text.rootCause(),
                "fix",
                text.fix()))
        .forEach(
            (field, value) -> {
              if (value.isEmpty()) {
                problems.add(field + " is empty; correct the entry to fill it in");
              }
            });
    absenceFromIndex(issue).ifPresent(problems::add);
    if (memory.model().name().isPresent()
        && !Passages.of(issue).stream().map(Passages::hashOf).allMatch(memory.index()::hasVector)) {
      problems.add("its vector is not made yet, so it is found by words alone for now");
    }
    if (memory.model().isWantedButMissing()) {
      problems.add("the embedding model is not loaded, so it is found by words alone");
    }
    if (issue.supersededBy() != null) {
      problems.add("it is superseded by " + issue.supersededBy() + ", so searches pass it over");
    }
    return new Verified(issue, problems);
  }

  /** Adds the likely duplicates among what this viewer may see. */
  Saved saved(Caller caller, SolvedIssue issue, String message) {
    Set<String> words = wordsOf(issue);
    List<Duplicate> duplicates =
        neighbours(caller, issue).stream()
            .filter(match -> !match.issue().id().equals(issue.id()))
            .filter(
                match ->
                    overlap(words, wordsOf(match.issue())) >= SAME_WORDS
                        || (memory.model().name().isPresent()
                            && match.similarity() >= SAME_MEANING))
            .limit(MOST_DUPLICATES)
            .map(
                match ->
                    new Duplicate(
                        LocalIssues.nameOf(match.issue()),
                        match.issue().text().title(),
                        match.similarity()))
            .toList();
    return new Saved(
        issue,
        duplicates,
        message
            + duplicates.stream()
                .map(like -> "\nLikely a duplicate of %s: %s".formatted(like.siId(), like.title()))
                .collect(Collectors.joining()));
  }

  private SolvedIssue apply(Entries entries, SolvedIssue old, Revision revision) {
    SolvedIssue changed =
        switch (revision.action()) {
          case CORRECT ->
              old.corrected(IssueInput.corrected(old.text(), revision, masker), Entries.now())
                  .shared(
                      requireNonNullElse(revision.tier(), old.tier()),
                      old.author(),
                      old.team() == null && Objects.equals(viewer.user(), old.author())
                          ? viewer.team()
                          : old.team());
          case SUPERSEDE ->
              old.superseded(successor(entries, old, revision.supersededBy()), Entries.now());
          case DELETE -> old;
        };
    if (revision.action() == Change.DELETE) {
      entries.delete(old);
    } else {
      entries.replace(old, changed, Choices.label(revision.action()));
    }
    return changed;
  }

  /** Whoever loses the old entry must be able to read the new one. */
  private String successor(Entries entries, SolvedIssue old, @Nullable String named) {
    if (named == null) {
      throw new UsageException("say which entry replaces it, with superseded_by");
    }
    SolvedIssue next =
        IssueIds.parse(named)
            .flatMap(entries::get)
            .filter(viewer::sees)
            .orElseThrow(() -> new RecollectException(IssueDesk.notFound(named)));
    if (next.siId().equals(old.siId()) || next.supersededBy() != null) {
      throw new UsageException("name another entry, and one that is not superseded itself");
    }
    boolean asWide =
        next.tier() == Tier.PUBLIC
            || (old.tier() != Tier.PUBLIC
                && next.audiences()
                    .contains(
                        old.tier() == Tier.PROJECT && old.team() != null
                            ? SolvedIssue.teamAudience(old.team())
                            : SolvedIssue.SOLE_USER));
    if (!asWide) {
      throw new UsageException(
          "not everyone who reads %s may read %s; widen its tier first"
              .formatted(old.siId(), next.siId()));
    }
    return next.siId();
  }

  /** The second test of the rule covers an entry that changed after the index was asked. */
  private List<IssueRanking.Match> search(
      Caller caller, String query, @Nullable Tier tier, int wanted) {
    new Landing(memory).catchUp();
    return IssueRanking.best(memory, caller.settings(), query, filter(tier), wanted).stream()
        .filter(match -> viewer.sees(match.issue()))
        .toList();
  }

  private Filter filter(@Nullable Tier tier) {
    return viewer.filter(tier == null ? null : IssueDocuments.tierTag(tier));
  }

  private void requireWriter() {
    if (viewer.role() == Viewer.Role.ANONYMOUS) {
      throw new RecollectException("writing needs a token; ask the server's admin for one");
    }
  }

  private static int count(String name, @Nullable Integer given, int fallback) {
    int count = requireNonNullElse(given, fallback);
    if (count < 1 || count > MOST_ENTRIES) {
      throw new UsageException(
          "%s must be from 1 to %d, not %d".formatted(name, MOST_ENTRIES, count));
    }
    return count;
  }

  private static Set<String> wordsOf(SolvedIssue issue) {
    return new HashSet<>(Analysis.terms(String.join("\n", issue.text().substance())));
  }

  private static double overlap(Set<String> one, Set<String> other) {
    long shared = one.stream().filter(other::contains).count();
    return (double) shared / Math.max(1, one.size() + other.size() - shared);
  }
}
