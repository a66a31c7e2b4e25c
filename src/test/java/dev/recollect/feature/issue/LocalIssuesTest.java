package dev.recollect.feature.issue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Tier;
import dev.recollect.component.archive.SqliteArchive;
import dev.recollect.component.index.Index;
import dev.recollect.component.index.lucene.LuceneIndex;
import dev.recollect.component.privacy.Masker;
import dev.recollect.feature.indexing.ImmediateIndexer;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Notices;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.TestModel;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class LocalIssuesTest {
  private static final String ONE =
      "## SI-001: Café proxy\n**Symptoms:** Browsers warn\n**Root cause:** No renewal\n**Fix:** Enable the timer,\nthen wait.\n";

  private TestHome home;

  @BeforeEach
  void makeHome(@TempDir Path scratch) {
    home = new TestHome(scratch);
  }

  @AfterEach
  void closeHome() {
    home.close();
  }

  private LocalIssues issues() {
    return home.services().get(LocalIssues.class);
  }

  private SolvedIssues.Saved remember(String symptoms) {
    return issues()
        .remember(
            home.caller(),
            new SolvedIssues.Draft(null, symptoms, "a cause", "a fix", null, null, null));
  }

  private Importer.Result importFile(Path file) {
    return issues()
        .importFile(home.caller(), new Importer.Request(file.toString(), null, null, null));
  }

  private Importer.Result importText(String markdown) throws IOException {
    return importFile(Files.writeString(home.path().resolve("SOLVED-ISSUES.md"), markdown));
  }

  private SolvedIssue get(String id) {
    return issues().get(home.caller(), new SolvedIssues.Named(id)).orElseThrow();
  }

  private List<String> ids() {
    return issues().recent(home.caller(), new SolvedIssues.Recent(100, null)).stream()
        .map(SolvedIssue::siId)
        .toList();
  }

  @Test
  void idsPass999AndAreNeverUsedAgain() throws IOException {
    importText("## SI-998: Old\n**Fix:** f\n");
    assertThat(Stream.of("a1", "b2").map(word -> remember(word).issue().siId()))
        .containsExactly("SI-999", "SI-1000");
    issues().revise(home.caller(), SolvedIssues.Revision.delete("si-1000"));
    home.close();
    assertThat(remember("c3").issue().siId()).isEqualTo("SI-1001");
  }

  @Test
  void entryIsFoundByTheGeneralSearchAtOnceAndHoldsNoSecret() throws IOException {
    String secret = "ghp_" + "Ab1".repeat(12);
    remember("The quokka job logs " + secret);
    assertThat(home.search("quokka")).extracting(Hit::sourceType).containsExactly(SourceType.ISSUE);
    assertThat(home.filesHolding(secret)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void readsAFileAsWindowsSavesIt(String charset) throws IOException {
    importFile(
        Files.writeString(
            home.path().resolve("issues.md"),
            "\uFEFF" + ONE.replace("\n", "\r\n"),
            Charset.forName(charset)));
    assertThat(get("SI-001").text().substance())
        .containsExactly(
            "Café proxy", "Browsers warn", "No renewal", "Enable the timer,\nthen wait.");
  }

  @Test
  void secondImportAddsWhatIsNewAndKeepsBothEntriesOfOneId() throws IOException {
    String file =
        ONE
            + "## No id yet\n**Fix:** g\n## SI-001: Another\n**Fix:** h\n## SI-002: Later\n**Fix:** i\n";
    assertThat(importText(file).remarks())
        .containsExactly(
            "line 6 has no id, and became SI-003",
            "line 8: SI-001 was given to a different entry, so this one became SI-004");
    assertThat(importText(file.replace("** g", "** g, edited") + "## SI-009: New\n**Fix:** j\n"))
        .isEqualTo(new Importer.Result(1, 1, 3, List.of()));
    assertThat(ids()).containsExactlyInAnyOrder("SI-001", "SI-002", "SI-003", "SI-004", "SI-009");
    assertThat(get("SI-003").text().fix()).isEqualTo("g, edited");
  }

  @Test
  void importBringsBackNothingThatWasDeleted() throws IOException {
    importText(ONE);
    issues().revise(home.caller(), SolvedIssues.Revision.delete("SI-001"));
    importText(ONE);
    assertThat(ids()).isEmpty();
  }

  @Test
  void exportImportsAsTheSameEntries(@TempDir Path elsewhere) throws IOException {
    importText(ONE);
    SolvedIssue written = remember("Two lines\n## with a heading").issue();
    StringJoiner exported = new StringJoiner("\n");
    issues().exportMarkdown(exported::add);
    assertThat(importText(exported.toString()).added()).isZero();
    home.close();
    home = new TestHome(elsewhere);
    assertThat(importText(exported.toString()).added()).isEqualTo(2);
    assertThat(get(written.siId())).isEqualTo(written);
  }

  @Test
  void readsAnOldDatabaseUntouchedAndCompletesItFromTheMarkdown() throws Exception {
    Path file = home.path().resolve("recall.db");
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement sql = connection.createStatement()) {
      sql.execute(
          "CREATE TABLE issues (si_id TEXT PRIMARY KEY, title, symptoms, root_cause, fix, source, tags, verified_at, created_at, tier, embedding)");
      sql.execute(
          "INSERT INTO issues VALUES ('SI-001', 'Café proxy', 'Browsers warn', 'No renewal', 'Enable the timer,', NULL, NULL, NULL, '2026-02-03 04:05:06', 'public', x'00'), ('N-0123456789abcdef0123456789abcdef', 'From Notion', '', '', 'f', 's', 'a,b', NULL, '2026-02-03T04:05:06+01:00', 'secret', NULL)");
    }
    byte[] before = Files.readAllBytes(file);
    assertThat(importFile(file).remarks())
        .containsExactly("row 2 has an unknown tier, which was read as personal");
    assertThat(file).hasBinaryContent(before);
    assertThat(importText(ONE)).isEqualTo(new Importer.Result(0, 1, 0, List.of()));
    assertThat(get("SI-001"))
        .extracting(SolvedIssue::tier, SolvedIssue::createdAt, issue -> issue.text().fix())
        .containsExactly(
            Tier.PUBLIC, Instant.parse("2026-02-03T04:05:06Z"), "Enable the timer,\nthen wait.");
    assertThat(get("N-0123456789abcdef0123456789abcdef").text().tags()).containsExactly("a", "b");
  }

  @Test
  void verifySaysWhatIsWrong() throws IOException {
    importText(ONE + "## SI-002: Bare\n**Fix:** f\n");
    Function<String, List<String>> problems =
        id -> issues().verify(home.caller(), new SolvedIssues.Named(id)).orElseThrow().problems();
    assertThat(problems.apply("SI-001")).isEmpty();
    assertThat(problems.apply("SI-002"))
        .extracting(problem -> problem.split(";", -1)[0])
        .containsExactly("root_cause is empty", "symptoms is empty");
  }

  @Test
  void verifyNoticesAMissingDocumentAndAMissingVector() {
    Index index = LuceneIndex.open(home.path().resolve("index"), home.path().resolve("vectors"));
    try (Storage storage =
        Storage.over(
            SqliteArchive.open(home.path().resolve("archive.db")),
            index,
            true,
            TestHome.CACHE.resolve("recollect"))) {
      Registry registry = new Registry(storage, new Masker(false), Tier.PERSONAL, Viewer.SOLE_USER);
      SolvedIssue issue =
          registry
              .remember(
                  home.caller(), new SolvedIssues.Draft(null, "s1", "r1", "f1", null, null, null))
              .issue();
      index.clear();
      index.refresh();
      new ImmediateIndexer(storage).useModel(TestModel.folder().toString(), home.caller());
      assertThat(new ImmediateIndexer(storage).awaitDownload(new Notices(), Duration.ofMinutes(3)))
          .isEmpty();
      assertThat(registry.check(issue).problems())
          .satisfiesExactly(
              first -> assertThat(first).contains("not in the search index"),
              second -> assertThat(second).contains("vector is not made"));
    }
  }

  @Test
  void refusesWhatIsEmptyOrTooLong() {
    assertThatThrownBy(() -> remember(" ")).hasMessageContaining("needs symptoms");
    assertThatThrownBy(() -> remember("x".repeat(100_001)))
        .hasMessage("symptoms has 100,001 characters; the limit is 100,000");
    assertThatThrownBy(() -> importFile(home.path())).hasMessageContaining("is not a file");
    assertThat(ids()).isEmpty();
  }
}
