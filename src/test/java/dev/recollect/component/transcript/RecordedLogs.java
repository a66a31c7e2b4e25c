package dev.recollect.component.transcript;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import dev.recollect.component.agent.LogRoots;
import dev.recollect.component.agent.Transcripts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;

/**
 * Logs that the real programs wrote while a scripted model mended a small project's build. Their
 * system prompts are left out, and their paths replaced.
 */
final class RecordedLogs {
  /** Where each agent puts its log, below a user's home. */
  static final Map<Agent, String> PLACES =
      Map.of(
          Agent.PI, ".pi/agent/sessions/--work-shop--/pi.jsonl",
          Agent.QWEN, ".qwen/projects/-work-shop/chats/qwen.jsonl",
          Agent.GOOSE, ".local/share/goose/sessions/sessions.db",
          Agent.CLINE, ".cline/data/sessions/cline/cline.messages.json",
          Agent.KILO, ".local/share/kilo/kilo.db",
          Agent.VSCODE, ".config/Code/User/workspaceStorage/a1/chatSessions/vscode.jsonl");

  private RecordedLogs() {}

  static String text(String name) throws IOException {
    return Files.readString(Path.of("src/test/resources/logs", name));
  }

  /** Returns the log. A database is made from a dump of its conversation tables. */
  static Path install(Agent agent, Path home) throws IOException, SQLException {
    Path log = home.resolve(requireNonNull(PLACES.get(agent)));
    if (ForeignDatabase.isNamedLikeOne(log)) {
      execute(log, text(agent.label() + ".sql"));
      return log;
    }
    if (agent == Agent.CLINE) {
      Logs.write(log.resolveSibling("cline.json"), text("cline.json"));
    } else if (agent == Agent.VSCODE) {
      Logs.write(
          log.resolveSibling("../workspace.json").normalize(),
          "{\"folder\": \"file:///work/shop\"}");
    }
    return Logs.write(log, text(LogNames.of(log)));
  }

  static void execute(Path database, String script) throws IOException, SQLException {
    Files.createDirectories(database.getParent());
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate("BEGIN;" + script + "COMMIT;");
    }
  }

  static List<Path> found(Agent agent, Path home) {
    return LogRoots.defaults(new Environment(Map.of("HOME", home.toString()), home)).stream()
        .filter(root -> root.agent() == agent)
        .flatMap(root -> Transcripts.find(root).logs().stream())
        .map(LogFile::path)
        .toList();
  }

  /** Each step in a few words, to compare at a glance. */
  static List<String> steps(Turn turn) {
    return turn.steps().stream()
        .map(
            step ->
                switch (step) {
                  case Step.Command run ->
                      "%s %s: %s".formatted(run.status(), run.exitCode(), run.command());
                  case Step.Edit edit ->
                      "edit %s +%d -%d"
                          .formatted(
                              LogNames.of(Path.of(edit.path())),
                              edit.added().size(),
                              edit.removed().size());
                  case Step.Failure failure -> "failure of " + failure.tool();
                })
        .toList();
  }
}
