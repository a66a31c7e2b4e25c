package dev.recollect.feature.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.Machine;
import dev.recollect.testing.Product;
import dev.recollect.testing.WithMachines;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a person or an agent gets for a slip, or for the obvious way to ask. */
final class TyposTest extends WithMachines {
  @Test
  void anArchivedProjectTakesNoWritesAndSoCanComeBack() {
    laptop.data("add_finding", "project", "app", "finding", "Otters hold hands");
    laptop.data("manage_project", "project", "app", "action", "archive");
    assertThat(laptop.refusal("add_task", "project", "App", "item", "Late task"))
        .contains("is archived", "unarchive app");
    laptop.data("manage_project", "project", "app", "action", "unarchive");
    assertThat(laptop.read("app/FINDINGS.md")).contains("Otters");
  }

  @Test
  void aWriteSaysWhenItMakesAProjectBesideOthers() {
    assertThat(laptop.reply("add_task", "project", "shop", "item", "First").has("notices"))
        .isFalse();
    assertThat(
            laptop
                .reply("add_task", "project", "shpo", "item", "Second")
                .path("notices")
                .toString())
        .contains("no project 'shpo'");
    assertThat(laptop.reply("add_task", "project", "shpo", "item", "Third").has("notices"))
        .isFalse();
  }

  @Test
  void reviseTakesAnyIdThatAWriteGaveOrAPartOfTheText() {
    laptop.run("finding", "add", "Otters hold hands");
    laptop.run("truth", "add", "Otters are mammals");
    String task =
        laptop
            .run("task", "add", "Feed the walrus")
            .replaceFirst("(?s).*?: n(\\w{8})\\w+ .*", "$1");
    laptop.mcp().text("revise", Map.of("id", task, "action", "edit", "text", "Feed the seal"));
    assertThat(laptop.read("global/tasks.md")).contains("Feed the seal");
    assertThat(laptop.refusal("revise", "id", "otters", "action", "retract"))
        .contains("several kinds");
    assertThat(laptop.refusal("revise", "id", "penguins", "action", "retract"))
        .contains("there is no");
    laptop.mcp().text("revise", Map.of("id", "hold hands", "action", "retract"));
    assertThat(laptop.read("global/FINDINGS.md")).contains("retracted");
    assertThat(laptop.read("global/truths.md")).contains("mammals");
  }

  @Test
  void repeatingARetractedFindingRecallsWhyItWent() {
    laptop.data("add_finding", "project", "app", "finding", "The pool leaks connections");
    laptop.data(
        "retract_finding",
        "project",
        "app",
        "finding_text",
        "pool leaks",
        "reason",
        "They were lock waits");
    assertThat(
            laptop
                .reply("add_finding", "project", "app", "finding", "The pool leaks connections.")
                .path("notices")
                .toString())
        .contains("retracted before", "lock waits");
  }

  @Test
  void aSessionLeftOpenDoesNotStandInTheWayAndRivalsAreNamed() {
    laptop.write(
        ".runtime/sessions/session-old.json",
        "{\"sessionId\": \"old\", \"startedAt\": \"2020-06-01T10:00:00Z\"}");
    String first = laptop.data("session_start").path("sessionId").asString();
    assertThat(laptop.data("session_context").path("sessionId").asString()).isEqualTo(first);
    String second = laptop.data("session_start").path("sessionId").asString();
    assertThat(laptop.refusal("session_end")).contains("2 sessions", first, second);
  }

  @Test
  void addIsACommandOfNoteAndNotItsFirstWord() {
    laptop.run("note", "add", "Staging is frozen");
    assertThat(Machine.column(laptop.json("note").path("notes"), "text"))
        .containsExactly("Staging is frozen");
  }

  @Test
  void aConflictIsListedOnceWithBothSides() {
    laptop.run("finding", "add", "Otter listens on port 8080");
    laptop.run("finding", "add", "Otter listens on port 9090");
    assertThat(laptop.run("finding", "conflicts"))
        .containsOnlyOnce("port 8080")
        .containsOnlyOnce("port 9090")
        .containsOnlyOnce("against");
  }

  @Test
  void aMistypedSubcommandIsNoNoteAndOneInsideATextIsText() {
    assertThat(laptop.call("note", "lst").err()).contains("did you mean list?");
    assertThat(laptop.call("note", "rm", "3fa9c21e").err()).contains("did you mean remove?");
    assertThat(laptop.call("note", "ad", "Staging is frozen").err()).contains("did you mean add?");
    laptop.run("note", "last", "thing:", "add", "a", "list", "-p", "app");
    assertThat(Machine.column(laptop.json("note", "-p", "all").path("notes"), "text"))
        .containsExactly("last thing: add a list");
  }

  @Test
  void anOptionBeforeItsSubcommandCounts() {
    laptop.run("task", "-p", "app", "add", "Feed the walrus");
    assertThat(laptop.read("app/tasks.md")).contains("walrus");
    assertThat(laptop.run("task", "--json", "list", "-p", "app")).startsWith("{");
    assertThat(laptop.call("review", "--stale", "list").err())
        .contains("--stale does not go with list");
  }

  @Test
  void aTagThatIsNearlyABuiltInOneIsPointedOut() {
    assertThat(laptop.call("finding", "add", "Otters bite", "--tag", "pitfal").err())
        .contains("'pitfal'", "did you mean pitfall?");
    assertThat(laptop.call("finding", "search", "otters", "--tag", "decison").err())
        .contains("did you mean decision?");
    assertThat(laptop.call("finding", "add", "Seals bark", "--tag", "wildlife").err())
        .doesNotContain("did you mean");
  }

  @Test
  void doneIsAnotherWordForComplete() {
    laptop.run("task", "add", "Feed the walrus");
    assertThat(laptop.mcp().text("task", Map.of("action", "done", "id", "walrus")))
        .startsWith("Completed");
  }

  @Test
  void aFindingAnswersEverywhereToItsIdAndToTheShortOneInItsFile() {
    laptop.write(
        "app/FINDINGS.md",
        "## 2020-01-01\n- Otter listens on port 8080 <!-- fid:0a1b2c3d -->\n- Seals sleep a decade <!-- fid:99999999 -->\n");
    laptop.run("finding", "add", "-p", "app", "Otter listens on port 9090");
    String id = laptop.json("search", "8080", "--repo", "all").at("/hits/0/id").asString();
    assertThat(id).startsWith("n0a1b2c3d");
    assertThat(laptop.run("finding", "list", "-p", "app")).contains(id);
    laptop.run("review", "maintain");
    assertThat(laptop.run("review", "approve", id)).contains("Confirmed", "8080");
    assertThat(laptop.run("review", "approve", "99999999")).contains("Confirmed", "Seals");
    for (String name : List.of(id, "0a1b2c3d", "fid:0A1B2C3D")) {
      assertThat(
              List.of(
                  laptop.run("show", name),
                  laptop.run("finding", "confirm", name),
                  laptop.run("forget", "--id", name, "--dry-run"),
                  laptop.mcp().text("revise", Map.of("id", name, "action", "confirm")),
                  laptop.data("get_memory_detail", "id", name).toString(),
                  laptop.data("get_contradictions", "finding_text", name).toString()))
          .as(name)
          .allMatch(reply -> reply.contains(id));
      assertThat(
              laptop
                  .data("link_findings", "project", "app", "finding_text", name, "entity", "ports")
                  .path("finding")
                  .asString())
          .isEqualTo("0a1b2c3d");
    }
    laptop.data(
        "supersede_finding", "project", "app", "finding_text", "Seals", "superseded_by", id);
    assertThat(laptop.read("app/FINDINGS.md"))
        .contains("superseded_by \"Otter listens on port 8080\"");
  }

  @Test
  void aRemoteThatFailsIsNamedWithItsRemedyInOneLine() {
    laptop.run("truth", "add", "Otters are mammals");
    Product.Outcome outcome =
        laptop.call("sync", "--remote", scratch.resolve("none.git").toString());
    assertThat(outcome.code()).isOne();
    assertThat(outcome.out())
        .hasLineCount(1)
        .contains("none.git is no git repository", "check the address")
        .doesNotContain("fatal");
  }

  @Test
  void aBadChoiceListsTheChoicesAsTheyAreTyped() {
    assertThat(laptop.call("task", "add", "Fix it", "--priority", "urgent").err())
        .contains("unknown --priority 'urgent'; use one of: high, medium, low");
  }

  @Test
  void whatIsDeletedOrRefusedSaysSo() {
    laptop.run("truth", "add", "Refunds take five days");
    assertThat(laptop.mcp().text("revise", Map.of("id", "Refunds", "action", "retract")))
        .startsWith("Deleted the truth")
        .endsWith("Refunds take five days");
    assertThat(laptop.refusal("remember", "text", "Frozen", "tag", "note", "file", "a.py"))
        .contains("a note takes no file");
    assertThat(laptop.call("session", "end").err()).contains("no session is open");
    assertThat(laptop.call("skills", "add", "nope.md").err())
        .contains("nope.md (it or its folder is missing); check the path");
    assertThat(laptop.call("config", "set", "server_port", "99999").err()).contains("0 to 65535");
    laptop.run("truth", "add", "Refunds take a week");
    assertThat(laptop.run("search", "refunds", "--branch", "nope")).contains("fewer filters");
  }

  @Test
  void doctorFindsAStoreThatIsMissingOrTakesNoWrites() {
    assertThat(laptop.call("doctor").out()).contains(laptop.store() + " does not exist");
    laptop.write(".config/access-control.json", "{\"admins\": [");
    Product.Outcome outcome = laptop.call("doctor");
    assertThat(outcome.code()).isOne();
    assertThat(outcome.out()).contains("access-control.json, line 1").doesNotContain("Source");
  }

  @Test
  void supersedingByWhatNoFindingSaysIsPointedOut() {
    laptop.run("finding", "add", "-p", "app", "Pin the client");
    assertThat(
            laptop
                .reply(
                    "supersede_finding",
                    "project",
                    "app",
                    "finding_text",
                    "Pin",
                    "superseded_by",
                    "3.8 is fixed")
                .path("notices")
                .toString())
        .contains("no finding says that yet");
  }

  @Test
  void anIdDoesNotOpenAnotherScopesFinding() {
    String id =
        laptop
            .json("finding", "add", "Otters bite", "--scope", "keeper")
            .at("/finding/recall_id")
            .asString();
    assertThat(laptop.run("show", id)).contains("Otters bite");
    assertThat(laptop.set("PHREN_SCOPE", "visitor").call("show", id).err())
        .contains("nothing has the id");
  }
}
