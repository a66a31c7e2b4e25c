package dev.recollect.frontend.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.eclipse.jetty.server.Request;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The real Claude Code, wired by {@code init} and as a plugin. */
final class RealClaudeCodeTest extends WithRealAgent {
  static final String CLAUDE = nativeProgram("@anthropic-ai/claude-code", "claude");

  private static final Map<String, ?> BASH = call("Bash", Map.of("command", "sh build.sh"));

  /** Not our tools, which need the rule that {@code init} adds. */
  private static final String ALLOWED = "--allowedTools=Bash,Read,Edit";

  @BeforeEach
  void pointAtTheModel() {
    user.set("ANTHROPIC_BASE_URL", MODEL)
        .set("ANTHROPIC_API_KEY", "scripted")
        .set("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
        .set("CLAUDE_CODE_TMPDIR", scratch.toString())
        // As with Anthropic's own service, tools are deferred unless they ask not to be.
        .set("ENABLE_TOOL_SEARCH", "true")
        .set("MCP_CONNECT_TIMEOUT_MS", "60000")
        .set("CLAUDE_CODE_MAX_RETRIES", "0");
  }

  @Test
  void aConversationItsSubagentItsForkAndItsCompaction() throws IOException {
    wire("claude");
    script(
        List.of(
            RECALL,
            BASH,
            call(
                "Agent",
                Map.of(
                    "description",
                    "Build",
                    "prompt",
                    "SUBTASK " + PROMPT,
                    "run_in_background",
                    false)),
            call("Read", Map.of("file_path", pool())),
            edit()),
        List.of(BASH, Map.of("say", "It fails.")));
    List<Request> requests = converse(0, CLAUDE, ALLOWED, "-p", PROMPT);
    assertEveryHookWasHeard(requests);
    assertSubagentGetsOnlyTheFix(requests);
    assertThat(requests.getFirst().count("recollect__hook")).as("the hooks' tool").isZero();
    assertTurnIsRead("claude");

    script(List.of(), List.of());
    Request forked = converse(0, CLAUDE, "--continue", "--fork-session", "-p", PROMPT).getLast();
    forked.holdsOnce(BRIEFING);
    assertThat(forked.count(MEMORY)).isEqualTo(requests.getLast().count(MEMORY));

    converse(0, CLAUDE, "--continue", "-p", "/compact");
    Request compacted = converse(0, CLAUDE, "--continue", "-p", PROMPT).getLast();
    assertThat(compacted.count(FIX)).as("what the compaction dropped").isZero();
    // By now the conversations above match the prompt best, so which memory comes is left open.
    compacted.holdsOnce("What the user asked in this conversation", "found earlier work like this");
    user.run("index");
    assertNothingIsSkipped();
  }

  @Test
  void aTurnThatEndsInARateLimitLeavesACheckpointAndItsCommandsEdits() throws IOException {
    new TestRepo(user.home()).write(".claude/settings.json", "{\"bashEditDiffEnabled\": true}");
    wire("claude");
    startATask();
    script(
        List.of(
            call("Bash", Map.of("command", "echo 'retries = 3' >> pool.conf")),
            Map.of("status", 429)),
        List.of());
    String session = UUID.randomUUID().toString();
    converse(1, CLAUDE, ALLOWED, "--session-id", session, "-p", "Retry three times");
    assertCheckpointIsOf(session);
    assertThat(
            user.run("export", "--type", "agent_turn")
                .lines()
                .map(Json.MAPPER::readTree)
                .filter(turn -> turn.path("session").asString().equals(session)))
        .singleElement()
        .satisfies(turn -> assertThat(turn.path("files").toString()).contains("pool.conf"));
  }

  @Test
  void thePluginIsValidAndInitDoesNotDoubleIt() throws IOException {
    wire("claude");
    String checkout = Path.of("").toAbsolutePath().toString();
    for (String words :
        List.of(
            "validate|" + checkout,
            "validate|" + checkout + "/plugin",
            "marketplace|add|" + checkout,
            "install|recollect@recollect")) {
      Product.Outcome outcome = offline((CLAUDE + "|plugin|" + words).split("\\|", -1));
      assertThat(outcome.code()).as(outcome.out() + outcome.err()).isZero();
      // It also says what a listing in the plugin directory would need, which is no part of this.
      assertThat(outcome.out()).doesNotContain("passed with warnings");
    }
    user.set("PATH", checkout + ":" + user.variables().get("PATH"));
    assertThat(user.run("init", "--yes", "--agent", "claude"))
        .contains("remove hooks, as the plugin has its own");
    assertThat(user.home().resolve(".claude/skills/recollect/SKILL.md")).doesNotExist();

    script(List.of(RECALL, BASH, call("Read", Map.of("file_path", pool())), edit()), List.of());
    List<Request> requests = converse(0, CLAUDE, ALLOWED, "-p", PROMPT);
    assertEveryHookWasHeard(requests);
    assertThat(requests.getFirst().count("mcp__recollect__")).as("a second server").isZero();
    assertTurnIsRead("claude");
  }

  private Map<String, ?> edit() {
    return call("Edit", Map.of("file_path", pool(), "old_string", SLOW, "new_string", FAST));
  }
}
