package dev.recollect.frontend.hook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.recollect.base.util.Json;
import dev.recollect.base.wire.HomeFiles;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real Codex and Gemini CLI, against a scripted model, with no network but loopback. */
final class RealAgentsTest {
  private static final Path PROGRAMS = TestHome.CACHE.resolve("agents/node_modules/.bin");
  private static final String ERROR = "error: no such widget as sprocket";
  private static final String PROMPT = "Again: " + WithHooks.PROBLEM;

  /** Nothing else lives in the namespace, so any port is free. */
  private static final String PORT = "8080";

  @TempDir Path scratch;
  private Product user;
  private TestRepo shop;

  @BeforeEach
  void makeHistory() {
    user = new Product(scratch).set("RECOLLECT_HOOK_TIMEOUT_MS", "9000");
    assumeTrue(Files.isDirectory(PROGRAMS), "needs Codex and Gemini CLI, which .ci/run installs");
    assumeTrue(
        user.execute(scratch, "", "sh", "-c", "unshare -rn ip link set lo up").code() == 0,
        "needs Linux user namespaces, unshare and ip");
    shop =
        TestRepo.at(user.home().resolve("shop"))
            .write("build.sh", "echo '" + ERROR + "'; exit 3\n");
    new TestConversation(user.home(), "fix", shop.root())
        .at(TestConversation.HOUR_AGO.minusSeconds(3600))
        .asks("Build it")
        .fails("sh build.sh", ERROR)
        .runs("widgets install sprocket", "ok")
        .runs("sh build.sh", "built")
        .answers("Built.")
        .save();
    new TestConversation(user.home(), "old", shop.root())
        .asks(WithHooks.PROBLEM)
        .answers("Quote the memo field in CsvWriter.")
        .save();
  }

  @AfterEach
  void stop() {
    user.close();
  }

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
        base_url = "http://127.0.0.1:%s/v1"
        wire_api = "responses"
        """
                .formatted(PORT));
    // The first flag stands for the user's trusting our hooks; Codex's own sandbox cannot nest in
    // ours.
    converse(
        "codex",
        "exec",
        "--dangerously-bypass-hook-trust",
        "--dangerously-bypass-approvals-and-sandbox",
        PROMPT);
  }

  @Test
  void gemini() throws IOException {
    new TestRepo(user.home())
        .write(
            ".gemini/settings.json",
            "{\"security\": {\"auth\": {\"selectedType\": \"gemini-api-key\"}}}");
    user.set("GEMINI_API_KEY", "scripted")
        .set("GOOGLE_GEMINI_BASE_URL", "http://127.0.0.1:" + PORT)
        .set("GEMINI_CLI_TRUST_WORKSPACE", "true");
    converse("gemini", "--yolo", "--model", "gemini-2.5-flash", "--prompt", PROMPT);
  }

  private void converse(String agent, String... args) throws IOException {
    user.run("init", "--yes", "--agent", agent);
    user.runIn(shop.root(), "index");
    Path log = scratch.resolve("requests.jsonl");
    List<String> command =
        new ArrayList<>(
            List.of(
                "unshare",
                "-rn",
                "sh",
                "-c",
                "ip link set lo up && exec \"$@\"",
                "sh",
                "node",
                Path.of("src/test/resources/agents/scripted-model.mjs").toAbsolutePath().toString(),
                PORT,
                log.toString(),
                PROGRAMS.resolve(agent).toString()));
    command.addAll(List.of(args));
    Product.Outcome outcome = user.execute(shop.root(), "", command.toArray(String[]::new));
    assertThat(outcome.code()).as(outcome.err()).isZero();
    assertThat(outcome.out()).as(outcome.err()).contains("The scripted answer.");

    List<String> requests = Files.readAllLines(log);
    assertThat(requests).hasSize(3);
    assertThat(requests.get(0).contains("The last conversation here")).as("the briefing").isTrue();
    assertThat(requests.get(0).contains("Quote the memo field")).as("the prompt's memory").isTrue();
    assertThat(requests.get(0).contains("recollect/SKILL.md")).as("the skill").isTrue();
    assertThat(requests.get(1).contains("1 memory item(s) for"))
        .as("recall, without this conversation")
        .isTrue();
    assertThat(requests.get(2).contains("fixed by: widgets install sprocket"))
        .as("the failed command's fix")
        .isTrue();

    Product.eventually(
        "the stop hook indexes the turn",
        () -> user.run("export", "--type", "agent_turn").contains("The scripted answer."));
    assertThat(
            user.run("export", "--type", "agent_turn")
                .lines()
                .map(Json.MAPPER::readTree)
                .filter(turn -> turn.path("agent").asString().equals(agent)))
        .singleElement()
        .satisfies(
            turn -> {
              assertThat(turn.path("prompt").asString()).isEqualTo(PROMPT);
              assertThat(turn.path("repo").asString()).isEqualTo("shop");
              assertThat(turn.path("commands").toString()).contains("sh build.sh");
              assertThat(turn.path("errors").toString()).contains(ERROR);
              assertThat(turn.toString())
                  .doesNotContain(
                      "CsvWriter", "widgets install", "ecollect-context", "hook_context");
              assertThat(user.runIn(shop.root(), "injected"))
                  .contains(turn.path("session").asString());
            });
    assertThat(new HomeFiles(user.dataHome()).hookErrors()).doesNotExist();
  }
}
