package dev.recollect.compat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.TestRepo;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ReplacedToolImportTest {
  private static final String FINDINGS =
      "# shop Findings\n\n## 2026-07-01\n\n- Quokka deploys need a VPN\n";

  @Test
  void initTakesOverFromPhrenAndFridaiAndStartsTheIndex(@TempDir Path scratch) throws Exception {
    try (Product user = new Product(scratch)) {
      new TestRepo(user.home())
          .write(".phren/shop/FINDINGS.md", FINDINGS)
          .write(
              ".phren/global/skills/deploy.md",
              "---\nname: deploy\ndescription: Deploy\n---\nCarefully.\n")
          .write(".claude.json", "{\"mcpServers\": {\"phren\": {\"command\": \"phren\"}}}");
      new TestConversation(user.home(), "old", user.home())
          .asks("why does ibex crash")
          .answers("A race.")
          .save();
      Path fridai = Files.createDirectories(user.home().resolve(".fridai")).resolve("index.db");
      try (java.sql.Connection database =
              java.sql.DriverManager.getConnection("jdbc:sqlite:" + fridai);
          java.sql.Statement sql = database.createStatement()) {
        sql.execute(
            "CREATE TABLE documents(id, source_type, repo, path, title, text, ts, meta_json)");
        sql.execute(
            "INSERT INTO documents VALUES ('note:1', 'note', '', '', '', 'Walrus is the staging host', '2026-07-02T10:00:00+00:00', '{}')");
      }
      assertThat(user.run("init", "--dry-run", "--agent", "claude"))
          .contains("Would offer: Use phren's store", "Would offer: Import fridai's");
      assertThat(user.call("init", "--agent", "claude").err()).contains("--yes");
      assertThat(user.dataHome().resolve("config.toml")).doesNotExist();

      assertThat(user.run("init", "--yes", "--agent", "claude"))
          .contains("Adopted phren's store", "Imported 1 note");
      assertThat(user.home().resolve(".claude.json"))
          .content()
          .contains("\"full\"")
          .doesNotContain("phren");
      assertThat(user.home().resolve(".claude/skills/deploy/SKILL.md")).exists();
      Product.eventually("the first index", () -> user.run("export").contains("ibex"));
      assertThat(user.run("search", "quokka walrus")).contains("need a VPN", "staging host");
      assertThat(user.run("init", "--yes", "--agent", "claude"))
          .contains("Nothing to change", "Imported 0 notes")
          .doesNotContain("Adopted");
    }
  }

  @Test
  void aStoreIsCopiedWhereAdoptingItWouldHideWhatIsWrittenHere(@TempDir Path scratch) {
    try (TestHome home = new TestHome(scratch)) {
      new TestRepo(home.path()).write(".phren/shop/FINDINGS.md", FINDINGS);
      home.knowledge(home.caller()).truths().add("global", "Walrus is the staging host");
      ReplacedToolImport.offers(home.caller().settings())
          .forEach(offer -> home.run(home.caller(), offer));
      assertThat(home.search("quokka walrus")).hasSize(2);
    }
  }
}
