package dev.recollect.feature.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.feature.knowledge.skill.Approvals;
import dev.recollect.feature.knowledge.skill.Skills;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.testing.TestRepo;
import dev.recollect.testing.WithHome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class SkillCopierTest extends WithHome {
  private static final String SKILL =
      "---\nname: %1$s\ndescription: How to %1$s\n---\nCarefully.\n";

  private Wiring wiring;
  private TestRepo files;

  @BeforeEach
  void wire() {
    files = new TestRepo(home.path());
    wiring =
        new Wiring(
            home.set("PATH", "/usr/bin:/bin").caller().environment(), Path.of("/opt/recollect"));
    wiring.install(
        new Wiring.Request(List.of(Agent.CLAUDE, Agent.CODEX), null, false, Wiring.Others.LEAVE));
    SkillCopier.sync(access(), false);
  }

  @Test
  void aSkillIsCopiedWhileItIsEnabledAndUninstallTakesItBack() {
    write("deploy", "global");
    assertThat(List.of(".claude", ".agents"))
        .allSatisfy(
            agent -> {
              assertThat(home.path().resolve(agent + "/skills/deploy/SKILL.md"))
                  .hasContent(SKILL.formatted("deploy"));
              assertThat(home.path().resolve(agent + "/skill-manifest.json"))
                  .content()
                  .contains("/deploy");
            });
    assertThat(SkillCopier.sync(access(), false).written()).isEmpty();
    new Skills(access()).toggle(new Skills.Toggle("deploy", false, "global"));
    assertThat(home.path().resolve(".claude/skills/deploy")).doesNotExist();
    new Skills(access()).toggle(new Skills.Toggle("deploy", true, "global"));
    wiring.uninstall();
    write("later", "global");
    assertThat(List.of(".claude", ".agents"))
        .allSatisfy(agent -> assertThat(home.path().resolve(agent)).doesNotExist());
  }

  @Test
  void theUsersOwnAndEditedSkillsAreLeftAlone() {
    files.write(".claude/skills/deploy/SKILL.md", "mine");
    write("deploy", "global");
    files.write(".agents/skills/deploy/SKILL.md", "edited");
    assertThat(SkillCopier.sync(access(), false).leftAlone()).hasSize(2);
    wiring.uninstall();
    assertThat(home.path().resolve(".claude/skills/deploy/SKILL.md")).hasContent("mine");
    assertThat(home.path().resolve(".agents/skills/deploy/SKILL.md")).hasContent("edited");
  }

  @Test
  void aWorkTreeGetsItsProjectsSkillsOnlyWhenAsked() {
    write("release", "shop");
    assertThat(shop.git("status", "--porcelain")).isEmpty();
    SkillCopier.sync(access(), true);
    write("migrate", "shop");
    assertThat(shop.root().resolve(".claude/skills").toFile().list())
        .containsExactlyInAnyOrder("release", "migrate");
    assertThat(home.path().resolve(".claude/skills/release")).doesNotExist();
  }

  @Test
  void aSkillFromElsewhereIsCopiedOnlyOnceApproved() {
    write("deploy", "global");
    new Approvals(access()).expect(access().store(), List.of("global/skills/pulled/SKILL.md"));
    files
        .write(".recollect/knowledge/global/skills/pulled/SKILL.md", SKILL.formatted("pulled"))
        .write(".recollect/knowledge/global/skills/pulled/bin/run.sh", "true");
    assertThat(SkillCopier.sync(access(), false).written())
        .noneMatch(file -> file.contains("pulled"));
    new Skills(access()).approve(new Skills.Approve("pulled", null, null));
    assertThat(home.path().resolve(".agents/skills/pulled/bin/run.sh")).hasContent("true");
  }

  private StoreAccess access() {
    return home.knowledge(home.callerIn(shop.root())).access();
  }

  private void write(String name, String scope) {
    new Skills(access()).write(new Skills.Write(name, SKILL.formatted(name), scope, null));
  }
}
