package dev.recollect.component.transcript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
import dev.recollect.component.agent.LogRoots;
import dev.recollect.component.agent.Transcripts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class LogFinderTest {
  @TempDir Path home;

  private List<String> found(Agent agent, String... files) throws IOException {
    for (int i = 0; i < files.length; i++) {
      Files.setLastModifiedTime(
          Logs.write(home.resolve(files[i]), "{}"), FileTime.fromMillis(1000L * i));
    }
    return Transcripts.find(new LogRoot(agent, home)).logs().stream()
        .map(file -> home.relativize(file.path()).toString())
        .toList();
  }

  private List<LogRoot> defaults(Map<String, String> variables) {
    Map<String, String> all = new HashMap<>(variables);
    all.put("HOME", "/me");
    return LogRoots.defaults(new Environment(all, home)).stream()
        .filter(root -> root.agent().compareTo(Agent.GEMINI) <= 0)
        .toList();
  }

  @Test
  void defaultsFollowTheVariables() {
    assertThat(defaults(Map.of()))
        .extracting(root -> root.folder().toString())
        .contains(
            "/me/.claude/projects",
            "/me/.codex/sessions",
            "/me/.codex/archived_sessions",
            "/me/.gemini/tmp");
    assertThat(
            defaults(
                Map.of(
                    "CLAUDE_CONFIG_DIR",
                    "~/c",
                    "CODEX_HOME",
                    "/x",
                    "FRIDAI_CODEX_SESSIONS",
                    "/f",
                    "GEMINI_CLI_HOME",
                    "/g")))
        .extracting(LogRoot::agent, root -> root.folder().toString())
        .containsExactly(
            tuple(Agent.CLAUDE, "/me/c/projects"),
            tuple(Agent.CODEX, "/f"),
            tuple(Agent.GEMINI, "/g/.gemini/tmp"));
  }

  @Test
  void userMayNameAHomeOrTheLogFolder() throws IOException {
    Path logs = Files.createDirectories(home.resolve(".claude/projects"));

    for (Path named : List.of(home, home.resolve(".claude"), logs)) {
      assertThat(LogRoots.of(Agent.CLAUDE, named)).containsExactly(new LogRoot(Agent.CLAUDE, logs));
    }
  }

  @Test
  void missingFolderIsEmpty() {
    assertThat(Transcripts.find(new LogRoot(Agent.CODEX, home.resolve("absent"))))
        .isEqualTo(new LogListing(List.of(), List.of()));
  }

  @Test
  void claudeLogsAreFoundPastBrokenAndCircularLinks() throws IOException {
    Files.createSymbolicLink(home.resolve("loop"), home);
    Files.createSymbolicLink(home.resolve("gone.jsonl"), home.resolve("absent"));

    assertThat(
            found(
                Agent.CLAUDE,
                "p/s.jsonl",
                "p/._s.jsonl",
                "p/s/subagents/agent-a.jsonl",
                "p/s/subagents/agent-a.meta.json",
                "p/s/subagents/workflows/w/journal.jsonl",
                "p/s/tool-results/x.jsonl"))
        .containsExactly("p/s.jsonl", "p/s/subagents/agent-a.jsonl");
  }

  @Test
  void plainRolloutIsPreferredToItsCompressedCopy() throws IOException {
    assertThat(
            found(
                Agent.CODEX,
                "d/rollout-a.jsonl",
                "d/rollout-a.jsonl.zst",
                "d/rollout-b.jsonl.zst",
                "rollout-c.json",
                "history.jsonl"))
        .containsExactly("d/rollout-a.jsonl", "d/rollout-b.jsonl.zst", "rollout-c.json");
  }

  @Test
  void newestJournalOfAGeminiSessionIsPreferred() throws IOException {
    String chat = "/chats/session-2026-01-10T02-08-0123abcd";

    assertThat(
            found(
                Agent.GEMINI,
                "hash" + chat + ".jsonl",
                "name" + chat + ".jsonl",
                "name" + chat + ".json",
                "name" + chat + ".jsonl.tmp-7",
                "name/logs.json",
                "name/chats/parent/child.jsonl"))
        .containsExactly("name/chats/parent/child.jsonl", "name" + chat + ".jsonl");
  }
}
