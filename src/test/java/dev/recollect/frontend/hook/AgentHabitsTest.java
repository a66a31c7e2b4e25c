package dev.recollect.frontend.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Json;
import dev.recollect.component.agent.spi.HookPayload;
import dev.recollect.component.agent.spi.PlannedEdit;
import dev.recollect.feature.setup.Wiring;
import dev.recollect.testing.Product;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Ways in which the agents use their hooks that a plain reading would get wrong. */
final class AgentHabitsTest extends WithHooks {
  private static final Map<String, String> PYTEST = Map.of("command", "pytest");
  private static final String ERROR = "ModuleNotFoundError: No module named 'wombat'";
  private static final String FIX = "fixed by: pip install wombat";

  @Test
  void aPromptThatAProgramWroteGetsNothing() {
    solvedBefore();
    for (String tag :
        List.of(
            "task-notification", "cross-session-message", "agent-message", "teammate-message")) {
      assertThat(ask(tag, "<%1$s>%2$s</%1$s>".formatted(tag, PROBLEM))).as(tag).isEmpty();
    }
    assertThat(
            send("prompt", "codex", Map.of("session_id", "s", "agent_id", "a", "prompt", PROBLEM)))
        .isEmpty();
    assertThat(ask("typed", PROBLEM)).contains("CsvWriter");
  }

  @Test
  void aWarningComesBeforeAToolOrElseWithItsResultAndDecidesNothing() {
    shop.write("pool.conf", "connection_timeout_seconds = 30\n").commit("Add the pool");
    shop.write("pool.conf", "connection_timeout_seconds = 5\n").commit("Give up sooner");
    shop.git("revert", "--no-edit", "HEAD");
    home.indexIn(shop.root());
    Map<String, ?> edit =
        Map.of(
            "file_path",
            "pool.conf",
            "old_string",
            "connection_timeout_seconds = 30",
            "new_string",
            "connection_timeout_seconds = 5");

    JsonNode claude =
        send(
            "before-tool",
            "claude",
            Map.of("session_id", "a", "tool_name", "Edit", "tool_input", edit));
    assertThat(context(claude)).contains("was reverted");
    assertThat(claude.propertyNames()).containsExactly("hookSpecificOutput");
    assertThat(claude.path("hookSpecificOutput").propertyNames())
        .containsExactly("hookEventName", "additionalContext");

    Map<String, ?> cursor =
        Map.of(
            "conversation_id",
            "b",
            "cursor_version",
            "3",
            "tool_name",
            "Write",
            "tool_input",
            edit);
    assertThat(send("before-tool", "claude", cursor)).isEmpty();
    assertThat(send("tool", "cursor", cursor).path("additional_context").asString())
        .contains("was reverted");
  }

  @Test
  void aPatchIsOneEditForEachHunk() {
    String patch =
        "*** Begin Patch\n*** Update File: a\n@@ f\n same\n-old\n+new\n@@\n+more\n*** Delete File: b\n*** End Patch";
    assertThat(
            HookPayload.parse(
                    Json.MAPPER.writeValueAsString(
                        Map.of("tool_name", "apply_patch", "tool_input", Map.of("command", patch))))
                .edits())
        .containsExactly(
            new PlannedEdit("a", "same\nold", "same\nnew"),
            new PlannedEdit("a", "", "more"),
            new PlannedEdit("b", "", ""));
  }

  @Test
  void anInterruptedCommandEndsTheTurn() {
    talk("now").asks("Migrate the ledger").answers("Starting.").save();
    send(
        "tool",
        "claude",
        Map.of(
            "session_id",
            "now",
            "tool_name",
            "PowerShell",
            "tool_input",
            Map.of("command", "migrate"),
            "is_interrupt",
            "true"));
    Product.eventually("the turn is indexed", () -> prompts().contains("Migrate the ledger"));
  }

  @Test
  void eachSubagentIsGivenAFixOnce() {
    fixedBefore();
    for (String subagent : List.of("", "first", "second")) {
      Map<String, ?> failure =
          Map.of("session_id", "s", "agent_id", subagent, "tool_input", PYTEST, "error", ERROR);
      assertThat(context(send("tool", "claude", failure))).as(subagent).contains(FIX);
      assertThat(send("tool", "claude", failure)).as(subagent).isEmpty();
    }
  }

  @Test
  void cursorReportsAFailureAsAnEventOfItsOwn() {
    fixedBefore();
    new Wiring(home.caller().environment(), Path.of("/opt/recollect"))
        .install(new Wiring.Request(List.of(Agent.CURSOR), null, false, Wiring.Others.LEAVE));
    assertThat(
            Json.MAPPER
                .readTree(home.path().resolve(".cursor/hooks.json"))
                .at("/hooks/postToolUseFailure/0/command")
                .asString())
        .endsWith("hook tool --agent cursor");
    assertThat(failInCursor().path("additional_context").asString()).contains(FIX);
  }

  private JsonNode failInCursor() {
    return send(
        "tool",
        "cursor",
        Map.of(
            "conversation_id",
            "c",
            "cursor_version",
            "3",
            "hook_event_name",
            "postToolUseFailure",
            "tool_input",
            PYTEST,
            "error_message",
            ERROR));
  }

  private void fixedBefore() {
    talk("old")
        .asks("run it")
        .fails("pytest", ERROR)
        .runs("pip install wombat", "ok")
        .runs("pytest", "3 passed")
        .save();
    home.indexIn(shop.root());
  }
}
