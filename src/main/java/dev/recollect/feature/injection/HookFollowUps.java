package dev.recollect.feature.injection;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.concurrent.Worker;
import dev.recollect.base.config.Options;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Turn;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.git.Git;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.Knowledge;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.extraction.ConversationCapture;
import dev.recollect.feature.knowledge.store.Policy;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.RegisteredStore;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.sync.Sync;
import dev.recollect.feature.knowledge.task.Checkpoints;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Notices;
import dev.recollect.feature.search.PromptSearch;
import dev.recollect.feature.setup.HookErrors;
import dev.recollect.feature.setup.SkillCopier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The work that follows a conversation's start and each of its turns. It is done in the background,
 * so that the agent never waits for it, and one step's failure does not stop the next.
 */
final class HookFollowUps implements AutoCloseable {
  /** An agent may run its hook before it has logged its final answer. */
  private static final Duration LOG_LAG = Duration.ofMillis(700);

  private static final Duration INDEXING_PATIENCE = Duration.ofSeconds(15);
  private static final int MOST_CONVERSATIONS = 100;

  private final Storage storage;
  private final IndexRefresher refresher;
  private final Knowledge knowledge;
  private final Worker worker;
  private final Set<AgentSession> waiting = ConcurrentHashMap.newKeySet();
  private final SequencedMap<AgentSession, ToolActivity> activities = new LinkedHashMap<>();
  private final Object learning = new Object();

  HookFollowUps(Storage storage, IndexRefresher refresher, Knowledge knowledge) {
    this.storage = storage;
    this.worker = storage.background().worker(BackgroundJob.HOOKS);
    this.refresher = refresher;
    this.knowledge = knowledge;
  }

  synchronized ToolActivity activityOf(AgentSession agentSession) {
    ToolActivity activity = requireNonNullElse(activities.get(agentSession), new ToolActivity());
    activities.putLast(agentSession, activity);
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
        HookEvent.SESSION_START,
        Duration.ZERO,
        List.of(
            services ->
                new PromptSearch(storage)
                    .rehearse(services.access().caller(), services.access().place()),
            services -> {
              if (syncs(services) && gitPrints(services, "remote")) {
                sync(services);
              }
            },
            services -> services.upkeep().runIfDue(),
            services -> SkillCopier.refresh(services.access()),
            _ -> new InjectionLog(caller.environment()).dropOld()));
  }

  /** {@code answer} is empty if the agent's hook does not carry it. */
  void afterTurn(Caller caller, AgentSession agentSession, String answer) {
    if (waiting.add(agentSession)) {
      later(
          caller,
          HookEvent.STOP,
          LOG_LAG,
          List.of(
              _ -> waiting.remove(agentSession),
              _ -> refresher.catchUp(caller, INDEXING_PATIENCE),
              services -> {
                synchronized (learning) {
                  learn(services, agentSession, answer);
                }
              },
              HookFollowUps::commit));
    }
  }

  /** Keeps a turn that is being forgotten from being drawn on meanwhile. */
  <T> T withoutLearning(Supplier<T> work) {
    synchronized (learning) {
      return work.get();
    }
  }

  synchronized void dropActivities(Set<String> sessions, Predicate<String> unwanted) {
    activities.keySet().removeIf(agentSession -> sessions.contains(agentSession.session()));
    activities.values().forEach(activity -> activity.drop(unwanted));
  }

  boolean isBusy() {
    return worker.unfinished() > 0;
  }

  @Override
  public void close() {
    worker.close();
  }

  private void later(
      Caller caller, HookEvent hook, Duration delay, List<Consumer<KnowledgeServices>> steps) {
    if (!storage.writable()) {
      return;
    }
    Caller absent = new Caller(caller.settings(), caller.patience(), new Notices(), caller.key());
    worker.schedule(
        delay,
        () -> {
          for (Consumer<KnowledgeServices> step : steps) {
            try {
              step.accept(knowledge.servicesFor(absent));
            } catch (RuntimeException e) {
              HookErrors.add(caller.environment(), hook.label(), e);
            }
          }
        });
  }

  /**
   * Saves a checkpoint of the task in hand, and proposes findings and tasks. Tasks themselves are
   * never touched.
   */
  private void learn(KnowledgeServices services, AgentSession agentSession, String reported) {
    StoreAccess access = services.access();
    IndexRefresher.Here here = access.place();
    ProjectFolder projectFolder = access.projectFolderFor(null);
    if (here.tree() == null || here.project() == null || !access.mayWrite(projectFolder)) {
      return;
    }
    List<Turn> turns =
        storage.archive().group(agentSession.group(), 0, Integer.MAX_VALUE).stream()
            .map(stored -> (Turn) stored.item())
            .toList();
    // The hook's own answer may be that of a turn which has been forgotten since.
    boolean usable =
        !reported.isBlank()
            && !storage
                .archive()
                .isForgotten(new ItemId(SourceType.AGENT_TURN, agentSession.group()));
    String answer = usable ? reported : turns.isEmpty() ? "" : lastWords(turns.getLast());
    ToolActivity activity = activityOf(agentSession);
    if (!answer.isBlank() && access.policy(projectFolder).taskMode() != Policy.TaskMode.OFF) {
      services
          .checkpoints()
          .save(
              projectFolder,
              agentSession.session(),
              answer,
              new Checkpoints.Seen(
                  activity.editedIn(here.tree().root(), access.caller().environment()),
                  activity.failing(storage.home().masker())));
    }
    // Only what the archive holds is drawn on, so that nothing excluded or forgotten is proposed.
    if (!turns.isEmpty()) {
      ConversationCapture capture =
          new ConversationCapture(access, projectFolder, agentSession.session());
      capture.from(turns.getLast());
      List<Commit> commits = new ArrayList<>();
      storage
          .archive()
          .scan(
              ItemSelection.ALL
                  .ofType(SourceType.COMMIT)
                  .inProject(here.project().id())
                  .between(turns.getFirst().time(), null),
              stored -> commits.add((Commit) stored.item()));
      commits.forEach(capture::from);
    }
  }

  /** A turn that was cut short may have none, and is where a checkpoint is wanted most. */
  private static String lastWords(Turn turn) {
    return turn.answer().isBlank() && turn.prompt() != null
        ? "Stopped while working on: " + turn.prompt()
        : turn.answer();
  }

  private static void commit(KnowledgeServices services) {
    if (gitPrints(services, "status", "--porcelain")) {
      if (syncs(services)) {
        sync(services);
      } else {
        services.sync().commit(null);
      }
    }
  }

  private static boolean syncs(KnowledgeServices services) {
    return services.access().settings().get(Options.AUTO_SYNC);
  }

  private static void sync(KnowledgeServices services) {
    services
        .sync()
        .sync(Sync.Request.ALL)
        .error()
        .ifPresent(
            error -> {
              throw new RecollectException(error);
            });
  }

  /** Whether this git command prints anything in any store. */
  private static boolean gitPrints(
      KnowledgeServices services, String subcommand, String... options) {
    return services.access().registeredStores().stream()
        .map(RegisteredStore::store)
        .anyMatch(
            store ->
                store.has(".git") && !Git.in(store.root(), subcommand, options).output().isBlank());
  }
}
