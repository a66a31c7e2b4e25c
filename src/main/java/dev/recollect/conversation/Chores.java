package dev.recollect.conversation;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.archive.Selection;
import dev.recollect.config.Options;
import dev.recollect.git.Git;
import dev.recollect.ingest.Freshness;
import dev.recollect.ingest.Memory;
import dev.recollect.knowledge.Desk;
import dev.recollect.knowledge.Knowledge;
import dev.recollect.knowledge.language.Capture;
import dev.recollect.knowledge.store.Mount;
import dev.recollect.knowledge.store.Policy;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.knowledge.sync.Sync;
import dev.recollect.knowledge.task.Checkpoints;
import dev.recollect.model.Commit;
import dev.recollect.model.ItemId;
import dev.recollect.model.RecollectException;
import dev.recollect.model.SourceType;
import dev.recollect.model.Turn;
import dev.recollect.operation.Caller;
import dev.recollect.operation.Notices;
import dev.recollect.recall.Reminders;
import dev.recollect.setup.HookErrors;
import dev.recollect.setup.Moment;
import dev.recollect.setup.SkillMirror;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The work that follows a conversation's start and each of its turns. It is done in the background,
 * so that the agent never waits for it, and one step's failure does not stop the next.
 */
final class Chores implements AutoCloseable {
  /** An agent may run its hook before it has logged its final answer. */
  private static final Duration LOG_LAG = Duration.ofMillis(700);

  private static final Duration INDEXING_PATIENCE = Duration.ofSeconds(15);
  private static final int MOST_CONVERSATIONS = 100;

  private final Memory memory;
  private final Freshness freshness;
  private final Knowledge knowledge;
  private final ScheduledExecutorService worker =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("chores").daemon().factory());
  private final Set<Dialogue> waiting = ConcurrentHashMap.newKeySet();
  private final SequencedMap<Dialogue, Activity> activities = new LinkedHashMap<>();
  private final Object learning = new Object();
  private final AtomicInteger unfinished = new AtomicInteger();

  Chores(Memory memory, Freshness freshness, Knowledge knowledge) {
    this.memory = memory;
    this.freshness = freshness;
    this.knowledge = knowledge;
  }

  synchronized Activity activityOf(Dialogue dialogue) {
    Activity activity = requireNonNullElse(activities.get(dialogue), new Activity());
    activities.putLast(dialogue, activity);
    if (activities.size() > MOST_CONVERSATIONS) {
      activities.pollFirstEntry();
    }
    return activity;
  }

  /**
   * The rehearsal loads the code of a prompt, which a new daemon could not do within that hook's
   * deadline.
   */
  void afterStart(Caller caller) {
    later(
        caller,
        Moment.SESSION_START,
        Duration.ZERO,
        List.of(
            desk -> new Reminders(memory).rehearse(desk.view().caller(), desk.view().place()),
            desk -> {
              if (syncs(desk) && gitPrints(desk, "remote")) {
                sync(desk);
              }
            },
            desk -> desk.upkeep().runIfDue(),
            desk -> SkillMirror.refresh(desk.view()),
            _ -> new InjectionLog(caller.environment()).dropOld()));
  }

  /** {@code answer} is empty if the agent's hook does not carry it. */
  void afterTurn(Caller caller, Dialogue dialogue, String answer) {
    if (waiting.add(dialogue)) {
      later(
          caller,
          Moment.STOP,
          LOG_LAG,
          List.of(
              _ -> waiting.remove(dialogue),
              _ -> freshness.catchUp(caller, INDEXING_PATIENCE),
              desk -> {
                synchronized (learning) {
                  learn(desk, dialogue, answer);
                }
              },
              Chores::commit));
    }
  }

  /** Keeps a turn that is being forgotten from being drawn on meanwhile. */
  <T> T withoutLearning(Supplier<T> work) {
    synchronized (learning) {
      return work.get();
    }
  }

  synchronized void dropActivities(Set<String> sessions, Predicate<String> unwanted) {
    activities.keySet().removeIf(dialogue -> sessions.contains(dialogue.session()));
    activities.values().forEach(activity -> activity.drop(unwanted));
  }

  boolean isBusy() {
    return unfinished.get() > 0;
  }

  @Override
  public void close() {
    worker.close();
  }

  private void later(Caller caller, Moment hook, Duration delay, List<Consumer<Desk>> steps) {
    if (!memory.writable()) {
      return;
    }
    Caller absent = new Caller(caller.settings(), caller.patience(), new Notices(), caller.key());
    unfinished.incrementAndGet();
    Future<?> _ =
        worker.schedule(
            () -> {
              try {
                for (Consumer<Desk> step : steps) {
                  try {
                    step.accept(knowledge.desk(absent));
                  } catch (RuntimeException e) {
                    HookErrors.add(caller.environment(), hook.label(), e);
                  }
                }
              } finally {
                unfinished.decrementAndGet();
              }
            },
            delay.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  /**
   * Saves a checkpoint of the task in hand, and proposes findings and tasks. Tasks themselves are
   * never touched.
   */
  private void learn(Desk desk, Dialogue dialogue, String reported) {
    View view = desk.view();
    Freshness.Here here = view.place();
    Shelf shelf = view.shelfFor(null);
    if (here.tree() == null || here.project() == null || !view.mayWrite(shelf)) {
      return;
    }
    List<Turn> turns =
        memory.archive().group(dialogue.group(), 0, Integer.MAX_VALUE).stream()
            .map(stored -> (Turn) stored.item())
            .toList();
    // The hook's own answer may be that of a turn which has been forgotten since.
    boolean usable =
        !reported.isBlank()
            && !memory.archive().isForgotten(new ItemId(SourceType.AGENT_TURN, dialogue.group()));
    String answer = usable ? reported : turns.isEmpty() ? "" : turns.getLast().answer();
    Activity activity = activityOf(dialogue);
    if (!answer.isBlank() && view.policy(shelf).taskMode() != Policy.TaskMode.OFF) {
      desk.checkpoints()
          .save(
              shelf,
              dialogue.session(),
              answer,
              new Checkpoints.Seen(
                  activity.editedIn(here.tree().root(), view.caller().environment()),
                  activity.failing(memory.home().masker())));
    }
    // Only what the archive holds is drawn on, so that nothing excluded or forgotten is proposed.
    if (!turns.isEmpty()) {
      Capture capture = new Capture(view, shelf, dialogue.session());
      capture.from(turns.getLast());
      List<Commit> commits = new ArrayList<>();
      memory
          .archive()
          .scan(
              Selection.ALL
                  .ofType(SourceType.COMMIT)
                  .inProject(here.project().id())
                  .between(turns.getFirst().time(), null),
              stored -> commits.add((Commit) stored.item()));
      commits.forEach(capture::from);
    }
  }

  private static void commit(Desk desk) {
    if (gitPrints(desk, "status", "--porcelain")) {
      if (syncs(desk)) {
        sync(desk);
      } else {
        desk.sync().commit(null);
      }
    }
  }

  private static boolean syncs(Desk desk) {
    return desk.view().settings().get(Options.AUTO_SYNC);
  }

  private static void sync(Desk desk) {
    desk.sync()
        .sync(Sync.Request.ALL)
        .error()
        .ifPresent(
            error -> {
              throw new RecollectException(error);
            });
  }

  /** Whether this git command prints anything in any store. */
  private static boolean gitPrints(Desk desk, String subcommand, String... options) {
    return desk.view().mounts().stream()
        .map(Mount::store)
        .anyMatch(
            store ->
                store.has(".git") && !Git.in(store.root(), subcommand, options).output().isBlank());
  }
}
