package dev.recollect.feature.injection;

import dev.recollect.base.config.Options;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.component.transcript.ProgramText;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.Knowledge;
import dev.recollect.feature.knowledge.store.OpenStores;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.provenance.FixFinder;
import dev.recollect.feature.search.OpenConversations;
import dev.recollect.feature.setup.HookSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What happens at each {@link HookEvent}. Nothing here waits for indexing beyond its hook's
 * deadline.
 */
public final class Hooks implements AutoCloseable {
  /** Enough to read the conversation that has just ended in another agent. */
  private static final Duration START_PATIENCE = Duration.ofMillis(1500);

  private static final int MOST_FOR_A_TOOL = 2;

  /**
   * {@code source} is the agent's word for why: {@code startup}, {@code resume}, {@code fork},
   * {@code clear} or {@code compact}.
   */
  public record Start(AgentSession agentSession, String source)
      implements Operation<InjectedContext> {
    @Override
    public InjectedContext run(OperationContext context) {
      return ifOn(
          context,
          HookEvent.SESSION_START,
          agentSession,
          hooks -> hooks.brief(context.caller(), this));
    }

    /** Set by our wrapper, which has no way to hand context to its agent. */
    static final String WRAPPER = "wrapper";

    static boolean losesContext(String source) {
      return source.equals("compact") || source.equals("clear");
    }
  }

  public record Prompt(AgentSession agentSession, String text)
      implements Operation<InjectedContext> {
    @Override
    public InjectedContext run(OperationContext context) {
      return ifOn(
          context, HookEvent.PROMPT, agentSession, hooks -> hooks.remind(context.caller(), this));
    }
  }

  /**
   * A tool that has run.
   *
   * @param files those that it edited
   * @param command empty unless it is the shell
   */
  public record ToolUse(
      AgentSession agentSession,
      List<String> files,
      String command,
      Step.Status status,
      String output)
      implements Operation<InjectedContext> {
    @Override
    public InjectedContext run(OperationContext context) {
      return ifOn(
          context, HookEvent.TOOL, agentSession, hooks -> hooks.watch(context.caller(), this));
    }

    boolean failed() {
      return FixFinder.isFailure(new Step.Command(command, status, null, output));
    }
  }

  /** {@code answer} is empty if the agent does not send it. */
  public record Stop(AgentSession agentSession, String answer)
      implements Operation<InjectedContext> {
    @Override
    public InjectedContext run(OperationContext context) {
      return ifOn(
          context, HookEvent.STOP, agentSession, hooks -> hooks.endTurn(context.caller(), this));
    }
  }

  private final Storage storage;
  private final IndexRefresher refresher;

  private final Knowledge knowledge;
  private final OpenConversations open;
  private final HookFollowUps followUps;
  private final Object starting = new Object();

  public Hooks(
      Storage storage, IndexRefresher refresher, Knowledge knowledge, OpenConversations open) {
    this.knowledge = knowledge;
    this.storage = storage;
    this.refresher = refresher;

    this.open = open;
    this.followUps = new HookFollowUps(storage, refresher, knowledge);
  }

  /** Forgets items together with what the hooks drew from them. */
  public Forget.Result forget(Caller caller, Forget.Request request) {
    return followUps.withoutLearning(
        () ->
            knowledge.forget(
                caller,
                request,
                new Forget(storage),
                new HookDataEraser(knowledge.servicesFor(caller), followUps)));
  }

  public boolean isBusy() {
    return followUps.isBusy();
  }

  @Override
  public void close() {
    followUps.close();
  }

  private static InjectedContext ifOn(
      OperationContext context,
      HookEvent event,
      AgentSession agentSession,
      Function<Hooks, InjectedContext> handler) {
    return new HookSettings(StoreAccess.of(context)).isOn(agentSession.app(), event)
        ? handler.apply(context.get(Hooks.class))
        : InjectedContext.NONE;
  }

  private InjectedContext brief(Caller caller, Start request) {
    AgentSession agentSession = request.agentSession();
    String source = request.source();
    if (source.equals(Start.WRAPPER)) {
      refresher.warmUp(caller);
      followUps.afterStart(caller);
      return InjectedContext.NONE;
    }
    IndexRefresher.Here here = refresher.catchUp(caller, START_PATIENCE);
    synchronized (starting) {
      Injector injector = new Injector(access(caller), here, agentSession, open);
      if (injector.lastLine().filter(last -> repeats(last, source)).isPresent()) {
        return InjectedContext.NONE;
      }
      Briefing briefing =
          new Briefing(knowledge.servicesFor(caller), new Lookup(storage, refresher));
      InjectedContext context =
          injector.start(
              switch (source) {
                case "compact" -> briefing.afterCompaction(agentSession);
                case "resume", "fork" -> briefing.forResume();
                default -> briefing.whole(agentSession);
              },
              source);
      followUps.afterStart(caller);
      return context;
    }
  }

  private static boolean repeats(InjectionLog.Line last, String source) {
    return last.hook() == HookEvent.SESSION_START
        && last.source().equals(source)
        && last.isRecent();
  }

  private InjectedContext remind(Caller caller, Prompt request) {
    IndexRefresher.Here here = refresher.glance(caller);
    StoreAccess access = access(caller);
    AgentSession agentSession = request.agentSession();
    access.announce(
        "pre-prompt",
        null,
        Map.of("PHREN_SESSION_ID", agentSession.session(), "PHREN_QUERY", request.text()));
    String typed = ProgramText.typedIn(request.text());
    // The archive may have this very prompt already, but no answer to it.
    boolean isFirst =
        followUps.activityOf(agentSession).notePrompt()
            && storage.archive().group(agentSession.group(), 0, 0).stream()
                .allMatch(first -> ((Turn) first.item()).answer().isEmpty());
    Injector injector = new Injector(access, here, agentSession, open);
    return injector.give(
        new PromptReminders(storage, caller, here, injector).of(typed, isFirst),
        HookEvent.PROMPT,
        typed);
  }

  /** The settings take longer to read than silence takes to find, so they come second. */
  InjectedContext warn(Caller caller, PlannedTool planned) {
    IndexRefresher.Here here = refresher.locate(caller);
    List<Passage> warnings =
        here.tree() == null || here.project() == null
            ? List.of()
            : new ToolWarnings(storage, caller, here.tree(), here.project()).before(planned);
    if (warnings.isEmpty()
        || !new HookSettings(access(caller))
            .isOn(planned.agentSession().app(), HookEvent.BEFORE_TOOL)) {
      return InjectedContext.NONE;
    }
    Injector injector = new Injector(access(caller), here, planned.agentSession(), open);
    return injector.give(
        freshOf(warnings.stream(), injector, caller),
        HookEvent.BEFORE_TOOL,
        planned.edits().stream().map(PlannedTool.Edit::file).findFirst().orElse(planned.command()));
  }

  private InjectedContext watch(Caller caller, ToolUse use) {
    boolean failed = use.failed();
    AgentSession agentSession = use.agentSession();
    followUps.activityOf(agentSession).note(use, failed);
    if (!failed) {
      return InjectedContext.NONE;
    }
    IndexRefresher.Here here = refresher.locate(caller);
    OfferedFixes offered = new OfferedFixes(storage, caller, here.project());
    List<FixFinder.Known> fixes = offered.of(use.output());
    if (fixes.isEmpty()) {
      return InjectedContext.NONE;
    }
    Injector injector = new Injector(access(caller), here, agentSession, open);
    return injector.give(
        freshOf(
            fixes.stream()
                .filter(known -> !injector.remembers(known.turn().item()))
                .map(offered::passageOf),
            injector,
            caller),
        HookEvent.TOOL,
        use.command());
  }

  private StoreAccess access(Caller caller) {
    return new StoreAccess(OpenStores.of(storage), caller);
  }

  private static Passage freshOf(Stream<Passage> passages, Injector injector, Caller caller) {
    Set<ItemId> held = injector.held();
    return Passage.joined(
        passages.filter(passage -> passage.isNewTo(held)).limit(MOST_FOR_A_TOOL).toList(),
        InjectedContext.room(caller.settings().get(Options.CONTEXT_TOKENS)));
  }

  private InjectedContext endTurn(Caller caller, Stop request) {
    followUps.afterTurn(caller, request.agentSession(), request.answer());
    return InjectedContext.NONE;
  }
}
