package dev.recollect.feature.knowledge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.Machine;
import dev.recollect.testing.McpSession;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestRepo;
import dev.recollect.testing.WithMachines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Tasks, notes, the review queue and the core tools that write, through MCP and the commands. */
final class TasksAndNotesTest extends WithMachines {
  private static final String FILE = "app/tasks.md";

  private List<String> lines(String section) {
    return Machine.column(
        laptop.data("get_tasks", "project", "app", "status", "all").at("/items/" + section),
        "line");
  }

  private JsonNode update(String item, Map<String, ?> updates) {
    return laptop
        .data("update_task", "project", "app", "item", item, "updates", updates)
        .path("task");
  }

  private static String idIn(String reply) {
    return Pattern.compile("\\(id (\\w+)\\)")
        .matcher(reply)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  @Test
  void aTaskWriteKeepsWhatWasWrittenByHand() {
    String top =
        "# Plan\r\n\r\nMy prose.\r\n\r\n## Active\r\n\r\n- [ ] Ship it\r\n  - first this\r\n\r\n## Blocked\r\n\r\n- [ ] Wait for legal\r\n\r\n## Queue\r\n";
    laptop.write(FILE, top);
    String id =
        laptop.data("add_task", "project", "app", "item", "Add jitter").at("/ids/0").asString();
    update(id, Map.of("context", "line one\nline two"));
    assertThat(
            update("bid:" + id, Map.of("context", "more", "priority", "high"))
                .path("context")
                .asString())
        .isEqualTo("line one\nline two; more");
    assertThat(laptop.read(FILE)).startsWith(top);
    assertThat(
            laptop.data("get_tasks", "project", "app", "item", "legal").path("heading").asString())
        .isEqualTo("Blocked");

    laptop.data("complete_task", "project", "app", "item", "Ship it");
    assertThat(laptop.read(FILE))
        .containsPattern("## Done\r\n\r\n- \\[x] Ship it .*\r\n  - first this\r\n");
  }

  @Test
  void aPriorityCanBeRemoved() {
    laptop.data(
        "add_task", "project", "app", "item", List.of("One [high]", "Two [low]", "Three [low]"));
    laptop
        .mcp()
        .text(
            "task",
            Map.of("action", "update", "id", "Three", "repo", "app", "clear_priority", true));
    update("One", Map.of("clear_priority", true));
    assertThat(
            laptop
                .call(
                    "task", "update", "Two", "-p", "app", "--clear-priority", "--priority", "high")
                .err())
        .contains("not both");
    assertThat(lines("Queue")).containsExactlyInAnyOrder("One", "Two [low]", "Three");
    laptop.run("task", "update", "Two", "-p", "app", "--clear-priority");
    assertThat(lines("Queue")).containsExactlyInAnyOrder("One", "Two", "Three");
  }

  @Test
  void tasksMoveByPriorityPinAndPosition() {
    laptop.data(
        "add_task",
        "project",
        "app",
        "item",
        List.of("One", "Two [low]", "Three [high]", "Four", "Five"));
    laptop.data("update_task", "project", "app", "updates", Map.of("work_next", true));
    assertThat(laptop.data("pin_task", "project", "app", "item", "Four").path("pinned").asBoolean())
        .isTrue();
    assertThat(lines("Active")).containsExactly("Three [high]");
    assertThat(lines("Queue")).containsExactly("Four [pinned]", "One", "Two [low]", "Five");
    assertThat(
            laptop
                .data("complete_task", "project", "app", "item", List.of("Q2", "Q3", "Six"))
                .path("errors"))
        .hasSize(1);
    laptop.data("remove_task", "project", "app", "item", "Five");
    laptop.data("pin_task", "project", "app", "item", "Four", "unpin", true);
    assertThat(laptop.data("get_tasks", "summary", true).at("/projects/0/counts").toString())
        .isEqualTo("{\"Active\":1,\"Queue\":1,\"Done\":2}");

    laptop.data("tidy_done_tasks", "project", "app", "keep", 1, "dry_run", true);
    assertThat(lines("Done")).containsExactly("Two [low]", "One");
    laptop.data("tidy_done_tasks", "project", "app", "keep", 1);
    assertThat(lines("Done")).containsExactly("Two [low]");
    assertThat(laptop.read(".config/task-archive/app.md")).contains("- [x] One");
  }

  @Test
  void anIssueIsOpenedThroughGhInTheCheckoutAndLinked() throws IOException {
    TestRepo shop = TestRepo.at(scratch.resolve("shop"));
    Path gh =
        Files.writeString(
            Files.createDirectory(scratch.resolve("bin")).resolve("gh"),
            "#!/bin/sh\nprintf '%s\\n' \"$@\" > asked\necho https://github.com/acme/shop/issues/12\n");
    assertThat(gh.toFile().setExecutable(true)).isTrue();
    String path = product.variables().get("PATH");
    try (Machine services =
        new Machine(product, laptop.store()).set("PATH", gh.getParent() + ":" + path)) {
      services
          .write("app/phren.project.yaml", "sourcePath: " + shop.root() + "\n")
          .data("add_task", "project", "app", "item", "--web $(date)");
      assertThat(
              services
                  .data(
                      "update_task",
                      "project",
                      "app",
                      "item",
                      "web",
                      "updates",
                      Map.of("create_issue", true))
                  .at("/task/githubIssue")
                  .asInt())
          .isEqualTo(12);
    } finally {
      product.set("PATH", path);
    }
    assertThat(shop.root().resolve("asked"))
        .hasContent("issue\ncreate\n--title=--web $(date)\n--body=");
    assertThat(laptop.read(FILE))
        .contains("  GitHub: #12 https://github.com/acme/shop/issues/12\n");
    assertThat(update("web", Map.of("github_issue", 7)).path("githubIssue").asInt()).isEqualTo(7);
    assertThat(update("web", Map.of("unlink_github", true)).has("githubIssue")).isFalse();
    assertThat(
            laptop.refusal(
                "update_task",
                "project",
                "app",
                "item",
                "web",
                "updates",
                Map.of("github_url", "javascript:1")))
        .contains("a GitHub link is");
  }

  @Test
  void aCheckpointLastsUntilItsTaskIsDone() {
    laptop.run("task", "add", "-p", "app", "Add jitter");
    laptop.run(
        "task",
        "checkpoint",
        "-p",
        "app",
        "jitter",
        "Tried full jitter\nFailing tests: a, b\nNext: clamp first");
    JsonNode checkpoint = laptop.data("get_tasks", "project", "app").at("/checkpoints/0");
    assertThat(
            checkpoint.at("/resumptionHint/nextStep").asString() + checkpoint.path("failingTests"))
        .isEqualTo("clamp first[\"a\",\"b\"]");
    laptop.run("task", "done", "-p", "app", "jitter");
    assertThat(laptop.store().resolve(".sessions")).isEmptyDirectory();
  }

  @Test
  void aNoteIsEditedPromotedAndRemoved() {
    String id =
        laptop
            .data(
                "add_note",
                "project",
                "app",
                "text",
                "## Plan\n\n- one\n- two",
                "date",
                "2026-01-02")
            .at("/note/id")
            .asString();
    laptop.run("note", "-p", "app", "Written", "today");
    assertThat(Machine.column(laptop.data("get_notes", "project", "app").path("notes"), "text"))
        .containsExactly("Written today", "## Plan\n\n- one\n- two");
    laptop.data("edit_note", "project", "app", "note", id, "text", "Keep UTC");
    assertThat(
            laptop
                .data("promote_note", "project", "app", "note", "utc", "findingType", "decision")
                .path("finding")
                .asString())
        .isEqualTo("[decision] Keep UTC");
    assertThat(
            laptop
                .data("get_notes", "project", "app", "date", "2026-01-02")
                .at("/notes/0/promoted")
                .asBoolean())
        .isTrue();
    laptop.data("remove_note", "project", "app", "note", id);
    assertThat(laptop.store().resolve("app/notes/2026-01-02.md")).doesNotExist();
  }

  @Test
  void reviewItemsAreEditedApprovedAndRejected() {
    laptop
        .write("app/FINDINGS.md", "- Old advice\n")
        .write(
            "app/review.md",
            "## Review\n- [2026-01-01] [confidence 0.55] Retries want jiter\n- [2026-01-01] Noise\n## Stale\n- [2026-01-01] Old advice\n");
    assertThat(Machine.column(laptop.data("get_review_queue").path("items"), "risky"))
        .containsExactly("true", "false", "true");
    laptop.data(
        "manage_review_item",
        "project",
        "app",
        "line",
        "M1",
        "action",
        "edit",
        "new_text",
        "Retries want jitter");
    laptop.run("review", "approve", "Retries want jitter");
    laptop.data(
        "manage_review_item", "project", "app", "line", "- [2026-01-01] Noise", "action", "reject");
    laptop.run("review", "reject", "Old advice");
    assertThat(laptop.run("review")).contains("Nothing waits");
    assertThat(
            laptop
                .json("finding", "list", "-p", "app", "--history")
                .path("findings")
                .valueStream()
                .map(row -> row.path("text").asString() + " " + row.path("status").asString()))
        .containsExactlyInAnyOrder("Retries want jitter active", "Old advice retracted");
  }

  @Test
  void theFirstRememberMakesTheStoreAndTheProject() {
    TestRepo shop = TestRepo.at(scratch.resolve("shop"));
    try (Product newcomer = new Product(scratch);
        McpSession mcp = newcomer.mcp(shop.root())) {
      assertThat(mcp.request("tools/list", Map.of()).toString().getBytes(UTF_8))
          .hasSizeLessThan(6000);
      String id = idIn(mcp.text("remember", Map.of("text", "Quokkas page by fifty")));
      assertThat(newcomer.dataHome().resolve("knowledge/shop/FINDINGS.md"))
          .content()
          .contains("- Quokkas page by fifty");
      assertThat(newcomer.dataHome().resolve("knowledge/.git")).isDirectory();
      mcp.text("remember", Map.of("text", "Quokkas sleep at noon", "repo", "elsewhere"));
      mcp.text(
          "remember", Map.of("text", "Quokkas are everywhere", "repo", "global", "tag", "truth"));
      assertThat(mcp.text("recall", Map.of("query", "quokkas")))
          .contains(id, "everywhere")
          .doesNotContain("noon");
      assertThat(mcp.text("recall", Map.of("query", "quokkas", "repo", "elsewhere")))
          .contains("noon")
          .doesNotContain("fifty");

      mcp.text("revise", Map.of("id", id, "action", "edit", "text", "Quokkas page by sixty"));
      mcp.text("revise", Map.of("id", id, "action", "rate", "text", "helpful"));
      assertThat(mcp.text("get", Map.of("id", id))).contains("sixty");
      String next =
          idIn(
              mcp.text(
                  "revise",
                  Map.of("id", id, "action", "supersede", "text", "Quokkas page by cursor")));
      assertThat(mcp.text("get", Map.of("id", id))).contains("[superseded]");
      mcp.text("revise", Map.of("id", next, "action", "retract", "text", "never shipped"));
      assertThat(mcp.text("recall", Map.of("query", "quokkas page")))
          .doesNotContain("sixty", "cursor");

      mcp.text("task", Map.of("action", "add", "text", "Add jitter", "priority", "high"));
      mcp.text("task", Map.of("action", "start"));
      assertThat(mcp.text("task", Map.of("action", "list"))).contains("Active: Add jitter [high]");
      mcp.text("task", Map.of("action", "complete", "id", "jitter"));
      assertThat(mcp.text("task", Map.of("action", "list"))).isEqualTo("No open tasks.");

      String issue =
          idIn(
              mcp.text(
                  "remember",
                  Map.of("symptoms", "Wombat hangs", "root_cause", "A lock", "fix", "Free it")));
      mcp.text("revise", Map.of("id", issue, "action", "edit", "text", "Drop the lock"));
      assertThat(mcp.text("recall", Map.of("query", "wombat hangs")))
          .contains("SI-", "Drop the lock");
    }
  }
}
