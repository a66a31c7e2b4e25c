package dev.recollect.feature.indexing;

import dev.recollect.base.config.Settings;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Project;
import dev.recollect.component.embed.ModelStore;
import dev.recollect.component.git.Worktree;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Notices;
import dev.recollect.feature.operation.WorkProgress;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the memory fresh by itself: every request starts a catch-up, and so does every change that
 * is seen.
 */
public final class IndexRefresher implements AutoCloseable {

  /** Enough for a day's new turns; after it, the reply says how far behind it is. */
  private static final Duration BRIEFLY = Duration.ofSeconds(2);

  /** An agent's first call may wait this long, well within any client's timeout. */
  private static final Duration FIRST_CALL = Duration.ofSeconds(10);

  /** The watcher sees logs and commits, so an agent's calls only need to look for edited files. */
  private static final Duration BETWEEN_AGENT_LOOKS = Duration.ofSeconds(5);

  /** Where a request comes from; both are null outside a repository. */
  public record Here(@Nullable Worktree tree, @Nullable Project project) {}

  private enum Need {
    HISTORY,
    TEXT,
    TEXT_AND_MODEL
  }

  private record Scan(Instant started, CompletableFuture<IndexRun> result) {}

  private final Storage storage;
  private final Indexer indexer;
  private final SourceWatcher watcher;
  private final Map<Optional<Worktree>, Scan> looks = new HashMap<>();
  private final Set<Optional<Worktree>> caughtUp = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Settings latest;
  private volatile Instant lastAsked = Instant.EPOCH;

  public IndexRefresher(Storage storage) {
    this.storage = storage;
    this.indexer = new Indexer(storage);
    this.watcher = new SourceWatcher(storage, this::changeSeen);
  }

  /** Catches up as far as the caller's patience allows, and gets the model ready. */
  public Here prepareSearch(Caller caller) {
    boolean first = storage.home().isNew();
    Here here = prepare(caller, Need.TEXT_AND_MODEL);
    boolean person = caller.patience() == Caller.Patience.PERSON;
    storage
        .model()
        .await(
            caller.feedback(), FIRST_CALL, first && person ? IndexJobQueue.FOREVER : Duration.ZERO);
    storage.model().reportFailure(caller.feedback(), false);
    if (first && person) {
      storage.vectors().await(caller.feedback(), BRIEFLY);
    }
    return here;
  }

  /** Catches up as far as the caller's patience allows. */
  public Here prepare(Caller caller) {
    return prepare(caller, Need.TEXT);
  }

  /** Like {@link #prepare}, but once the repository is known, its files are not looked at. */
  public Here prepareHistory(Caller caller) {
    return prepare(caller, Need.HISTORY);
  }

  /** Starts a catch-up and the model, and waits for neither. */
  public void warmUp(Caller caller) {
    if (storage.writable()) {
      begin(caller, true);
      CompletableFuture<IndexRun> _ = look(caller, locate(caller), Duration.ZERO).result();
    }
  }

  /** For a hook that cannot wait: starts a catch-up unless one is recent. */
  public Here glance(Caller caller) {
    return catchUp(caller, BETWEEN_AGENT_LOOKS, Duration.ZERO);
  }

  /** Starts a catch-up, and waits for it no longer than this. */
  public Here catchUp(Caller caller, Duration patience) {
    return catchUp(caller, Duration.ZERO, patience);
  }

  private Here catchUp(Caller caller, Duration recentEnough, Duration patience) {
    begin(caller, true);
    Here here = locate(caller);
    if (storage.writable()) {
      IndexJobQueue.await(
          look(caller, here, recentEnough).result(),
          new Notices(),
          patience,
          storage.jobs()::stage);
    }
    return here;
  }

  /** Like {@link #prepare}, except that a report on a new home does not start to fill it. */
  public void prepareReport(Caller caller) {
    if (!storage.home().isNew()) {
      prepare(caller, storage.home().embeds() ? Need.TEXT_AND_MODEL : Need.TEXT);
      storage.model().await(caller.feedback(), FIRST_CALL, Duration.ZERO);
    }
  }

  public Here locate(Caller caller) {
    return locate(storage, caller);
  }

  public static Here locate(Storage storage, Caller caller) {
    Optional<Worktree> tree = Worktree.containing(caller.environment().directory());
    if (tree.isEmpty()
        || new Exclusions(storage.home().excluded(caller.settings())).covers(tree.get())) {
      return new Here(null, null);
    }
    try {
      return new Here(tree.get(), storage.projects().of(tree.get()));
    } catch (RecollectException unreadable) {
      caller.feedback().notice(unreadable.getMessage() + " (searching everything else)");
      return new Here(null, null);
    }
  }

  /** The settings of the latest request. */
  public Optional<Settings> latestSettings() {
    return Optional.ofNullable(latest);
  }

  public boolean wasAskedWithin(Duration time) {
    return lastAsked.plus(time).isAfter(Instant.now());
  }

  /** Sources are watched only while someone is there to ask. */
  public void clientsConnected(int count) {
    watcher.setActive(count > 0 && storage.writable());
  }

  @Override
  public void close() {
    watcher.close();
  }

  private Here prepare(Caller caller, Need need) {
    boolean wasNew = storage.home().isNew();
    begin(caller, need == Need.TEXT_AND_MODEL);
    Here here = locate(caller);
    if (!storage.writable()) {
      StaleIndexNotice.of(storage, here.tree()).ifPresent(caller.feedback()::notice);
      return here;
    }
    boolean bare =
        wasNew
            || storage.feed().isRebuilding()
            || (here.tree() != null && !storage.checkouts().contains(here.tree()));
    boolean person = caller.patience() == Caller.Patience.PERSON;
    boolean settled = hasCaughtUp(here);
    Scan look =
        person && !bare && need == Need.HISTORY
            ? lookAtHistory(caller, here)
            : look(caller, here, person ? Duration.ZERO : BETWEEN_AGENT_LOOKS);
    Duration patience =
        person
            ? (bare ? IndexJobQueue.FOREVER : BRIEFLY)
            : (bare ? FIRST_CALL : settled ? Duration.ZERO : BRIEFLY);
    if (!IndexJobQueue.await(look.result(), caller.feedback(), patience, storage.jobs()::stage)) {
      WorkProgress stage = storage.jobs().stage();
      if (person || !settled || look.started().plus(BRIEFLY).isBefore(Instant.now())) {
        caller
            .feedback()
            .notice(
                "the index is catching up (%s, %d%%), so recent work may be missing"
                    .formatted(stage.name().toLowerCase(Locale.ROOT), stage.percent()));
      }
    } else if (look.result().isCompletedExceptionally()) {
      caller
          .feedback()
          .notice(
              "the index could not be brought up to date: "
                  + look.result().exceptionNow().getMessage());
    }
    return here;
  }

  private void begin(Caller caller, boolean needsModel) {
    latest = caller.settings();
    lastAsked = Instant.now();
    if (storage.writable()) {
      storage.home().adoptIfNew(caller.settings());
    }
    storage.home().differences(caller.settings()).forEach(caller.feedback()::notice);
    if (needsModel
        && (storage.home().embeds()
            || new ModelStore(caller.environment()).cached(storage.home().model()).isPresent())) {
      storage.model().use(storage.home().model(), caller, false, storage.vectors()::wake);
    }
  }

  private boolean hasCaughtUp(Here here) {
    return caughtUp.contains(Optional.ofNullable(here.tree()));
  }

  /** No other request may join this one, since it leaves out the code. */
  private Scan lookAtHistory(Caller caller, Here here) {
    List<Worktree> trees = Optional.ofNullable(here.tree()).stream().toList();
    Indexer.Plan plan = new Indexer.Plan(true, List.of(), trees, Set.of());
    return new Scan(
        Instant.now(), storage.jobs().submit(() -> indexer.run(caller.settings(), plan)));
  }

  /** Joins the look that is under way or recent enough, else starts one. */
  private synchronized Scan look(Caller caller, Here here, Duration recentEnough) {
    Optional<Worktree> tree = Optional.ofNullable(here.tree());
    Scan last = looks.get(tree);
    if (last != null && last.started().plus(recentEnough).isAfter(Instant.now())) {
      return last;
    }
    if (last != null && !last.result().isDone() && !recentEnough.isZero()) {
      return last;
    }
    List<Worktree> trees = tree.stream().toList();
    Scan next =
        new Scan(
            Instant.now(),
            storage
                .jobs()
                .submit(
                    () -> {
                      IndexRun indexRun =
                          indexer.run(
                              caller.settings(), new Indexer.Plan(true, trees, trees, Set.of()));
                      caughtUp.add(tree);
                      return indexRun;
                    }));
    looks.put(tree, next);
    return next;
  }

  /** Runs on the watcher's thread, which so waits for one catch-up before it asks for the next. */
  private void changeSeen(boolean logs, List<Worktree> trees) {
    Settings settings = latest;
    if (settings != null) {
      storage
          .jobs()
          .submit(
              () ->
                  indexer.run(
                      Settings.of(settings.environment()),
                      new Indexer.Plan(logs, trees, trees, Set.of())))
          .exceptionally(_ -> null)
          .join();
    }
  }
}
