package dev.recollect.feature.history;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Commit;
import dev.recollect.base.model.Item;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.git.Repository;
import dev.recollect.component.index.Filter;
import dev.recollect.component.project.ProjectCatalog;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.indexing.document.IssueDocuments;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.Named;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.hit.HitFactory;
import dev.recollect.feature.why.Why;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The operations that read items without ranking them: {@code show}, {@code sessions} and {@code
 * export}.
 */
public final class Lookup {
  private static final Pattern ID_START = Pattern.compile("[a-z][0-9a-f]{1,16}");
  private static final Pattern COMMIT_HASH = Pattern.compile("[0-9a-f]{7,64}");

  /** An entry's id as its file has it, which is how its id in hits goes on after the letter. */
  private static final Pattern NOTE_KEY = Pattern.compile("(?i)(?:[fbn]id:)?[0-9a-f]{8}");

  private static final int MOST_CONTEXT = 50;

  public record Get(
      @Help("An id from recall, or its unique start") @Positional("ID") String id,
      @Help("How many neighbouring turns or chunks to add on each side; default 0")
          @Named({"-C", "--context"})
          @Nullable Integer context)
      implements Operation<Shown> {
    @Override
    public Shown run(OperationContext operation) {
      return Lookup.of(operation).get(operation.caller(), this);
    }
  }

  /**
   * A commit has the {@code conversations} behind it, and a turn the {@code handover} of its own.
   */
  public record Shown(
      List<Hit> before,
      Hit item,
      List<Hit> after,
      List<Why.Linked> conversations,
      @Nullable Handover handover) {}

  public record Conversation(String session) implements Operation<List<Hit>> {
    @Override
    public List<Hit> run(OperationContext context) {
      return Lookup.of(context).conversation(context.caller(), this);
    }
  }

  public record Sessions(ConversationFilters filters, @Default("30") @Help("How many") int limit)
      implements Operation<List<Session>> {
    @Override
    public List<Session> run(OperationContext context) {
      return Lookup.of(context).sessions(context.caller(), this);
    }
  }

  /** {@code id} is the first turn's, to read the conversation from. */
  public record Session(
      String session,
      Agent agent,
      String repo,
      String title,
      int turns,
      Instant start,
      Instant end,
      ItemId id) {}

  public record Export(@Nullable SourceType type, Consumer<Hit> sink) implements Operation<Long> {
    @Override
    public Long run(OperationContext context) {
      return Lookup.of(context).export(context.caller(), this);
    }
  }

  private final Storage storage;
  private final IndexRefresher refresher;

  public Lookup(Storage storage, IndexRefresher refresher) {
    this.storage = storage;
    this.refresher = refresher;
  }

  private static Lookup of(OperationContext context) {
    return new Lookup(context.get(Storage.class), context.get(IndexRefresher.class));
  }

  public Shown get(Caller caller, Get request) {
    int context = requireNonNullElse(request.context(), 0);
    if (context < 0 || context > MOST_CONTEXT) {
      throw new UsageException(
          "context must be from 0 to %d, not %d".formatted(MOST_CONTEXT, context));
    }
    HitFactory hits = new HitFactory(storage, caller);
    if (request.id().strip().regionMatches(true, 0, "n", 0, 1)
        || NOTE_KEY.matcher(request.id().strip()).matches()) {
      hits.notes.catchUp();
    }
    Stored stored =
        lookUp(request.id())
            .or(() -> EntryRef.keyIn(request.id()).flatMap(this::lookUp))
            .or(() -> commitNamed(caller, request.id()))
            .or(() -> conversationStarting(request.id().strip()))
            .filter(found -> hits.notes.sees(found.item()))
            .orElseThrow(() -> unknown(request.id()));
    Item item = stored.item();
    // A turn's position counts turns, but a chunk's counts lines.
    int reach = item instanceof Turn ? context : Integer.MAX_VALUE - item.position();
    List<Stored> group =
        context == 0
            ? List.of(stored)
            : storage
                .archive()
                .group(item.group(), item.position() - reach, item.position() + reach);
    int at = Math.max(0, group.stream().map(Stored::id).toList().indexOf(item.id()));
    return new Shown(
        group.stream().limit(at).skip(Math.max(0, at - context)).map(hits::whole).toList(),
        hits.whole(stored),
        group.stream().skip(at + 1L).limit(context).map(hits::whole).toList(),
        item instanceof Commit commit
            ? hits.links.behind(commit).stream()
                .map(source -> new Why.Linked(hits.brief(source.turn()), source.link().certainty()))
                .toList()
            : List.of(),
        item instanceof Turn turn
            ? Handover.of(storage.archive(), hits.links, turn.agent(), turn.session()).orElse(null)
            : null);
  }

  /** Every turn of a conversation, its subagents' too, in the order in which they opened. */
  public List<Hit> conversation(Caller caller, Conversation request) {
    List<Stored> turns = new ArrayList<>();
    storage.archive().scan(ItemSelection.ALL.inSession(request.session()), turns::add);
    // Some logs give all their turns one time.
    turns.sort(
        Comparator.comparing((Stored turn) -> turn.item().time())
            .thenComparingInt(turn -> turn.item().position()));
    return turns.stream().map(new HitFactory(storage, caller)::whole).toList();
  }

  /**
   * The item that an id, the start of one or a commit's hash names; for a conversation's id, its
   * first turn.
   */
  public Stored find(String text) {
    return lookUp(text).orElseThrow(() -> unknown(text));
  }

  private Optional<Stored> commitNamed(Caller caller, String name) {
    return Optional.ofNullable(refresher.locate(caller).tree())
        .flatMap(tree -> new Repository(tree).commitNamed(name.strip()))
        .flatMap(
            sha -> {
              // It may have been made a moment ago.
              refresher.prepare(caller);
              return storage.archive().get(Commit.idOf(sha));
            });
  }

  /** The first turn of the one conversation whose id starts so. */
  private Optional<Stored> conversationStarting(String start) {
    List<String> sessions = storage.archive().sessionsStartingWith(start);
    return sessions.size() == 1 && !start.isEmpty()
        ? lookUp(sessions.getFirst())
        : Optional.empty();
  }

  private static RecollectException unknown(String id) {
    return new RecollectException(
        "nothing has the id '%s'; take one from a search result".formatted(Texts.cut(id, 60)));
  }

  private Optional<Stored> lookUp(String text) {
    String wanted = text.strip().toLowerCase(Locale.ROOT);
    List<ItemId> ids = new ArrayList<>();
    if (ID_START.matcher(wanted).matches()) {
      SourceType.ofLetter(wanted.charAt(0))
          .ifPresent(
              type -> ids.addAll(storage.archive().idsStartingWith(type, wanted.substring(1), 4)));
    }
    if (NOTE_KEY.matcher(wanted).matches()) {
      ids.addAll(
          storage
              .archive()
              .idsStartingWith(SourceType.NOTE, wanted.substring(wanted.length() - 8), 4));
    }
    if (wanted.contains("-")) {
      Filter named =
          new Filter(Set.of(), List.of(Set.of(IssueDocuments.idTag(wanted))), Set.of(), null, null);
      ids.addAll(storage.index().newest(Set.of(SourceType.ISSUE), named, 2));
    }
    if (COMMIT_HASH.matcher(wanted).matches()) {
      ids.addAll(storage.archive().idsStartingWith(SourceType.COMMIT, wanted, 4));
    }
    if (ids.isEmpty()) {
      storage
          .archive()
          .conversations(ItemSelection.ALL.inSession(text.strip()), 1)
          .forEach(talk -> openingTurn(talk).ifPresent(turn -> ids.add(turn.id())));
    }
    if (ids.size() > 1) {
      throw new RecollectException(
          "'%s' is the start of several ids (%s); give more of it"
              .formatted(
                  wanted, ids.stream().map(ItemId::toString).collect(Collectors.joining(", "))));
    }
    return ids.stream().findFirst().flatMap(storage.archive()::get);
  }

  /** An item as a search would list it; empty if it is no longer stored. */
  public Optional<Hit> brief(Caller caller, ItemId id) {
    return storage.archive().get(id).map(new HitFactory(storage, caller)::brief);
  }

  public List<Session> sessions(Caller caller, Sessions request) {
    List<Archive.Conversation> chosen =
        request.filters().select(storage, refresher, caller, request.limit());
    ProjectCatalog catalog = storage.projects().catalog();
    HitFactory hits = new HitFactory(storage, caller);
    return chosen.stream()
        .flatMap(
            talk ->
                openingTurn(talk).stream()
                    .map(
                        turn ->
                            new Session(
                                talk.session(),
                                talk.agent(),
                                catalog.nameOf(talk.project()),
                                hits.titleOf(turn),
                                talk.turns(),
                                talk.start(),
                                talk.end(),
                                turn.id())))
        .toList();
  }

  /** Returns how many items were written. */
  public long export(Caller caller, Export request) {
    HitFactory hits = HitFactory.forExport(storage, caller);
    hits.notes.catchUp();
    AtomicLong count = new AtomicLong();
    storage
        .archive()
        .scan(
            ItemSelection.ALL.ofType(request.type()),
            stored -> {
              if (caller.feedback().isCancelled()) {
                throw new RecollectException("cancelled");
              }
              request.sink().accept(hits.whole(stored));
              count.incrementAndGet();
            });
    return count.get();
  }

  private Optional<Turn> openingTurn(Archive.Conversation talk) {
    List<Turn> turns = new ArrayList<>();
    storage
        .archive()
        .scan(
            ItemSelection.ALL
                .inSession(talk.session())
                .between(talk.start(), talk.start().plusMillis(1)),
            stored -> turns.add((Turn) stored.item()));
    return turns.stream().min(Comparator.comparing(turn -> turn.prompt() == null));
  }
}
