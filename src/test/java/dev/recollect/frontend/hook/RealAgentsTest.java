package dev.recollect.frontend.hook;

import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.server.Request;
import org.junit.jupiter.api.Test;

/**
 * The real Codex, Gemini CLI, Copilot CLI and OpenCode. Claude Code has {@link RealClaudeCodeTest}.
 */
final class RealAgentsTest extends WithRealAgent {
  private static final Map<String, ?> BASH =
      call("bash", Map.of("command", "sh build.sh", "description", "Build"));

  @Test
  void codex() throws IOException {
    new TestRepo(user.home())
        .write(
            ".codex/config.toml",
            """
        model = "scripted"
        model_provider = "scripted"
        # On a busy machine, Codex would send its first request without the tools of a slow server.
        mcp_optional_startup_grace_ms = 60000

        [model_providers.scripted]
        name = "scripted"
        base_url = "%s/v1"
        wire_api = "responses"
        """
                .formatted(MODEL));
    wire("codex");
    String patch =
        "apply_patch <<'END'\n*** Begin Patch\n*** Update File: pool.conf\n@@\n-%s\n+%s\n*** End Patch\nEND"
            .formatted(SLOW, FAST);
    script(
        List.of(
            RECALL,
            call("exec_command", Map.of("cmd", "sh build.sh")),
            call("exec_command", Map.of("cmd", patch))),
        List.of());
    // The first flag stands for the user's trusting our hooks; Codex's own sandbox cannot nest in
    // ours.
    assertEveryHookWasHeard(
        converse(
            0,
            PACKAGES.resolve(".bin/codex").toString(),
            "exec",
            "--dangerously-bypass-hook-trust",
            "--dangerously-bypass-approvals-and-sandbox",
            PROMPT));
    assertTurnIsRead("codex");
  }

  @Test
  void gemini() throws IOException {
    new TestRepo(user.home())
        .write(
            ".gemini/settings.json",
            "{\"security\": {\"auth\": {\"selectedType\": \"gemini-api-key\"}}}");
    user.set("GEMINI_API_KEY", "scripted")
        .set("GOOGLE_GEMINI_BASE_URL", MODEL)
        .set("GEMINI_CLI_TRUST_WORKSPACE", "true");
    wire("gemini");
    script(
        List.of(
            RECALL,
            call("run_shell_command", Map.of("command", "sh build.sh")),
            call(
                "replace",
                Map.of(
                    "file_path",
                    pool(),
                    "instruction",
                    "Sooner",
                    "old_string",
                    SLOW,
                    "new_string",
                    FAST))),
        List.of());
    assertEveryHookWasHeard(
        converse(
            0,
            PACKAGES.resolve(".bin/gemini").toString(),
            "--yolo",
            "--model",
            "gemini-2.5-flash",
            "--prompt",
            PROMPT));
    assertTurnIsRead("gemini");
  }

  @Test
  void copilot() throws IOException {
    user.set("COPILOT_OFFLINE", "true")
        .set("COPILOT_PROVIDER_BASE_URL", MODEL + "/v1")
        .set("COPILOT_MODEL", "scripted");
    wire("copilot");
    script(
        List.of(
            RECALL,
            BASH,
            call(
                "task",
                Map.of(
                    "name",
                    "builder",
                    "description",
                    "Build",
                    "agent_type",
                    "general-purpose",
                    "prompt",
                    "SUBTASK " + PROMPT)),
            call("edit", Map.of("path", pool(), "old_str", SLOW, "new_str", FAST))),
        List.of(BASH, Map.of("say", "It fails.")));
    List<Request> requests =
        converse(0, nativeProgram("@github/copilot", "copilot"), "--allow-all-tools", "-p", PROMPT);
    assertEveryHookWasHeard(requests);
    assertSubagentGetsOnlyTheFix(requests);
    assertTurnIsRead("copilot");
  }

  @Test
  void openCode() throws IOException {
    new TestRepo(user.home())
        .write(
            ".config/opencode/opencode.json",
            """
        {"model": "scripted/scripted", "provider": {"scripted": {"npm": "@ai-sdk/openai-compatible",
          "options": {"baseURL": "%s/v1"}, "models": {"scripted": {}}}}}
        """
                .formatted(MODEL));
    // At each start it would install a package of types for plugins, and retry for a minute.
    user.set("OPENCODE_DISABLE_MODELS_FETCH", "true").set("npm_config_offline", "true");
    wire("opencode");
    startATask();
    script(
        List.of(
            RECALL,
            BASH,
            call(
                "task",
                Map.of(
                    "description",
                    "Build",
                    "subagent_type",
                    "general",
                    "prompt",
                    "SUBTASK " + PROMPT)),
            call("edit", Map.of("filePath", pool(), "oldString", SLOW, "newString", FAST))),
        List.of(BASH, Map.of("say", "It fails.")));
    // It would put quotes around an argument that has spaces.
    List<Request> requests =
        converse(
            0, "sh", "-c", "exec \"$0\" run $1", nativeProgram("opencode", "bin/opencode"), PROMPT);
    assertEveryHookWasHeard(requests);
    assertSubagentGetsOnlyTheFix(requests);
    assertCheckpointIsOf(assertTurnIsRead("opencode").path("session").asString());
  }
}
