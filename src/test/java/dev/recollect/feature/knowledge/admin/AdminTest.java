package dev.recollect.feature.knowledge.admin;

import static dev.recollect.testing.Machine.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.TestRepo;
import dev.recollect.testing.WithMachines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

final class AdminTest extends WithMachines {
  private static final Map<String, String> FILES =
      Map.of(
          "FINDINGS.md",
          "\uFEFF# app\r\n\r\n- Port is 8080\r\n",
          "truths.md",
          "- Money is in cents\n",
          "notes/2026-01-01.md",
          "## 10:00 <!-- nid:aaaaaaaa -->\n\nA note\n",
          "reference/topics/db.md",
          "- An archived finding\n",
          "phren.project.yaml",
          "ownership: detached\nconfig:\n  taskMode: manual\n",
          "skills/ship.md",
          skill("ship"));

  @Test
  void anExportHoldsEveryFileAndAnImportDestroysNone() throws IOException {
    FILES.forEach((file, text) -> laptop.write("app/" + file, text));
    byte[] picture = {(byte) 0x89, 0, (byte) 0xff, '\r', '\n', 1};
    Files.write(laptop.store().resolve("app/reference/plan.png"), picture);
    laptop
        .write(".config/task-archive/app.md", "- [x] Old\n")
        .write("profiles/work.yaml", "projects:\n  - app\n")
        .set("PHREN_PROFILE", "work");
    ObjectNode export = (ObjectNode) laptop.data("export_project", "project", "app");
    assertThat(column(export.path("learnings"), "text")).contains("An archived finding");

    laptop.data("import_project", "data", export.deepCopy().put("project", "copy").toString());
    FILES.forEach((file, text) -> assertThat(laptop.read("copy/" + file)).isEqualTo(text));
    assertThat(laptop.store().resolve("copy/reference/plan.png")).hasBinaryContent(picture);
    assertThat(laptop.read(".config/task-archive/copy.md")).contains("Old");
    assertThat(column(laptop.data("list_projects").path("projects"), "name")).contains("copy");
    assertThat(laptop.data("list_skills", "project", "copy").at("/skills/0/approved").asBoolean())
        .isFalse();

    laptop.write("app/summary.md", "Newer\n").replace("app/truths.md", "cents", "pence");
    assertThat(laptop.refusal("import_project", "data", export.toString())).contains("overwrite");
    Path backup =
        Path.of(
            laptop
                .data("import_project", "data", export.put("overwrite", true).toString())
                .path("backup")
                .asString());
    assertThat(laptop.read("app/summary.md") + laptop.read("app/truths.md"))
        .contains("Newer", "cents");
    assertThat(backup.resolve("app/truths.md")).content().contains("pence");
  }

  @Test
  void phrensListsAreImportedAndNoPathLeavesTheProject() {
    laptop.data(
        "import_project",
        "data",
        """
        {"project": "app", "learnings": [{"id": "L1", "text": "Use cents", "date": "2026-01-01"}], "task": {"Active": [{"line": "Ship", "checked": false}]}}""");
    assertThat(laptop.read("app/FINDINGS.md") + laptop.read("app/tasks.md"))
        .containsSubsequence("## 2026-01-01", "Use cents", "## Active", "- [ ] Ship");
    assertThat(
            laptop.refusal(
                "import_project",
                "data",
                "{\"project\": \"x\", \"files\": {\"../.env\": {\"text\": \"a\"}}}"))
        .contains("not a path inside");
    assertThat(laptop.refusal("import_project", "data", "[1]")).contains("not a project's export");
    assertThat(laptop.store().resolve("x")).doesNotExist();
  }

  @Test
  void aProjectIsAddedArchivedAndRestored() {
    TestRepo shop =
        TestRepo.at(scratch.resolve("Web Shop"))
            .write("README.md", "# Shop\n\nSells quokka\nplushies.\n")
            .write("pom.xml", "");
    assertThat(
            laptop.data("add_project", "path", shop.root().toString()).path("project").asString())
        .isEqualTo("web-shop");
    assertThat(laptop.read("web-shop/summary.md"))
        .contains("**What:** Sells quokka plushies.", "Maven");
    laptop.write("web-shop/CLAUDE.md", "Mine\n").run("projects", "add", shop.root().toString());
    assertThat(laptop.read("web-shop/CLAUDE.md")).isEqualTo("Mine\n");

    laptop.data("manage_project", "project", "web-shop", "action", "archive");
    assertThat(laptop.data("search_knowledge", "query", "quokka").path("results")).isEmpty();
    laptop.data("manage_project", "project", "web-shop", "action", "unarchive");
    assertThat(laptop.data("search_knowledge", "query", "quokka").path("results")).hasSize(1);
  }

  @Test
  void aMachinesProfileChoosesWhatIsInView() {
    laptop
        .write("app/summary.md", "App\n")
        .write("diary/summary.md", "Diary\n")
        .write(".machine-id", "laptop-a\n")
        .run("profile", "add", "work", "app");
    assertThat(column(laptop.data("list_projects").path("projects"), "name"))
        .contains("app", "diary");
    laptop.run("profile", "use", "work");
    assertThat(laptop.read("machines.yaml")).isEqualTo("laptop-a: work\n");
    assertThat(column(laptop.data("list_projects").path("projects"), "name"))
        .contains("app")
        .doesNotContain("diary");
    assertThat(laptop.data("health_check").path("profile").asString()).isEqualTo("work");
  }

  @Test
  void aProjectsSettingsOutrankTheStoresAndBadOnesAreRefused() {
    laptop.write("app/phren.project.yaml", "# mine\nownership: detached\n");
    laptop.run("config", "policy", "retention", "ttlDays=200", "decay.d90=0.7");
    JsonNode inForce =
        laptop.data(
            "set_config",
            "domain",
            "retention",
            "project",
            "app",
            "settings",
            Map.of("ttlDays", 30));
    assertThat(
            List.of(
                inForce.path("ttlDays").asInt(),
                inForce.at("/decay/d90").asDouble(),
                inForce.at("/decay/d60").asDouble()))
        .isEqualTo(List.of(30, 0.7, 0.85));
    laptop.data(
        "set_config", "domain", "taskMode", "project", "app", "settings", Map.of("mode", "off"));
    laptop.data(
        "set_config",
        "domain",
        "proactivity",
        "settings",
        Map.of("level", "low", "scope", "tasks"));
    laptop.data(
        "set_config",
        "domain",
        "topic",
        "project",
        "app",
        "settings",
        Map.of("topics", List.of(Map.of("slug", "db", "keywords", List.of("sql")))));

    JsonNode all = laptop.data("get_config", "project", "app");
    assertThat(
            Stream.of(
                    "/taskMode/mode",
                    "/proactivity/level",
                    "/proactivity/tasks",
                    "/topic/topics/0/slug")
                .map(at -> all.at(at).asString()))
        .containsExactly("off", "high", "low", "db");
    assertThat(laptop.data("get_config", "domain", "retention").at("/retention/ttlDays").asInt())
        .isEqualTo(200);
    assertThat(laptop.read("app/phren.project.yaml")).startsWith("# mine\n");
    assertThat(
            laptop.refusal("set_config", "domain", "retention", "settings", Map.of("ttlDays", -1)))
        .contains("whole number of days");
    assertThat(
            laptop.refusal(
                "set_config", "domain", "access", "settings", Map.of("readers", List.of("ana"))))
        .contains("no admin");
  }

  @Test
  void rolesGuardEveryWriteHere() {
    FILES.forEach((file, text) -> laptop.write("app/" + file, text));
    laptop.data(
        "set_config",
        "domain",
        "access",
        "settings",
        Map.of("admins", "ana", "contributors", List.of("cy"), "readers", List.of("rex")));
    String export =
        laptop.set("PHREN_ACTOR", "rex").data("export_project", "project", "app").toString();
    assertThat(
            List.of(
                laptop.refusal("write_skill", "scope", "app", "name", "x", "content", skill("x")),
                laptop.refusal("remove_skill", "name", "ship"),
                laptop.refusal("toggle_skill", "name", "ship", "project", "app", "enabled", false),
                laptop.refusal("import_project", "data", export, "project", "copy"),
                laptop.refusal("manage_project", "project", "app", "action", "archive"),
                laptop.refusal("add_project", "path", scratch.toString()),
                laptop.refusal(
                    "set_config", "domain", "retention", "settings", Map.of("ttlDays", 1)),
                laptop.refusal(
                    "link_findings", "project", "app", "finding_text", "8080", "entity", "x"),
                laptop.refusal(
                    "auto_extract_findings",
                    "project",
                    "app",
                    "text",
                    "Never deploy without a backup of it."),
                laptop
                    .set("PHREN_ACTOR", "cy")
                    .refusal("set_config", "domain", "access", "settings", Map.of("admins", "cy")),
                laptop.refusal(
                    "import_project",
                    "data",
                    export.replace("ownership: detached", "access: {admins: [cy]}"),
                    "overwrite",
                    true)))
        .allSatisfy(refusal -> assertThat(refusal).contains("PERMISSION_DENIED"));
    assertThat(
            laptop
                .write(".config/access-control.json", "{\"admins\": [\"ana\",]}")
                .data("health_check")
                .path("warnings")
                .toString())
        .contains("access-control.json, line 1");
  }

  @Test
  void telemetryIsOffUntilAskedForAndHoldsOnlyNames() throws IOException {
    laptop.data("search_fragments", "query", "before");
    assertThat(laptop.json("config", "telemetry", "on").path("uses")).isEmpty();
    laptop.refusal("read_skill", "name", "quokka");
    JsonNode report = laptop.json("config", "telemetry");
    assertThat(report.path("uses").toString())
        .contains("\"tool read_skill\",\"calls\":1,\"failures\":1");
    Path file = Path.of(report.path("file").asString());
    assertThat(Files.readString(file)).doesNotContain("quokka");
    laptop.run("config", "telemetry", "off");
    assertThat(file).doesNotExist();
  }
}
