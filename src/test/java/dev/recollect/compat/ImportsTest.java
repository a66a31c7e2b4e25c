package dev.recollect.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.util.Json;
import dev.recollect.compat.fridai.FridaiImport;
import dev.recollect.compat.phren.PhrenImport;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.FindingRow;
import dev.recollect.feature.knowledge.finding.NewFinding;
import dev.recollect.feature.knowledge.note.Notes;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.Profile;
import dev.recollect.testing.TestRepo;
import dev.recollect.testing.WithHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class ImportsTest extends WithHome {
  @Test
  void aPhrenStoreIsMergedInAndASecondImportUndoesNothing() throws IOException {
    TestRepo old =
        new TestRepo(home.path().resolve(".phren"))
            .write("phren.root.yaml", "version: 1\n")
            .write(".env", "PHREN_LLM_KEY=k\n")
            .write(".machine-id", "mine\n")
            .write("machines.yaml", "mine: work\n")
            .write("profiles/work.yaml", "projects:\n  - app\n")
            .write(
                "app/FINDINGS.md",
                "# app FINDINGS\n\n## 2026-01-01\n\n- Quokka one\n- Quokka two\n");
    services().findings().add(NewFinding.of("app", "Walrus was here first", Author.HUMAN));
    services().findings().add(NewFinding.of("diary", "Ibex must stay in view", Author.HUMAN));

    assertThat(PhrenImport.run(services().access(), null).conflicts()).isEmpty();
    assertThat(findings())
        .containsExactly(
            "Walrus was here first", "Quokka one", "Quokka two", "Ibex must stay in view");
    assertThat(services().access().profile().map(Profile::name)).contains("work");
    assertThat(services().access().store().has(".env")).isFalse();
    assertThat(PhrenImport.run(services().access(), null).files()).isZero();

    services().findings().remove(EntryRef.of("app", "Quokka one"));
    old.write(
        "app/FINDINGS.md",
        Files.readString(old.root().resolve("app/FINDINGS.md")) + "- Quokka three\n");
    PhrenImport.run(services().access(), null);
    assertThat(findings()).contains("Quokka three").doesNotContain("Quokka one");
    assertThat(old.root().resolve(".runtime")).doesNotExist();
    assertThatThrownBy(() -> PhrenImport.run(services().access(), shop.root().toString()))
        .hasMessageContaining("not a phren store");
  }

  @Test
  void fridaisNotesAndOrphanedTurnsComeOnce() throws IOException, SQLException {
    Path log = talk("alive").asks("is the log still here").answers("Yes.").save().file();
    Path file = Files.createDirectories(home.path().resolve("old fridai")).resolve("index.db");
    try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement schema = database.createStatement()) {
      schema.execute(
          "CREATE TABLE documents(id TEXT PRIMARY KEY, source_type TEXT NOT NULL, repo TEXT, path TEXT, title TEXT, text TEXT, ts TEXT, meta_json TEXT)");
      schema.execute("CREATE TABLE index_state(key TEXT, value TEXT)");
      schema.execute("INSERT INTO index_state VALUES ('agent:" + log + "', '1')");
      insert(
          database,
          "note:1",
          "shop",
          "Quokka deploys\nneed a VPN",
          "2026-07-01T10:37:15.873826+00:00",
          Map.of());
      insert(database, "note:2", "", "Walrus is global", "2026-07-02T10:00:00+00:00", Map.of());
      insert(database, "note:3", "", "Undated", "soon", Map.of());
      insert(
          database,
          "agent_turn:1",
          "shop",
          "",
          "2026-03-01T09:00:00+00:00",
          Map.of(
              "question",
              "why does ibex crash",
              "answer",
              "password=hunter2hunter2 was wrong",
              "session_id",
              "gone",
              "cwd",
              shop.root().toString(),
              "agent",
              "codex"));
      insert(
          database,
          "agent_turn:2",
          "shop",
          "",
          "2026-03-02T09:00:00+00:00",
          Map.of("question", "is the log still here", "answer", "Yes.", "session_id", "alive"));
    }
    byte[] before = Files.readAllBytes(file);
    home.set("FRIDAI_HOME", file.getParent().toString());

    FridaiImport.Result result = FridaiImport.run(services().access(), null);
    assertThat(List.of(result.notes(), result.turns(), result.inLogs(), result.problems().size()))
        .containsExactly(2, 1, 1, 1);
    assertThat(services().notes().list("shop", "2026-07-01"))
        .extracting(Notes.Row::text)
        .containsExactly("Quokka deploys\nneed a VPN");
    assertThat(sessions(home.searchIn(shop.root(), "ibex"))).containsExactly("gone");
    assertThat(home.searchIn(shop.root(), "quokka")).hasSize(1);
    assertThat(home.filesHolding("hunter2")).isEmpty();

    services().notes().remove(EntryRef.of("global", "Walrus"));
    FridaiImport.Result again = FridaiImport.run(services().access(), file.toString());
    assertThat(again.notes() + again.turns()).isZero();
    assertThat(file).hasBinaryContent(before);
    assertThatThrownBy(() -> FridaiImport.run(services().access(), shop.root().toString()))
        .hasMessageContaining("index.db is missing");
  }

  private KnowledgeServices services() {
    return home.knowledge(home.caller());
  }

  private List<String> findings() {
    return services().findings().list("all", false).stream().map(FindingRow::text).toList();
  }

  private static void insert(
      Connection database,
      String id,
      String repo,
      String text,
      String time,
      Map<String, String> meta)
      throws SQLException {
    try (PreparedStatement row =
        database.prepareStatement(
            "INSERT INTO documents(id, source_type, repo, text, ts, meta_json) VALUES (?, ?, ?, ?, ?, ?)")) {
      List<String> values =
          List.of(
              id,
              id.substring(0, id.indexOf(':')),
              repo,
              text,
              time,
              Json.MAPPER.writeValueAsString(meta));
      for (int at = 0; at < values.size(); at++) {
        row.setString(at + 1, values.get(at));
      }
      row.execute();
    }
  }
}
