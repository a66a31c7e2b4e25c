package dev.recollect.feature.history;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.ConversationQueries;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.archive.ProjectScope;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.operation.Paged;
import dev.recollect.feature.operation.TimeFilters;
import dev.recollect.feature.search.RepoScope;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.hit.HitFactory;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The operations for reading without a query: conversations, files and activity, a page at a time.
 */
public final class HistoryBrowser {
  public static final int TURNS_PER_PAGE = 20;
  private static final int CONVERSATIONS_PER_PAGE = 25;
  private static final int MOST_SUBAGENTS = 50;
  private static final int MOST_DAYS = 3_660;

  /** The filters are as in a search; a title must hold each word of {@code title}. */
  public record Listing(
      @Nullable String repo,
      @Nullable Agent agent,
      String title,
      @Nullable String since,
      @Nullable String until,
      int page)
      implements Operation<Listed> {
    @Override
    public Listed run(OperationContext context) {
      return HistoryBrowser.of(context).list(context.caller(), this);
    }
  }

  public record Listed(Paged<Lookup.Session> page, int total) {}

  /** The conversation of a turn; with no page, the one that holds the turn. */
  public record Opening(String turn, @Nullable Integer page) implements Operation<Transcript> {
    @Override
    public Transcript run(OperationContext context) {
      return HistoryBrowser.of(context).open(context.caller(), this);
    }
  }

  /** A conversation's own turns, or a subagent's; {@code first} is the turn to open it by. */
  public record TurnGroup(
      ItemId first, boolean isSubagent, String title, int turns, boolean isShown) {}

  /** {@code turns} are whole hits of the strand that is shown, which has {@code pages} pages. */
  public record Transcript(
      Lookup.Session conversation, List<TurnGroup> turnGroups, Paged<Hit> turns, int pages) {}

  /** This many days, up to today. */
  public record Days(int count) implements Operation<List<Day>> {
    @Override
    public List<Day> run(OperationContext context) {
      return HistoryBrowser.of(context).count(context.caller(), this);
    }
  }

  public record Day(LocalDate date, Map<Agent, Integer> turns) {}

  public record Repos() implements Operation<RepoNames> {
    @Override
    public RepoNames run(OperationContext context) {
      return HistoryBrowser.of(context).repoNames(context.caller());
    }
  }

  /** The hand-over of a conversation; empty if none of it is stored. */
  public record Takeover(String session) implements Operation<Optional<Handover>> {
    @Override
    public Optional<Handover> run(OperationContext context) {
      Storage storage = context.get(Storage.class);
      return storage.archive().conversations(ItemSelection.ALL.inSession(session), 1).stream()
          .findFirst()
          .flatMap(
              talk ->
                  Handover.of(
                      storage.archive(),
                      new HitFactory(storage, context.caller()).links,
                      talk.agent(),
                      session));
    }
  }

  /** {@code here} is the caller's own repository, if they are in one. */
  public record RepoNames(List<String> all, @Nullable String here) {}

  private final Storage storage;
  private final IndexRefresher refresher;

  private HistoryBrowser(Storage storage, IndexRefresher refresher) {
    this.storage = storage;
    this.refresher = refresher;
  }

  private static HistoryBrowser of(OperationContext context) {
    return new HistoryBrowser(context.get(Storage.class), context.get(IndexRefresher.class));
  }

  private Listed list(Caller caller, Listing request) {
    ProjectScope project =
        RepoScope.resolve(request.repo(), refresher.prepare(caller), storage.projects().catalog())
            .map(one -> ProjectConversations.scopeOf(storage, one))
            .orElse(null);
    HitFactory hits = new HitFactory(storage, caller);
    Clock clock = Clock.system(caller.environment().zone());
    ConversationQueries.Scope scope =
        new ConversationQueries.Scope(
            project,
            request.agent(),
            TimeFilters.startOf("since", request.since(), clock),
            TimeFilters.endOf("until", request.until(), clock));
    Paged.Source<Lookup.Session> source =
        (skip, limit) ->
            storage.archive().timeline(timeline -> timeline.lastTurns(scope, skip, limit)).stream()
                .flatMap(id -> storage.archive().get(id).stream())
                .flatMap(
                    last ->
                        summary((Turn) last.item(), strandsOf((Turn) last.item()), hits).stream())
                .toList();
    if (request.title().isBlank()) {
      return new Listed(
          Paged.read(request.page(), CONVERSATIONS_PER_PAGE, source),
          storage.archive().timeline(timeline -> timeline.conversations(scope)));
    }
    List<String> words =
        List.of(Texts.oneLine(request.title()).toLowerCase(Locale.ROOT).split(" ", -1));
    List<Lookup.Session> titled =
        source.read(0, Integer.MAX_VALUE).stream()
            .filter(
                talk -> words.stream().allMatch(talk.title().toLowerCase(Locale.ROOT)::contains))
            .toList();
    return new Listed(Paged.of(titled, request.page(), CONVERSATIONS_PER_PAGE), titled.size());
  }

  private Transcript open(Caller caller, Opening request) {
    Stored found = new Lookup(storage, refresher).find(request.turn());
    if (!(found.item() instanceof Turn turn)) {
      throw new UsageException("%s is not a turn of a conversation".formatted(found.id()));
    }
    HitFactory hits = new HitFactory(storage, caller);
    List<ConversationQueries.TurnGroup> turnGroups = strandsOf(turn);
    int length =
        turnGroups.stream()
            .filter(turnGroup -> turnGroup.group() == turn.group())
            .mapToInt(ConversationQueries.TurnGroup::turns)
            .sum();
    int pages = Math.ceilDiv(length, TURNS_PER_PAGE);
    int number =
        request.page() != null
            ? request.page()
            : 1 + storage.archive().timeline(timeline -> timeline.rank(turn)) / TURNS_PER_PAGE;
    return new Transcript(
        summary(turn, turnGroups, hits)
            .orElseThrow(() -> new RecollectException("this conversation has just been forgotten")),
        turnGroups.stream()
            .limit(1 + MOST_SUBAGENTS)
            .flatMap(
                turnGroup ->
                    firstOf(turnGroup).stream()
                        .map(first -> describe((Turn) first.item(), turnGroup, turn)))
            .toList(),
        Paged.<Stored>read(
                Math.min(number, pages),
                TURNS_PER_PAGE,
                (skip, limit) ->
                    storage
                        .archive()
                        .timeline(timeline -> timeline.page(turn.group(), skip, limit)))
            .flatMap(stored -> Stream.of(hits.whole(stored))),
        pages);
  }

  private List<Day> count(Caller caller, Days request) {
    if (request.count() < 1 || request.count() > MOST_DAYS) {
      throw new UsageException(
          "days must be from 1 to %d, not %d".formatted(MOST_DAYS, request.count()));
    }
    ZoneId zone = caller.environment().zone();
    LocalDate first = LocalDate.now(zone).minusDays(request.count() - 1L);
    Map<LocalDate, Map<Agent, Integer>> turns = new HashMap<>();
    for (ConversationQueries.TurnCount turnCount :
        storage
            .archive()
            .timeline(timeline -> timeline.turnCounts(first.atStartOfDay(zone).toInstant()))) {
      turns
          .computeIfAbsent(
              LocalDate.ofInstant(turnCount.start(), zone), _ -> new EnumMap<>(Agent.class))
          .merge(turnCount.agent(), turnCount.turns(), Integer::sum);
    }
    return first
        .datesUntil(first.plusDays(request.count()))
        .map(date -> new Day(date, turns.getOrDefault(date, Map.of())))
        .toList();
  }

  private RepoNames repoNames(Caller caller) {
    Project here = refresher.locate(caller).project();
    return new RepoNames(
        storage.projects().catalog().all().stream()
            .map(Project::name)
            .sorted(String.CASE_INSENSITIVE_ORDER)
            .toList(),
        here == null ? null : here.name());
  }

  private List<ConversationQueries.TurnGroup> strandsOf(Turn turn) {
    return storage
        .archive()
        .timeline(timeline -> timeline.turnGroups(turn.agent(), turn.session()));
  }

  private Optional<Lookup.Session> summary(
      Turn turn, List<ConversationQueries.TurnGroup> turnGroups, HitFactory hits) {
    return turnGroups.stream()
        .findFirst()
        .flatMap(this::firstOf)
        .map(
            first ->
                new Lookup.Session(
                    turn.session(),
                    turn.agent(),
                    storage.projects().catalog().nameOf(first.project()),
                    hits.titleOf((Turn) first.item()),
                    turnGroups.stream().mapToInt(ConversationQueries.TurnGroup::turns).sum(),
                    first.item().time(),
                    storage
                        .archive()
                        .timeline(timeline -> timeline.end(turn.agent(), turn.session()))
                        .orElse(turn.time()),
                    first.id()));
  }

  private Optional<Stored> firstOf(ConversationQueries.TurnGroup turnGroup) {
    return storage.archive().timeline(timeline -> timeline.page(turnGroup.group(), 0, 1)).stream()
        .findFirst();
  }

  private static TurnGroup describe(
      Turn first, ConversationQueries.TurnGroup turnGroup, Turn shown) {
    return new TurnGroup(
        first.id(),
        first.subagent() != null,
        Texts.cut(Texts.firstLine(first.question() + "\n" + first.answer()), 100),
        turnGroup.turns(),
        turnGroup.group() == shown.group());
  }
}
