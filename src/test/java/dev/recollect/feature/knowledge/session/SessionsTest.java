package dev.recollect.feature.knowledge.session;

import static dev.recollect.testing.Machine.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.WithMachines;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

final class SessionsTest extends WithMachines {
  @Test
  void aStartTellsWhatIsNewAndWhereToResume() {
    laptop
        .write("app/FINDINGS.md", "## 2020-01-01\n\n- Ancient lore\n")
        .write("app/tasks.md", "## Active\n\n- [ ] Add jitter\n\n## Queue\n\n- [ ] Small chore\n");
    String first =
        laptop
            .data("session_start", "project", "app", "connectionId", "c1")
            .path("sessionId")
            .asString();
    laptop.data(
        "add_finding",
        "project",
        "app",
        "finding",
        "Retries stampede after an outage",
        "sessionId",
        first);
    laptop.data("complete_task", "project", "app", "item", "Small chore");
    assertThat(laptop.data("session_context", "connectionId", "c1").path("findingsAdded").asInt())
        .isEqualTo(1);
    assertThat(
            laptop
                .data(
                    "session_end",
                    "connectionId",
                    "c1",
                    "summary",
                    "Tried full jitter.\nNext: clamp the delay")
                .path("tasksCompleted")
                .asInt())
        .isEqualTo(1);
    laptop.replace(
        "app/FINDINGS.md", "- Ancient lore\n", "- Ancient lore\n- Old, but it only just arrived\n");

    JsonNode second = laptop.reply("session_start", "project", "app");
    assertThat(second.at("/data/newFindings").asInt()).isEqualTo(1);
    assertThat(second.path("message").asString())
        .containsSubsequence(
            "Tried full jitter",
            "1 new finding",
            "only just arrived",
            "Retries stampede",
            "Ancient lore",
            "Resume: Add jitter",
            "Next: clamp the delay");
    assertThat(column(laptop.data("session_history"), "status")).containsExactly("active", "ended");
    assertThat(
            laptop
                .data("session_history", "sessionId", first.substring(0, 8))
                .path("findings")
                .toString())
        .contains("Retries stampede");
    assertThat(laptop.run("session", "end")).contains("ended");
  }

  @Test
  void phrensOldSessionsStayAndOnlyLaterFindingsCountAsNew() {
    laptop
        .write(
            ".runtime/sessions/session-old.json",
            "{\"sessionId\": \"old\", \"project\": \"app\", \"startedAt\": \"2020-06-01T10:00:00Z\", \"endedAt\": \"2020-06-01T10:30:00Z\", \"hookCreated\": true}")
        .write(".runtime/sessions/session-torn.json", "{\"sessionId\": ")
        .write(
            "app/FINDINGS.md",
            "## 2020-07-01\n\n- Later\n- Withdrawn <!-- phren:status \"retracted\" -->\n- Private <!-- scope:builder -->\n\n## 2020-01-01\n\n- Earlier\n");
    JsonNode start = laptop.data("session_start", "project", "app", "agentScope", "researcher");
    assertThat(start.path("news").toString()).isEqualTo("[\"Later\"]");
    assertThat(start.path("recentFindings").toString()).isEqualTo("[\"Earlier\"]");
    assertThat(laptop.data("session_history", "project", "app").at("/1/durationMins").asInt())
        .isEqualTo(30);
    assertThat(laptop.refusal("session_end", "sessionId", "../nothing")).contains("NOT_FOUND");
  }
}
