package dev.recollect.ingest;

import dev.recollect.config.Settings;
import dev.recollect.embed.ModelStore;
import dev.recollect.git.Worktree;
import dev.recollect.model.Project;
import dev.recollect.model.RecollectException;
import dev.recollect.operation.Caller;
import dev.recollect.operation.Notices;
import dev.recollect.operation.Stage;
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
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the memory fresh by itself: every request starts a catch-up, and so does every change that
 * is seen.
 */
public final class Freshness implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(Freshness.class.getName());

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

  private record Look(Instant started, CompletableFuture<Pass> result) {}

  private final Memory memory;
  private final Indexing indexing;
  private final Watcher watcher;
  private final Map<Optional<Worktree>, Look> looks = new HashMap<>();
  private final Set<Optional<Worktree>> caughtUp = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Settings latest;

  public Freshness(Memory memory) {
    this.memory = memory;
    this.indexing = new Indexing(memory);
    this.watcher = new Watcher(memory, this::changeSeen);
  }

  /** Catches up as far as the caller's patience allows, and gets the model ready. */
  public Here prepareSearch(Caller caller) {
    boolean first = memory.home().isNew();
    Here here = prepare(caller, Need.TEXT_AND_MODEL);
    boolean person = caller.patience() == Caller.Patience.PERSON;
    memory
        .model()
        .await(caller.feedback(), FIRST_CALL, first && person ? Jobs.FOREVER : Duration.ZERO);
    memory.model().reportFailure(caller.feedback(), false);
    if (first && person) {
      memory.vectors().await(caller.feedback(), BRIEFLY);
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
    if (memory.writable()) {
      begin(caller, true);
      CompletableFuture<Pass> _ = look(caller, locate(caller), Duration.ZERO).result();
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
    if (memory.writable()) {
      Jobs.await(
          look(caller, here, recentEnough).result(), new Notices(), patience, memory.jobs()::stage);
    }
    return here;
  }

  /** Like {@link #prepare}, except that a report on a new home does not start to fill it. */
  public void prepareReport(Caller caller) {
    if (!memory.home().isNew()) {
      prepare(caller, memory.home().embeds() ? Need.TEXT_AND_MODEL : Need.TEXT);
      memory.model().await(caller.feedback(), FIRST_CALL, Duration.ZERO);
    }
  }

  public Here locate(Caller caller) {
    return locate(memory, caller);
  }

  public static Here locate(Memory memory, Caller caller) {
    Optional<Worktree> tree = Worktree.containing(caller.environment().directory());
    if (tree.isEmpty()
        || new Exclusions(memory.home().excluded(caller.settings())).covers(tree.get())) {
      return new Here(null, null);
    }
    try {
      return new Here(tree.get(), memory.projects().of(tree.get()));
    } catch (RecollectException unreadable) {
      caller.feedback().notice(unreadable.getMessage() + " (searching everything else)");
      return new Here(null, null);
    }
  }

  /** Sources are watched only while someone is there to ask. */
  public void clientsConnected(int count) {
    watcher.setActive(count > 0 && memory.writable());
  }

  @Override
  public void close() {
    watcher.close();
  }

  private Here prepare(Caller caller, Need need) {
    boolean wasNew = memory.home().isNew();
    begin(caller, need == Need.TEXT_AND_MODEL);
    Here here = locate(caller);
    if (!memory.writable()) {
      Lag.of(memory, here.tree()).ifPresent(caller.feedback()::notice);
      return here;
    }
    boolean bare =
        wasNew
            || memory.feed().isRebuilding()
            || (here.tree() != null && !memory.checkouts().contains(here.tree()));
    boolean person = caller.patience() == Caller.Patience.PERSON;
    boolean settled = hasCaughtUp(here);
    Look look =
        person && !bare && need == Need.HISTORY
            ? lookAtHistory(caller, here)
            : look(caller, here, person ? Duration.ZERO : BETWEEN_AGENT_LOOKS);
    Duration patience =
        person
            ? (bare ? Jobs.FOREVER : BRIEFLY)
            : (bare ? FIRST_CALL : settled ? Duration.ZERO : BRIEFLY);
    if (!Jobs.await(look.result(), caller.feedback(), patience, memory.jobs()::stage)) {
      Stage stage = memory.jobs().stage();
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
    if (memory.writable()) {
      memory.home().adoptIfNew(caller.settings());
    }
    memory.home().differences(caller.settings()).forEach(caller.feedback()::notice);
    if (needsModel
        && (memory.home().embeds()
            || new ModelStore(caller.environment()).cached(memory.home().model()).isPresent())) {
      memory.model().use(memory.home().model(), caller, false, memory.vectors()::wake);
    }
  }

  private boolean hasCaughtUp(Here here) {
    return caughtUp.contains(Optional.ofNullable(here.tree()));
  }

  /** No other request may join this one, since it leaves out the code. */
  private Look lookAtHistory(Caller caller, Here here) {
    List<Worktree> trees = Optional.ofNullable(here.tree()).stream().toList();
    Indexing.Plan plan = new Indexing.Plan(true, List.of(), trees, Set.of());
    return new Look(Instant.now(), memory.jobs().submit(() -> catchUp(caller.settings(), plan)));
  }

  /** Joins the look that is under way or recent enough, else starts one. */
  private synchronized Look look(Caller caller, Here here, Duration recentEnough) {
    Optional<Worktree> tree = Optional.ofNullable(here.tree());
    Look last = looks.get(tree);
    if (last != null && last.started().plus(recentEnough).isAfter(Instant.now())) {
      return last;
    }
    if (last != null && !last.result().isDone() && !recentEnough.isZero()) {
      return last;
    }
    List<Worktree> trees = tree.stream().toList();
    Look next =
        new Look(
            Instant.now(),
            memory
                .jobs()
                .submit(
                    () -> {
                      Pass pass =
                          catchUp(
                              caller.settings(), new Indexing.Plan(true, trees, trees, Set.of()));
                      caughtUp.add(tree);
                      return pass;
                    }));
    looks.put(tree, next);
    return next;
  }

  /** Runs on the watcher's thread, which so waits for one catch-up before it asks for the next. */
  private void changeSeen(boolean logs, List<Worktree> trees) {
    Settings settings = latest;
    if (settings != null) {
      memory
          .jobs()
          .submit(
              () ->
                  catchUp(
                      Settings.of(settings.environment()),
                      new Indexing.Plan(logs, trees, trees, Set.of())))
          .exceptionally(_ -> null)
          .join();
    }
  }

  private Pass catchUp(Settings settings, Indexing.Plan plan) {
    try {
      return indexing.run(settings, plan);
    } catch (RuntimeException e) {
      LOG.log(Level.WARNING, "A catch-up failed", e);
      throw e;
    }
  }
}
