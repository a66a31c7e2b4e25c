package dev.recollect.feature.injection;

import dev.recollect.base.config.Options;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.Step;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.component.transcript.ProgramText;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.Knowledge;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.provenance.FixFinder;
import dev.recollect.feature.search.OpenConversations;
import dev.recollect.feature.search.PromptSearch;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.quote.SafeText;
import dev.recollect.feature.setup.HookSettings;
import dev.recollect.feature.why.WhyOperations;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What happens at each {@link HookEvent}. Nothing here waits for indexing beyond its hook's
 * deadline.
 */
public final class Hooks implements AutoCloseable {
  /** Enough to read the conversation that has just ended in another agent. */
  private static final Duration START_PATIENCE = Duration.ofMillis(1500);

  /** An agent that loads another's settings too fires each hook twice, within moments. */
  private static final Duration SAME_EVENT = Duration.ofSeconds(30);

  /**
   * {@code source} is the agent's word for why: {@code startup}, {@code resume}, {@code clear} or
   * {@code compact}.
   */
  public record Start(AgentSession dialogue, String source) implements Operation<InjectedContext> {
    @Override
    public InjectedContext run(OperationContext context) {
      return ifOn(
          context, HookEvent.SESSION_START, dialogue, hooks -> hooks.brief(context.caller(), this));
    }

    /** Set by our wrapper, which has no way to hand context to its agent. */
    static final String WRAPPER = "wrapper";

    static boolean losesContext(String source) {
      return source.equals("compact") || source.equals("clear");
    }
  }

  public record Prompt(AgentSession dialogue, String text) implements Operation<InjectedContext> {
    @Override
    public InjectedContext run(OperationContext context) {
      return ifOn(
          context, HookEvent.PROMPT, dialogue, hooks -> hooks.remind(context.caller(), this));
    }
  }

  /**
   * A tool that has run.
   *
   * @param files those that it edited
   * @param command empty unless it is the shell
   */
  public record ToolUse(
      AgentSession dialogue, List<String> files, String command, Step.Status status, String output)
      implements Operation<InjectedContext> {
    @Override
    public InjectedContext run(OperationContext context) {
      return ifOn(context, HookEvent.TOOL, dialogue, hooks -> hooks.watch(context.caller(), this));
    }

    boolean failed() {
      return FixFinder.isFailure(new Step.Command(command, status, null, output));
    }
  }

  /** {@code answer} is empty if the agent does not send it. */
  public record Stop(AgentSession dialogue, String answer) implements Operation<InjectedContext> {
    @Override
    public InjectedContext run(OperationContext context) {
      return ifOn(
          context, HookEvent.STOP, dialogue, hooks -> hooks.endTurn(context.caller(), this));
    }
  }

  private final Storage storage;
  private final IndexRefresher refresher;
  private final WhyOperations origins;
  private final Knowledge knowledge;
  private final OpenConversations open;
  private final HookFollowUps followUps;
  private final Object starting = new Object();

  public Hooks(
      Storage storage, IndexRefresher refresher, Knowledge knowledge, OpenConversations open) {
    this.knowledge = knowledge;
    this.storage = storage;
    this.refresher = refresher;
    this.origins = new WhyOperations(storage, refresher);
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
                new HookDataEraser(knowledge.desk(caller), followUps)));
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
      AgentSession dialogue,
      Function<Hooks, InjectedContext> handler) {
    return new HookSettings(StoreAccess.of(context)).isOn(dialogue.app(), event)
        ? handler.apply(context.get(Hooks.class))
        : InjectedContext.NONE;
  }

  private InjectedContext brief(Caller caller, Start request) {
    AgentSession dialogue = request.dialogue();
    String source = request.source();
    if (source.equals(Start.WRAPPER)) {
      refresher.warmUp(caller);
      followUps.afterStart(caller);
      return InjectedContext.NONE;
    }
    IndexRefresher.Here here = refresher.catchUp(caller, START_PATIENCE);
    synchronized (starting) {
      if (isRepeated(caller, request)) {
        return InjectedContext.NONE;
      }
      Briefing briefing = new Briefing(knowledge.desk(caller), new Lookup(storage, refresher));
      InjectedContext context =
          source.equals("compact") || source.equals("resume")
              ? briefing.standing()
              : briefing.whole(dialogue);
      record(
          caller,
          here,
          dialogue,
          HookEvent.SESSION_START,
          source,
          caller.feedback().isCancelled() ? InjectedContext.NONE : context);
      enter(caller, dialogue);
      followUps.afterStart(caller);
      return context;
    }
  }

  private static boolean isRepeated(Caller caller, Start request) {
    return new InjectionLog(caller.environment())
        .of(request.dialogue().session()).reversed().stream()
            .limit(1)
            .anyMatch(
                last ->
                    last.hook() == HookEvent.SESSION_START
                        && last.source().equals(request.source())
                        && last.time().plus(SAME_EVENT).isAfter(Instant.now()));
  }

  private InjectedContext remind(Caller caller, Prompt request) {
    IndexRefresher.Here here = refresher.glance(caller);
    knowledge
        .desk(caller)
        .access()
        .announce(
            "pre-prompt",
            null,
            Map.of(
                "PHREN_SESSION_ID", request.dialogue().session(), "PHREN_QUERY", request.text()));
    OpenConversations.Open own = enter(caller, request.dialogue());
    return once(
        caller,
        here,
        request.dialogue(),
        own,
        HookEvent.PROMPT,
        "Recollect found earlier work like this; `get` shows an id in full.",
        new PromptSearch(storage).of(caller, here, own, ProgramText.typedIn(request.text())));
  }

  /** The settings take longer to read than silence takes to find, so they come second. */
  InjectedContext warn(Caller caller, PlannedTool planned) {
    IndexRefresher.Here here = refresher.locate(caller);
    List<ToolWarnings.Warning> warnings =
        here.tree() == null || here.project() == null
            ? List.of()
            : new ToolWarnings(storage, caller, here.tree(), here.project().id()).before(planned);
    AgentSession dialogue = planned.dialogue();
    if (warnings.isEmpty()
        || !new HookSettings(knowledge.desk(caller).access())
            .isOn(dialogue.app(), HookEvent.BEFORE_TOOL)) {
      return InjectedContext.NONE;
    }
    synchronized (this) {
      Set<ItemId> held =
          new InjectionLog(caller.environment())
              .of(dialogue.session()).stream()
                  .flatMap(line -> line.ids().stream())
                  .collect(Collectors.toSet());
      List<ToolWarnings.Warning> fresh =
          warnings.stream().filter(warning -> !held.contains(warning.id())).limit(2).toList();
      InjectedContext context =
          InjectedContext.framed(
              fresh.stream()
                  .map(
                      warning ->
                          "%s (id %s)".formatted(SafeText.line(warning.text()), warning.id()))
                  .collect(Collectors.joining("\n")),
              fresh.stream().map(ToolWarnings.Warning::id).toList());
      if (!fresh.isEmpty()) {
        record(caller, here, dialogue, HookEvent.BEFORE_TOOL, "", context);
      }
      return context;
    }
  }

  private InjectedContext watch(Caller caller, ToolUse use) {

    boolean failed = use.failed();
    followUps.activityOf(use.dialogue()).note(use, failed);
    if (!failed) {
      return InjectedContext.NONE;
    }
    List<Hit> fixes = origins.findFixes(caller, new WhyOperations.Failure(use.output()));
    if (fixes.isEmpty()) {
      return InjectedContext.NONE;
    }
    OpenConversations.Open own = enter(caller, use.dialogue());
    return once(
        caller,
        refresher.locate(caller),
        use.dialogue(),
        own,
        HookEvent.TOOL,
        "Recollect has seen this error fixed before; `get` shows an id in full.",
        fixes.stream()
            .filter(
                hit ->
                    !(hit.details() instanceof Hit.OfTurn turn
                        && turn.session().equals(use.dialogue().session())
                        && hit.time().isAfter(own.compactedAt())))
            .toList());
  }

  private InjectedContext endTurn(Caller caller, Stop request) {
    followUps.afterTurn(caller, request.dialogue(), request.answer());
    return InjectedContext.NONE;
  }

  private OpenConversations.Open enter(Caller caller, AgentSession dialogue) {
    Instant compactedAt =
        new InjectionLog(caller.environment())
            .of(dialogue.session()).stream()
                .filter(line -> Start.losesContext(line.source()))
                .map(InjectionLog.Line::time)
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
    return open.enter(caller, dialogue.group(), compactedAt);
  }

  /**
   * Gives the hits that the conversation does not hold yet. A client that has left was given
   * nothing.
   */
  private synchronized InjectedContext once(
      Caller caller,
      IndexRefresher.Here here,
      AgentSession dialogue,
      OpenConversations.Open own,
      HookEvent hook,
      String heading,
      List<Hit> hits) {
    if (hits.isEmpty() || caller.feedback().isCancelled()) {
      return InjectedContext.NONE;
    }
    Set<ItemId> held =
        new InjectionLog(caller.environment())
            .of(dialogue.session()).stream()
                .filter(line -> !line.time().isBefore(own.compactedAt()))
                .flatMap(line -> line.ids().stream())
                .collect(Collectors.toSet());
    InjectedContext context =
        InjectedContext.of(
            heading,
            hits.stream().filter(hit -> !held.contains(hit.id())).toList(),
            caller.settings().get(Options.CONTEXT_TOKENS));
    if (!context.ids().isEmpty()) {
      record(caller, here, dialogue, hook, "", context);
    }
    return context;
  }

  private void record(
      Caller caller,
      IndexRefresher.Here here,
      AgentSession dialogue,
      HookEvent hook,
      String source,
      InjectedContext context) {
    long project = here.project() == null ? Project.NONE : here.project().id();
    new InjectionLog(caller.environment())
        .add(
            new InjectionLog.Line(
                Instant.now(),
                dialogue.app(),
                dialogue.session(),
                project,
                hook,
                source,
                context.ids()));
    knowledge.desk(caller).impact().shown(dialogue.session(), context.ids());
  }
}
