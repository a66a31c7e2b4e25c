package dev.recollect.feature.knowledge.skill;

import static dev.recollect.testing.Machine.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.testing.WithMachines;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

final class SkillsTest extends WithMachines {
  @Test
  void aProjectsSkillHidesTheGlobalOneAndCollisionsAreReportedAtOnce() {
    write("global", "release", skill("release"));
    write("shop", "Release", skill("release", "aliases: [ship, rel]"));
    assertThat(
            write("shop", "hotfix", skill("hotfix", "command: fix-now", "aliases: [/SHIP]"))
                .path("message")
                .asString())
        .contains("Release claim /ship");

    JsonNode listing = laptop.data("list_skills", "project", "shop");
    assertThat(column(listing.path("skills"), "source")).containsExactly("shop", "shop");
    assertThat(listing.at("/skills/1/overrides/0/source").asString()).isEqualTo("global");
    assertThat(column(listing.path("problems"), "command")).containsExactly("/ship");
    JsonNode manifest = Json.MAPPER.readTree(laptop.run("skills", "resolve", "--project", "shop"));
    assertThat(
            manifest
                .path("commands")
                .valueStream()
                .filter(command -> command.path("registered").asBoolean())
                .map(command -> command.path("command").asString()))
        .containsExactly("/fix-now", "/Release", "/rel");
    assertThat(laptop.refusal("read_skill", "name", "release")).contains("AMBIGUOUS_MATCH");

    laptop.data("remove_skill", "name", "release", "project", "shop");
    assertThat(
            laptop.data("read_skill", "name", "release", "project", "shop").path("path").asString())
        .endsWith("global/skills/release.md");
    assertThat(laptop.refusal("remove_skill", "name", "release", "project", "shop"))
        .contains("global skill");
  }

  @Test
  void aGlobalSkillCanBeSwitchedForOneProject() {
    write("global", "triage", skill("triage"));
    laptop.write("shop/summary.md", "Shop\n").write("infra/summary.md", "Infra\n");
    laptop.data("toggle_skill", "name", "triage", "project", "shop", "enabled", false);
    assertThat(visibleIn("shop", "infra", "global")).containsExactly(false, true, true);
    laptop.run("skills", "disable", "triage");
    laptop.data("toggle_skill", "name", "triage", "project", "shop", "enabled", true);
    assertThat(visibleIn("shop", "infra", "global")).containsExactly(true, false, false);
  }

  @Test
  void untidyFilesAreReadAndBadOnesAreNotWritten() {
    laptop
        .write("global/skills/windows/skill.MD", "\uFEFF" + skill("windows").replace("\n", "\r\n"))
        .write("global/skills/bare.md", "Just text\n");
    assertThat(
            laptop.data("read_skill", "name", "WINDOWS").at("/frontmatter/description").asString())
        .isEqualTo("Does windows");
    assertThat(laptop.data("read_skill", "name", "bare").path("valid").asBoolean()).isFalse();
    assertThat(laptop.run("skills")).contains("bare", "/windows");
    assertThat(
            laptop.refusal(
                "write_skill", "scope", "global", "name", "x", "content", "---\nname: x\n---\n"))
        .contains("`description` is required");
    assertThat(
            laptop.refusal("write_skill", "scope", "global", "name", "../x", "content", skill("x")))
        .contains("cannot name a skill");
  }

  private JsonNode write(String scope, String name, String content) {
    return laptop.reply("write_skill", "scope", scope, "name", name, "content", content);
  }

  private List<Boolean> visibleIn(String... projects) {
    return Stream.of(projects)
        .map(
            project ->
                laptop
                    .data("list_skills", "project", project)
                    .at("/skills/0/visibleToAgents")
                    .asBoolean())
        .toList();
  }
}
