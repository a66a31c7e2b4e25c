package dev.recollect.component.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.McpSession;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A secret that the owner typed into a file reaches no agent, and stays in the file. */
final class HandwrittenSecretsTest {
  private static final String TOKEN = "ghp_" + "a1B2c3D4e5F6".repeat(3);
  private static final String MARK = "«REDACTED:GITHUB_TOKEN»";
  private static final List<String> FILES = List.of("truths.md", "tasks.md", "FINDINGS.md");

  @Test
  void itIsMaskedOnEveryPathAndSurvivesTheAgentsChanges(@TempDir Path scratch) throws IOException {
    try (Product product = new Product(scratch).set("RECOLLECT_HOOK_TIMEOUT_MS", "60000")) {
      Path shop = TestRepo.at(product.home().resolve("shop")).root();
      product.runIn(shop, "truth", "add", "The deploy bot uses PLACE");
      product.runIn(shop, "finding", "add", "The runner rejects PLACE");
      product.runIn(shop, "task", "add", "Rotate PLACE soon");
      product.runIn(shop, "task", "start");
      Path shelf = product.dataHome().resolve("knowledge/shop");
      for (String file : FILES) {
        Files.writeString(
            shelf.resolve(file), Files.readString(shelf.resolve(file)).replace("PLACE", TOKEN));
      }

      assertMasked(product.callIn(shop, "{\"session_id\":\"s\"}", "hook", "session-start").out());
      for (String kind : List.of("truth", "task", "finding")) {
        assertMasked(product.runIn(shop, kind, "list"));
        assertMasked(product.jsonIn(shop, kind, "list").toString());
      }
      try (McpSession agent = product.mcp(shop, "--tools", "full")) {
        for (String tool :
            List.of("get_tasks", "get_truths", "get_findings", "session_start", "export_project")) {
          assertMasked(agent.text(tool, Map.of("project", "shop")));
        }
        assertMasked(agent.text("task", Map.of("action", "list")));
        String export = agent.text("export_project", Map.of("project", "shop"));
        agent.text("import_project", Map.of("data", export, "overwrite", true));
        assertMasked(agent.text("task", Map.of("action", "complete", "id", "Rotate " + MARK)));
      }

      for (String file : FILES) {
        assertThat(shelf.resolve(file)).content().contains(TOKEN).doesNotContain(MARK);
      }
      assertThat(shelf.resolve("tasks.md")).content().contains("[x] Rotate");
    }
  }

  private static void assertMasked(String reply) {
    assertThat(reply).contains(MARK).doesNotContain("a1B2c3");
  }
}
