package dev.recollect.frontend.hook;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Settings;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.TextFiles;
import dev.recollect.feature.injection.AgentSession;
import dev.recollect.feature.injection.Hooks;
import dev.recollect.feature.injection.InjectedContext;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Feedback;
import dev.recollect.feature.search.OpenConversations;
import dev.recollect.feature.setup.AgentApp;
import dev.recollect.feature.setup.HookErrors;
import dev.recollect.feature.setup.HookEvent;
import dev.recollect.host.daemon.Services;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Answers {@code recollect hook}. It never fails: what goes wrong is logged, and the reply is
 * silence.
 */
public final class HookHandler {
  private HookHandler() {}

  /** {@code args} follow the word {@code hook}. Returns one JSON object. */
  public static String answer(
      List<String> args,
      InputStream in,
      Environment environment,
      Feedback feedback,
      Supplier<Services> services) {
    String name = args.isEmpty() ? "" : args.getFirst();
    HookEvent hookEvent = HookEvent.STOP;
    AgentApp app = AgentApp.CLAUDE;
    try {
      hookEvent = HookEvent.parse(name);
      AgentApp registeredFor = agentIn(args);
      app = requireNonNullElse(registeredFor, app);
      HookPayload payload = HookPayload.parse(TextFiles.decode(BoundedReads.bytes(in)));
      app = payload.sender(registeredFor);
      Environment there = payload.directory(environment).map(environment::in).orElse(environment);
      Caller caller =
          new Caller(
              Settings.of(there), Caller.Patience.AGENT, feedback, UUID.randomUUID().toString());
      AgentSession agentSession =
          new AgentSession(
              app,
              payload.session().isEmpty()
                  ? "process-" + environment.variable(OpenConversations.PARENT).orElse("")
                  : payload.session());
      Hooks hooks = services.get().hooks;
      InjectedContext context =
          switch (hookEvent) {
            case SESSION_START ->
                hooks.start.run(caller, new Hooks.Start(agentSession, payload.source()));
            case PROMPT ->
                hooks.prompt.run(caller, new Hooks.Prompt(agentSession, payload.prompt()));
            case TOOL -> hooks.tool.run(caller, payload.toolUse(agentSession));
            case STOP -> hooks.stop.run(caller, new Hooks.Stop(agentSession, payload.answer()));
          };
      return reply(app, hookEvent, payload.event(), context.text());
    } catch (IOException
        | RuntimeException
        | OutOfMemoryError
        | StackOverflowError
        | LinkageError e) {
      HookErrors.add(environment, name, e);
      return reply(app, hookEvent, "", "");
    }
  }

  /** Read by hand: building a parser would take longer than the search. */
  private static @Nullable AgentApp agentIn(List<String> args) {
    List<String> words = args.stream().flatMap(arg -> Stream.of(arg.split("=", 2))).toList();
    int at = words.indexOf("--agent");
    return at < 0 || at + 1 == words.size() ? null : AgentApp.parse(words.get(at + 1));
  }

  /** Codex refuses a reply that has any key beyond its own. */
  private static String reply(AgentApp app, HookEvent hookEvent, String event, String context) {
    ObjectNode reply = Json.MAPPER.createObjectNode();
    if (app == AgentApp.CURSOR && hookEvent == HookEvent.PROMPT) {
      reply.put("continue", true);
    }
    if (!context.isEmpty()) {
      switch (app) {
        case CURSOR -> reply.put("additional_context", context);
        case COPILOT -> reply.put("additionalContext", context);
        case CLAUDE, CODEX, GEMINI, VSCODE, OPENCODE ->
            reply
                .putObject("hookSpecificOutput")
                .put("hookEventName", event.isEmpty() ? hookEvent.event() : event)
                .put("additionalContext", context);
      }
    }
    return reply.toString();
  }
}
