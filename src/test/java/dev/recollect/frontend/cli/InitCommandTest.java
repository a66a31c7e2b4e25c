package dev.recollect.frontend.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.recollect.base.util.Json;
import dev.recollect.testing.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/** What a user of {@code init} sees and is asked. {@code WiringTest} has the edits themselves. */
final class InitCommandTest {
  @TempDir Path scratch;
  private Product user;
  private Path settings;

  @BeforeEach
  void makeUser() {
    user = new Product(scratch);
    settings = user.home().resolve(".claude/settings.json");
  }

  @AfterEach
  void stop() {
    user.close();
  }

  @Test
  void aDryRunPrintsADiffAndWritesNothing() {
    assertThat(user.run("init", "--dry-run", "--agent", "claude"))
        .contains("+++ ~/.claude/settings.json\n@@ ")
        .containsPattern("\n\\+ +\"alwaysLoad\": true");
    assertThat(settings).doesNotExist();
  }

  @Test
  void thePermissionRuleIsAQuestionOfItsOwn() {
    assumeTrue(onTerminal("", "true").code() == 0, "needs util-linux's script");
    String init = "\"$LAUNCHER\" init --agent claude";
    assertThat(onTerminal("y\nn\n", init).out()).contains("without asking each time?");
    assertThat(settings).content().contains("SessionStart").doesNotContain("permissions");
    onTerminal("y\ny\n", init);
    assertThat(settings).content().contains("mcp__recollect__recall");
  }

  @Test
  void theFirstCommandAfterAnUpgradeRenewsTheWiringAndSaysSo() throws IOException {
    user.run("init", "--yes", "--agent", "claude");
    Files.writeString(settings, Files.readString(settings).replace("|PowerShell", ""));
    Path record = user.dataHome().resolve("setup/installed.json");
    Files.writeString(
        record,
        ((ObjectNode) Json.MAPPER.readTree(Files.readString(record)))
            .put("revision", 1)
            .toString());

    assertThat(user.call("stats").err()).contains("wiring was brought up to date");
    assertThat(settings).content().contains("Bash|PowerShell");
    assertThat(user.call("stats").err()).doesNotContain("wiring");
  }

  private Product.Outcome onTerminal(String typed, String command) {
    user.set("LAUNCHER", user.launcher().toString());
    return user.execute(user.home(), typed, "sh", "-c", "script -qec \"$0\" /dev/null", command);
  }
}
