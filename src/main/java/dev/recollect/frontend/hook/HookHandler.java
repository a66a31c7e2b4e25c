package dev.recollect.frontend.hook;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Settings;
import dev.recollect.base.model.Agent;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.TextFiles;
import dev.recollect.component.agent.Agents;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.component.agent.spi.HookPayload;
import dev.recollect.component.agent.spi.HookProtocol;
import dev.recollect.feature.injection.AgentSession;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Feedback;
import dev.recollect.feature.operation.OperationRunner;
import dev.recollect.feature.search.OpenConversations;
import dev.recollect.feature.setup.HookErrors;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
      OperationRunner runner) {
    String name = args.isEmpty() ? "" : args.getFirst();
    HookEvent event = HookEvent.STOP;
    Agent agent = Agent.CLAUDE;
    try {
      event = HookEvent.parse(name);
      agent = requireNonNullElse(agentIn(args), agent);
      HookPayload payload = HookPayload.parse(TextFiles.decode(BoundedReads.bytes(in)));
      agent = Agents.senderOf(payload, agent);
      HookProtocol protocol = Agents.of(agent).hooks();
      Environment there =
          protocol.directory(payload, environment).map(environment::in).orElse(environment);
      Caller caller =
          new Caller(
              Settings.of(there), Caller.Patience.AGENT, feedback, UUID.randomUUID().toString());
      AgentSession session =
          new AgentSession(
              agent,
              protocol.session(payload).isEmpty()
                  ? "process-" + environment.variable(OpenConversations.PARENT).orElse("")
                  : protocol.session(payload),
              payload.subagent());
      String context =
          new HookCall(runner.forCaller(caller), session, protocol, payload).context(event);
      return protocol.reply(event, payload, context).toString();
    } catch (IOException
        | RuntimeException
        | OutOfMemoryError
        | StackOverflowError
        | LinkageError e) {
      HookErrors.add(environment, name, e);
      return Agents.of(agent).hooks().reply(event, HookPayload.EMPTY, "").toString();
    }
  }

  /** Read by hand: building a parser would take longer than the search. */
  private static @Nullable Agent agentIn(List<String> args) {
    List<String> words = args.stream().flatMap(arg -> Stream.of(arg.split("=", 2))).toList();
    int at = words.indexOf("--agent");
    return at < 0 || at + 1 == words.size() ? null : Agent.parse(words.get(at + 1));
  }
}
