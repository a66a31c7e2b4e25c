package dev.recollect.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.TestRepo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/**
 * From a hook's event to its reply, as the real Claude Code reports them: over MCP, and as a
 * process.
 */
final class ClaudeHooksBenchmark implements Benchmark {
  private static final int ROUNDS = 3;
  private static final int COMMANDS = 15;

  @Override
  public void run(Bench bench) throws Exception {
    Product user =
        bench
            .newUser()
            .set("RECOLLECT_MODEL", "none")
            .set("ANTHROPIC_BASE_URL", "http://127.0.0.1:8080")
            .set("ANTHROPIC_API_KEY", "scripted")
            .set("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
            .set(
                "SCRIPT",
                Json.MAPPER.writeValueAsString(
                    Map.of(
                        "main",
                        Collections.nCopies(
                            COMMANDS,
                            Map.of("tool", "Bash", "input", Map.of("command", "true"))))));
    TestRepo repo = TestRepo.at(user.home().resolve("shop"));
    Map<String, List<Double>> overMcp = new TreeMap<>();
    Map<String, List<Double>> asProcess = new TreeMap<>();
    for (int round = 0; round < ROUNDS; round++) {
      // An old Claude Code is given processes.
      converse(user, repo, "2.1.100", asProcess);
      converse(user, repo, "2.1.358", overMcp);
    }
    for (String event : List.of("UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop")) {
      double mcp = Bench.median(overMcp.get(event));
      double process = Bench.median(asProcess.get(event));
      bench.report(
          event, "%.1f ms over MCP = %.2f x a process's %.1f ms", mcp, mcp / process, process);
    }
  }

  private static void converse(
      Product user, TestRepo repo, String version, Map<String, List<Double>> millis)
      throws Exception {
    new TestRepo(user.home())
        .write(".claude.json", "{\"lastReleaseNotesSeen\": \"" + version + "\"}");
    user.runIn(repo.root(), "init", "--yes", "--agent", "claude");
    ProcessBuilder builder =
        new ProcessBuilder(
            "unshare",
            "-rn",
            "sh",
            "-c",
            "ip link set lo up && exec \"$@\"",
            "sh",
            "node",
            Path.of("src/test/resources/agents/scripted-model.mjs").toAbsolutePath().toString(),
            "8080",
            "/dev/null",
            TestHome.CACHE
                .resolve("agents/node_modules/@anthropic-ai/claude-code-linux-x64/claude")
                .toString(),
            "--allowedTools=Bash",
            "--output-format=stream-json",
            "--verbose",
            "--include-hook-events",
            "-p",
            "Check that the exporter still builds");
    builder.environment().clear();
    builder.environment().putAll(user.variables());
    Process claude =
        builder
            .directory(repo.root().toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    Map<String, Long> started = new HashMap<>();
    claude
        .inputReader(UTF_8)
        .lines()
        .forEach(
            line -> {
              long now = System.nanoTime();
              JsonNode event = Json.MAPPER.readTree(line);
              String hook = event.path("hook_id").asString("");
              if (event.path("subtype").asString("").equals("hook_started")) {
                started.put(hook, now);
              } else if (event.path("subtype").asString("").equals("hook_response")) {
                assertThat(event.path("outcome").asString()).as(line).isEqualTo("success");
                millis
                    .computeIfAbsent(event.path("hook_event").asString(), _ -> new ArrayList<>())
                    .add((now - started.get(hook)) / 1e6);
              }
            });
    assertThat(Product.exitCode(claude)).isZero();
  }
}
