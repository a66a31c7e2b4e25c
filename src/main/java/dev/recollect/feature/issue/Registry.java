package dev.recollect.feature.issue;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UnavailableException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.IssueText;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Hashes;
import dev.recollect.component.index.Filter;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.component.privacy.Masker;
import dev.recollect.feature.indexing.ImmediateIndexer;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.indexing.document.IssueDocuments;
import dev.recollect.feature.indexing.document.Passages;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.RequestLimits;
import dev.recollect.feature.ranking.IssueRanking;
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
public record Registry(Storage storage, Masker masker, Tier defaultTier, Viewer viewer)
    implements SolvedIssues {
  static final int MOST_ENTRIES = 1000;
  private static final int MOST_DUPLICATES = 3;

  /** Paraphrases of one problem are about this close; neighbouring problems are not. */
  private static final double SAME_MEANING = 0.8;

  private static final double SAME_WORDS = 0.6;

  @Override
  public List<IssueRanking.Match> recall(Caller caller, Recall request) {
    RequestLimits.limit("query", request.query(), IssueInput.LONGEST_TEXT);
    if (request.query().isBlank()) {
      throw new UsageException("the query is empty; describe the problem, or use list_recent");
    }
    return search(caller, request.query(), request.tier(), count("limit", request.limit(), 5));
  }

  @Override
  public List<SolvedIssue> recent(Caller caller, Recent request) {
    int wanted = count("n", request.n(), 10);
    new ImmediateIndexer(storage).catchUp();
    return storage.index().newest(Set.of(SourceType.ISSUE), filter(request.tier()), wanted).stream()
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
    String contentKey = "written:" + viewer.name() + ":" + Hashes.sha256Hex(text + tier.label());
    record Entered(SolvedIssue issue, boolean isRepeat) {}
    Entered entered =
        RegistryWriter.write(
            storage.archive(),
            viewer.name(),
            entries -> {
              Optional<String> earlier = entries.tables().issueFor(key);
              Optional<SolvedIssue> same =
                  entries
                      .tables()
                      .issueFor(contentKey)
                      .flatMap(entries::get)
                      .filter(
                          old ->
                              old.text().equals(text)
                                  && old.tier() == tier
                                  && old.supersededBy() == null
                                  && Objects.equals(old.team(), viewer.team()));
              if (earlier.isEmpty() && same.isPresent()) {
                return new Entered(same.get(), true);
              }
              Instant now = RegistryWriter.now();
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
                return new Entered(entries.get(fresh.siId()).orElse(fresh), false);
              }
              entries.add(fresh, "remember");
              entries.tables().link(key, fresh.siId());
              entries.tables().link(contentKey, fresh.siId());
              return new Entered(fresh, false);
            });
    SolvedIssue issue = entered.issue();
    String logged =
        "%s %s: %s"
            .formatted(
                entered.isRepeat() ? "Already logged as" : "Logged",
                issue.siId(),
                issue.text().title());
    if (!land(issue)) {
      return new Saved(
          issue,
          List.of(),
          logged
              + "\nThe search index is not available; the entry is safe, and is found once it is back.");
    }
    String lonely =
        tier == Tier.PROJECT && viewer.user() != null && viewer.team() == null
            ? "\nYour token names no team, so only you can see it."
            : "";
    return saved(caller, issue, logged + lonely);
  }

  @Override
  public Revised revise(Caller caller, Revision revision) {
    requireWriter();
    IssueReviser.Outcome outcome =
        new IssueReviser(storage.archive(), masker, viewer).apply(revision);
    outcome.touched().forEach(this::land);
    return outcome.revised();
  }

  @Override
  public boolean mayChange(SolvedIssue issue) {
    return viewer.mayChange(issue);
  }

  /** A committed write is acknowledged even if it cannot be made searchable now. */
  private boolean land(SolvedIssue issue) {
    try {
      new ImmediateIndexer(storage).land(issue);
      return true;
    } catch (UnavailableException _) {
      return false;
    }
  }

  private Optional<String> absenceFromIndex(SolvedIssue issue) {
    try {
      return storage
              .index()
              .newest(
                  Set.of(SourceType.ISSUE), viewer.filter(IssueDocuments.idTag(issue.siId())), 2)
              .contains(issue.id())
          ? Optional.empty()
          : Optional.of(
              "it is not in the search index; if that lasts, "
                  + (storage.index().isShared()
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
    return storage
        .archive()
        .get(id)
        .map(stored -> (SolvedIssue) stored.item())
        .filter(viewer::sees);
  }

  Verified check(SolvedIssue issue) {
    new ImmediateIndexer(storage).catchUp();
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
    if (storage.model().name().isPresent()
        && !Passages.of(issue).stream()
            .map(Passages::hashOf)
            .allMatch(storage.index()::findsByMeaning)) {
      problems.add("its vector is not made yet, so it is found by words alone for now");
    }
    if (storage.model().isWantedButMissing()) {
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
                        || (storage.model().name().isPresent()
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

  /** The second test of the rule covers an entry that changed after the index was asked. */
  private List<IssueRanking.Match> search(
      Caller caller, String query, @Nullable Tier tier, int wanted) {
    new ImmediateIndexer(storage).catchUp();
    return IssueRanking.best(storage, caller.settings(), query, filter(tier), wanted).stream()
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
    return new HashSet<>(TextAnalyzer.terms(String.join("\n", issue.text().substance())));
  }

  private static double overlap(Set<String> one, Set<String> other) {
    long shared = one.stream().filter(other::contains).count();
    return (double) shared / Math.max(1, one.size() + other.size() - shared);
  }
}
