package dev.recollect.compat.phren.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.testing.McpSession;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

final class HookToolsTest {
  private static Product user;
  private static McpSession mcp;

  @BeforeAll
  static void connect(@TempDir Path scratch) {
    user = new Product(scratch);
    mcp = user.mcp(TestRepo.at(user.home().resolve("shop")).root(), "--tools", "full");
  }

  @AfterAll
  static void disconnect() {
    user.close();
  }

  @Test
  void hooksAreSwitchedForAllForAnAgentAndForAProjectsEvent() {
    assertThat(data("toggle_hooks", Map.of("enabled", false)).path("global").asBoolean()).isTrue();
    assertThat(data("list_hooks", Map.of()).path("globalEnabled").asBoolean()).isFalse();
    data("toggle_hooks", Map.of("enabled", false, "clear", true));
    data("toggle_hooks", Map.of("enabled", false, "tool", "Codex"));
    assertThat(
            data("toggle_hooks", Map.of("enabled", false, "project", "shop", "event", "prompt"))
                .path("event")
                .asString())
        .isEqualTo("UserPromptSubmit");
    JsonNode listing = data("list_hooks", Map.of("project", "shop"));
    assertThat(off(listing.path("tools"), "tool")).containsExactly("codex");
    assertThat(off(listing.at("/projectHooks/events"), "event"))
        .containsExactly("UserPromptSubmit");
    assertThat(
            mcp.call("toggle_hooks", Map.of("enabled", true, "event", "Stop"))
                .path("isError")
                .asBoolean())
        .isTrue();
    assertThat(user.run("hooks", "enable", "--agent", "codex")).containsPattern("codex +on");
  }

  @Test
  void aCustomHookIsAddedFailsVisiblyAndIsRemoved() {
    assertThat(
            data(
                    "add_custom_hook",
                    Map.of("event", "pre-index", "command", "false", "timeout", 9000))
                .path("total")
                .asInt())
        .isOne();
    assertThat(data("list_hooks", Map.of()).at("/customHooks/0/command").asString())
        .isEqualTo("false");
    user.run("index");
    assertThat(data("list_hook_errors", Map.of("limit", 1)).at("/errors/0").asString())
        .endsWith("pre-index: false exited with 1");
    assertThat(data("remove_custom_hook", Map.of("event", "pre-index", "command", "fal")))
        .hasToString("{\"removed\":1,\"remaining\":0}");
    assertThat(mcp.call("remove_custom_hook", Map.of("event", "pre-index")).toString())
        .contains("NOT_FOUND");
  }

  @Test
  void doctorFixMendsTheWiring() throws IOException {
    user.run("init", "--yes", "--agent", "codex");
    Path hooks = user.home().resolve(".codex/hooks.json");
    String wired = Files.readString(hooks);
    Files.delete(hooks);
    assertThat(data("doctor_fix", Map.of()).path("checks").toString())
        .contains("{\"name\":\"codex\",\"ok\":true");
    assertThat(hooks).hasContent(wired);
  }

  private static JsonNode data(String tool, Map<String, ?> arguments) {
    return Json.MAPPER.readTree(mcp.text(tool, arguments)).path("data");
  }

  private static List<String> off(JsonNode rows, String name) {
    return rows.valueStream()
        .filter(row -> !row.path("enabled").asBoolean())
        .map(row -> row.path(name).asString())
        .toList();
  }
}
