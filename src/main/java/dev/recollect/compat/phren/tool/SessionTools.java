package dev.recollect.compat.phren.tool;

import static dev.recollect.compat.phren.tool.PhrenToolFactory.direct;
import static dev.recollect.compat.phren.tool.PhrenToolFactory.tool;

import dev.recollect.base.util.Texts;
import dev.recollect.compat.phren.PhrenReply;
import dev.recollect.feature.knowledge.session.Session;
import dev.recollect.feature.knowledge.session.Sessions;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
import java.util.List;

/** phren's sessions module. */
final class SessionTools {
  private SessionTools() {}

  static List<Tool<?>> all() {
    return List.of(
        direct(
            "session_start",
            "Start a session: the last summary, what is new, active tasks and where to resume.",
            Sessions.Start.class,
            ToolEffect.WRITE,
            briefing ->
                ("Session " + briefing.sessionId() + " started.\n" + briefing.text()).strip()),
        direct(
            "session_end",
            "End a session, saving its summary and a checkpoint of its task.",
            Sessions.End.class,
            ToolEffect.WRITE,
            _ -> "Session ended."),
        direct(
            "session_context",
            "The state of a session.",
            Sessions.Which.class,
            ToolEffect.READ,
            session -> "The session is " + session.status() + "."),
        tool(
            "session_history",
            "List sessions, newest first, or show one with its findings and tasks.",
            Sessions.History.class,
            ToolEffect.READ,
            (operations, request) -> {
              if (request.sessionId() != null && !request.sessionId().isBlank()) {
                return new PhrenReply(
                    "1 session",
                    operations.run(
                        new Sessions.Describe(new Sessions.Which(request.sessionId(), null))));
              }
              List<Session> history = operations.run(request);
              return new PhrenReply(Texts.count(history.size(), "session"), history);
            }));
  }
}
