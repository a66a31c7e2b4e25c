package dev.recollect.conversation;

import dev.recollect.config.Options;
import dev.recollect.ingest.Forgetting;
import dev.recollect.ingest.Freshness;
import dev.recollect.ingest.Memory;
import dev.recollect.knowledge.Knowledge;
import dev.recollect.model.ItemId;
import dev.recollect.model.Project;
import dev.recollect.model.Step;
import dev.recollect.operation.Caller;
import dev.recollect.operation.Gate;
import dev.recollect.operation.Operation;
import dev.recollect.provenance.Fixes;
import dev.recollect.recall.Hit;
import dev.recollect.recall.Lookup;
import dev.recollect.recall.OpenConversations;
import dev.recollect.recall.Origins;
import dev.recollect.recall.Reminders;
import dev.recollect.setup.HookSettings;
import dev.recollect.setup.Moment;
import dev.recollect.transcript.ProgramText;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What happens at each {@link Moment}. Nothing here waits for indexing beyond its hook's deadline.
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
  public record Start(Dialogue dialogue, String source) {
    /** Set by our wrapper, which has no way to hand context to its agent. */
    static final String WRAPPER = "wrapper";

    static boolean losesContext(String source) {
      return source.equals("compact") || source.equals("clear");
    }
  }

  public record Prompt(Dialogue dialogue, String text) {}

  /**
   * A tool that has run.
   *
   * @param files those that it edited
   * @param command empty unless it is the shell
   */
  public record ToolUse(
      Dialogue dialogue, List<String> files, String command, Step.Status status, String output) {
    boolean failed() {
      return Fixes.isFailure(new Step.Command(command, status, null, output));
    }
  }

  /** {@code answer} is empty if the agent does not send it. */
  public record Stop(Dialogue dialogue, String answer) {}

  public final Operation<Start, Context> start;
  public final Operation<Prompt, Context> prompt;
  public final Operation<ToolUse, Context> tool;
  public final Operation<Stop, Context> stop;
  public final Operation<Injections.Request, List<Injections.Injection>> injections;

  private final Memory memory;
  private final Freshness freshness;
  private final Origins origins;
  private final Knowledge knowledge;
  private final OpenConversations open;
  private final Chores chores;
  private final Object starting = new Object();

  public Hooks(
      Gate gate,
      Memory memory,
      Freshness freshness,
      Origins origins,
      Knowledge knowledge,
      OpenConversations open) {
    this.knowledge = knowledge;
    this.memory = memory;
    this.freshness = freshness;
    this.origins = origins;
    this.open = open;
    this.chores = new Chores(memory, freshness, knowledge);
    start = gate.reading(ifOn(Moment.SESSION_START, Start::dialogue, this::brief));
    prompt = gate.reading(ifOn(Moment.PROMPT, Prompt::dialogue, this::remind));
    tool = gate.reading(ifOn(Moment.TOOL, ToolUse::dialogue, this::watch));
    stop = gate.reading(ifOn(Moment.STOP, Stop::dialogue, this::endTurn));
    injections = gate.reading(new Injections(memory, freshness)::list);
  }

  /** Forgets items together with what the hooks drew from them. */
  public Forgetting.Result forget(Caller caller, Forgetting.Request request) {
    return chores.withoutLearning(
        () ->
            knowledge.forget(
                caller,
                request,
                new Forgetting(memory),
                new HookRemnants(knowledge.desk(caller), chores)));
  }

  public boolean isBusy() {
    return chores.isBusy();
  }

  @Override
  public void close() {
    chores.close();
  }

  private <Q> BiFunction<Caller, Q, Context> ifOn(
      Moment moment, Function<Q, Dialogue> dialogue, BiFunction<Caller, Q, Context> handler) {
    return (caller, request) ->
        new HookSettings(knowledge.desk(caller).view()).isOn(dialogue.apply(request).app(), moment)
            ? handler.apply(caller, request).masked(memory.home().masker())
            : Context.NONE;
  }

  private Context brief(Caller caller, Start request) {
    Dialogue dialogue = request.dialogue();
    String source = request.source();
    if (source.equals(Start.WRAPPER)) {
      freshness.warmUp(caller);
      chores.afterStart(caller);
      return Context.NONE;
    }
    Freshness.Here here = freshness.catchUp(caller, START_PATIENCE);
    synchronized (starting) {
      if (isRepeated(caller, request)) {
        return Context.NONE;
      }
      Briefing briefing = new Briefing(knowledge.desk(caller), new Lookup(memory, freshness));
      Context context =
          source.equals("compact") || source.equals("resume")
              ? briefing.standing()
              : briefing.whole(dialogue);
      record(
          caller,
          here,
          dialogue,
          Moment.SESSION_START,
          source,
          caller.feedback().isCancelled() ? Context.NONE : context);
      enter(caller, dialogue);
      chores.afterStart(caller);
      return context;
    }
  }

  private static boolean isRepeated(Caller caller, Start request) {
    return new InjectionLog(caller.environment())
        .of(request.dialogue().session()).reversed().stream()
            .limit(1)
            .anyMatch(
                last ->
                    last.hook() == Moment.SESSION_START
                        && last.source().equals(request.source())
                        && last.time().plus(SAME_EVENT).isAfter(Instant.now()));
  }

  private Context remind(Caller caller, Prompt request) {
    Freshness.Here here = freshness.glance(caller);
    knowledge
        .desk(caller)
        .view()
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
        Moment.PROMPT,
        "Recollect found earlier work like this; `get` shows an id in full.",
        new Reminders(memory).of(caller, here, own, ProgramText.typedIn(request.text())));
  }

  private Context watch(Caller caller, ToolUse use) {

    boolean failed = use.failed();
    chores.activityOf(use.dialogue()).note(use, failed);
    if (!failed) {
      return Context.NONE;
    }
    List<Hit> fixes = origins.fixes.run(caller, new Origins.Failure(use.output()));
    if (fixes.isEmpty()) {
      return Context.NONE;
    }
    OpenConversations.Open own = enter(caller, use.dialogue());
    return once(
        caller,
        freshness.locate(caller),
        use.dialogue(),
        own,
        Moment.TOOL,
        "Recollect has seen this error fixed before; `get` shows an id in full.",
        fixes.stream()
            .filter(
                hit ->
                    !(hit.details() instanceof Hit.OfTurn turn
                        && turn.session().equals(use.dialogue().session())
                        && hit.time().isAfter(own.compactedAt())))
            .toList());
  }

  private Context endTurn(Caller caller, Stop request) {
    chores.afterTurn(caller, request.dialogue(), request.answer());
    return Context.NONE;
  }

  private OpenConversations.Open enter(Caller caller, Dialogue dialogue) {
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
  private synchronized Context once(
      Caller caller,
      Freshness.Here here,
      Dialogue dialogue,
      OpenConversations.Open own,
      Moment hook,
      String heading,
      List<Hit> hits) {
    if (hits.isEmpty() || caller.feedback().isCancelled()) {
      return Context.NONE;
    }
    Set<ItemId> held =
        new InjectionLog(caller.environment())
            .of(dialogue.session()).stream()
                .filter(line -> !line.time().isBefore(own.compactedAt()))
                .flatMap(line -> line.ids().stream())
                .collect(Collectors.toSet());
    Context context =
        Context.of(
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
      Freshness.Here here,
      Dialogue dialogue,
      Moment hook,
      String source,
      Context context) {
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
