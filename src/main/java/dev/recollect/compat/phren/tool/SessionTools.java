package dev.recollect.compat.phren.tool;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.session.Session;
import dev.recollect.feature.knowledge.session.SessionContext;
import dev.recollect.feature.knowledge.session.Sessions;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
import java.util.List;

/** phren's sessions module. */
final class SessionTools {
  private SessionTools() {}

  static List<Tool<?>> of(PhrenToolFactory box) {
    return List.of(
        box.tool(
            "session_start",
            "Start a session: the last summary, what is new, active tasks and where to resume.",
            Sessions.Start.class,
            ToolEffect.WRITE,
            (desk, request) -> {
              SessionContext briefing = desk.sessions().start(request);
              return new PhrenReply(
                  ("Session " + briefing.sessionId() + " started.\n" + briefing.text()).strip(),
                  briefing);
            }),
        box.tool(
            "session_end",
            "End a session, saving its summary and a checkpoint of its task.",
            Sessions.End.class,
            ToolEffect.WRITE,
            (desk, request) -> new PhrenReply("Session ended.", desk.sessions().end(request))),
        box.tool(
            "session_context",
            "The state of a session.",
            Sessions.Which.class,
            ToolEffect.READ,
            (desk, request) -> {
              Session session = desk.sessions().find(request);
              return new PhrenReply("The session is " + session.status() + ".", session);
            }),
        box.tool(
            "session_history",
            "List sessions, newest first, or show one with its findings and tasks.",
            Sessions.History.class,
            ToolEffect.READ,
            (desk, request) -> {
              Sessions sessions = desk.sessions();
              if (request.sessionId() != null && !request.sessionId().isBlank()) {
                return new PhrenReply(
                    "1 session", sessions.detail(new Sessions.Which(request.sessionId(), null)));
              }
              List<Session> history = sessions.history(request);
              return new PhrenReply(Texts.count(history.size(), "session"), history);
            }));
  }
}
