package dev.recollect.feature.knowledge.sync;

import static dev.recollect.testing.Machine.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.Machine;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.TestRepo;
import dev.recollect.testing.WithMachines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Real clones of one bare repository. */
final class SyncTest extends WithMachines {
  private String remote;
  private Machine desktop;

  @BeforeEach
  void shareAStore() {
    remote = bare("remote.git");
    laptop.data("add_finding", "project", "app", "finding", "Otter listens on port 8080");
    laptop.write("app/CLAUDE.md", "# app\n\nRun make.\n").run("sync", "--remote", remote);
    desktop = machine("desktop");
    desktop.run("sync", "--remote", remote);
  }

  @Test
  void findingsAndTasksOfTwoMachinesMergeWithoutConflict() {
    for (Machine machine : List.of(laptop, desktop)) {
      String name = machine.store().getFileName().toString();
      for (String project : List.of("app", "fresh")) {
        machine.data(
            "add_finding",
            "project",
            project,
            "finding",
            name.equals("laptop") ? "Quokka builds need Java" : "Walrus logs rotate nightly");
        machine.data("add_task", "project", project, "item", "Task from " + name);
      }
    }
    assertThat(laptop.data("push_changes", "message", "From the laptop").path("pushed").asBoolean())
        .isTrue();
    assertThat(desktop.data("push_changes").at("/stores/0/conflicts")).isEmpty();
    laptop.run("sync");

    for (String project : List.of("app", "fresh")) {
      assertThat(laptop.read(project + "/FINDINGS.md"))
          .containsOnlyOnce("Quokka")
          .containsOnlyOnce("Walrus")
          .isEqualTo(desktop.read(project + "/FINDINGS.md"));
      assertThat(laptop.read(project + "/tasks.md"))
          .contains("Task from laptop", "Task from desktop")
          .containsOnlyOnce("## Queue");
    }
    assertThat(laptop.data("search_knowledge", "query", "walrus").path("results")).hasSize(2);
    assertThat(laptop.repo().git("rev-parse", "HEAD"))
        .isEqualTo(desktop.repo().git("rev-parse", "HEAD"));
    assertThat(laptop.repo().git("status", "--porcelain")).isEmpty();
    assertThat(laptop.repo().git("log", "--format=%s")).contains("From the laptop");
    assertThat(laptop.repo().git("ls-files")).doesNotContain(".runtime");
    assertThat(laptop.run("sync")).contains("up to date");
  }

  @Test
  void aTrueConflictLosesNeitherSide() throws IOException {
    laptop
        .replace("app/FINDINGS.md", "8080", "9090")
        .replace("app/CLAUDE.md", "make", "gradle")
        .run("sync");
    assertThat(
            desktop
                .replace("app/FINDINGS.md", "8080", "7070")
                .replace("app/CLAUDE.md", "make", "bazel")
                .run("sync"))
        .contains("review queue");
    laptop.run("sync");

    JsonNode items = laptop.data("get_review_queue", "project", "app").path("items");
    assertThat(column(items, "section")).containsExactly("Conflicts", "Conflicts");
    assertThat(column(items, "text")).contains("Otter listens on port 9090");
    assertThat(laptop.read("app/FINDINGS.md") + laptop.read("app/CLAUDE.md"))
        .contains("7070", "bazel")
        .doesNotContain("<<<<");
    assertThat(laptop.read(column(items, "text").getFirst().replaceFirst(".* is in ", "")))
        .contains("gradle");

    assertThat(laptop.run("review")).contains("approving replaces: Otter listens on port 7070");
    assertThat(laptop.call("review", "approve", "CLAUDE.md").err()).contains("is no finding");
    assertThat(laptop.run("review", "approve", "port 9090")).contains("supersedes", "7070");
    assertThat(laptop.run("finding", "list", "-p", "app"))
        .contains("9090")
        .doesNotContain("7070", "CLAUDE.md");
  }

  @Test
  void aSyncThatIsKilledHalfwayIsFinishedByTheNext() throws IOException {
    laptop.data("add_finding", "project", "app", "finding", "Quokka builds need Java");
    laptop
        .write("app/skills/deploy.md", skill("deploy"))
        .write("app/tasks.md", "- [ ] Late task\n")
        .run("sync");
    desktop.data("add_finding", "project", "app", "finding", "Walrus logs rotate nightly");
    desktop.close();
    laptop.close();
    // Another writer's lock holds the merge up before its last file.
    Path held =
        Files.writeString(
            desktop.store().resolve("app/tasks.md.lock"), ProcessHandle.current().pid() + "\n0");
    CompletableFuture<Product.Outcome> killed =
        CompletableFuture.supplyAsync(() -> desktop.call("sync"));
    Product.eventually(
        "the merge to start", () -> Files.exists(desktop.store().resolve("app/skills/deploy.md")));
    product.killDaemon();
    assertThat(killed.join().code()).isNotZero();
    Files.delete(held);
    desktop.write(".git/index.lock", "");

    assertThat(desktop.run("sync")).contains("pushed", "app/deploy").doesNotContain("conflicts");
    assertThat(desktop.read("app/FINDINGS.md"))
        .containsOnlyOnce("Quokka")
        .containsOnlyOnce("Walrus");
    assertThat(desktop.read("app/tasks.md")).contains("Late task");
  }

  @Test
  void aSkillFromElsewhereWaitsForApprovalEachTimeItChanges() {
    laptop
        .write("global/skills/deploy/SKILL.md", skill("deploy"))
        .write("global/skills/deploy/run.sh", "true\n");
    assertThat(laptop.store().resolve("global/skills/deploy/run.sh").toFile().setExecutable(true))
        .isTrue();
    laptop.run("sync");
    assertThat(isVisible(laptop)).isTrue();

    assertThat(desktop.run("sync")).contains("skills approve", "global/deploy");
    assertThat(desktop.store().resolve("global/skills/deploy/run.sh")).isExecutable();
    assertThat(isVisible(desktop)).isFalse();
    desktop.run("skills", "approve", "deploy");
    assertThat(isVisible(desktop)).isTrue();

    laptop.write("global/skills/deploy/run.sh", "false\n").data("push_changes");
    desktop.repo().git("pull", "-q", "--ff-only");
    assertThat(isVisible(desktop)).isFalse();
  }

  @Test
  void aMachinesOwnStateNeverArrivesAndRemovalsDo() {
    laptop.write(".env", "PHREN_SCOPE=other\n").repo().git("add", "-f", ".env");
    laptop.data("manage_project", "project", "app", "action", "archive");
    laptop.data("push_changes");
    desktop.data("push_changes");
    assertThat(desktop.store().resolve(".env")).doesNotExist();
    assertThat(desktop.store().resolve("app")).doesNotExist();
    assertThat(desktop.read("app.archived/FINDINGS.md")).contains("8080");
  }

  @Test
  void aReaderOnlyPullsAndAnUnreachableRemoteLosesNothing() {
    laptop
        .write(".config/access-control.json", "{\"admins\": [\"ana\"], \"readers\": [\"rex\"]}")
        .data("push_changes");
    desktop.set("PHREN_ACTOR", "rex").run("sync");
    assertThat(desktop.refusal("push_changes")).contains("PERMISSION_DENIED");
    assertThat(desktop.write("app/summary.md", "Mine\n").run("sync")).contains("pull only");
    assertThat(desktop.data("health_check").path("syncStatus").asString()).isEqualTo("synced");

    laptop
        .write("app/summary.md", "Offline\n")
        .repo()
        .git("remote", "set-url", "origin", scratch.resolve("gone.git").toString());
    assertThat(laptop.data("push_changes").path("pushError").asString()).contains("gone.git");
    assertThat(laptop.repo().git("show", "HEAD:app/summary.md")).isEqualTo("Offline");
    assertThat(laptop.data("health_check").path("syncStatus").asString()).isEqualTo("error");
    assertThat(laptop.call("sync").code()).isEqualTo(1);
  }

  @Test
  void teamStoresAreExchangedAndReadOnlyOnesOnlyPulled() {
    String team = bare("team.git");
    Machine colleague = machine("colleague");
    colleague.data("add_finding", "project", "platform", "finding", "Narwhal deploys on Mondays");
    colleague.run("sync", "--remote", team);
    assertThat(laptop.call("store", "add", "team", "--remote", team + "x").code()).isOne();
    laptop.run("store", "add", "team", "--remote", team);
    laptop.data("add_finding", "project", "platform", "finding", "Ibex needs a VPN");
    laptop.data("push_changes");
    desktop.run("store", "add", "docs", "--remote", team, "--read-only");

    assertThat(desktop.data("search_knowledge", "query", "ibex").path("results")).hasSize(1);
    assertThat(desktop.refusal("add_finding", "project", "platform", "finding", "Not here"))
        .contains("read-only");
    desktop.run("store", "remove", "docs");
    assertThat(desktop.data("search_knowledge", "query", "ibex").path("results")).isEmpty();
  }

  @Test
  void aCodeRepositoryThatStoresYamlNamesIsLeftAlone() {
    TestRepo code = TestRepo.at(scratch.resolve("code")).write("src/work.txt", "unfinished");
    code.git("remote", "add", "origin", remote);
    assertThat(
            laptop
                .write("stores.yaml", "stores:\n  - {name: code, role: team, path: ../code}\n")
                .run("sync"))
        .contains("left alone");
    assertThat(code.git("status", "--porcelain")).isEqualTo("?? src/");
  }

  @Test
  void aCommitAloneLeavesTheRemoteAsItWas() {
    try (TestHome home = new TestHome(scratch).set("PHREN_PATH", laptop.store().toString())) {
      laptop.write("app/summary.md", "New\n");
      Sync sync = home.knowledge(home.caller()).sync();
      assertThat(sync.commit(null)).containsExactly("app/summary.md");
      assertThat(sync.commit(null)).isEmpty();
      assertThat(laptop.repo().git("ls-remote", "origin"))
          .doesNotContain(laptop.repo().git("rev-parse", "HEAD"));
    }
  }

  private static boolean isVisible(Machine machine) {
    return machine
        .data("list_skills", "project", "app")
        .at("/skills/0/visibleToAgents")
        .asBoolean();
  }

  private String bare(String name) {
    new TestRepo(scratch).git("init", "-q", "--bare", "-b", "main", name);
    return scratch.resolve(name).toString();
  }
}
