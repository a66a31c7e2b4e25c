package dev.recollect.feature.indexing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Json;
import dev.recollect.component.archive.Archive;
import dev.recollect.feature.history.ExportImporter;
import dev.recollect.feature.history.Statistics;
import dev.recollect.feature.indexing.Indexer.Flag;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.setup.ConfigOperations;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.TestRepo;
import dev.recollect.testing.WithHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ConversationsTest extends WithHome {
  @Test
  void grownLogUpdatesItsOpenTurnAndAddsTheRest() {
    TestConversation talk = talk("s").asks("first").answers("one").asks("second").save();
    assertThat(home.index().turns()).isEqualTo(2);
    assertThat(home.index().turns()).isZero();

    talk.answers("quokka").asks("third").save();

    assertThat(home.index().turns()).isEqualTo(2);
    assertThat(prompts()).containsExactly("first", "second", "third");
    assertThat(home.search("quokka")).singleElement().extracting(Hit::text).isEqualTo("quokka");
  }

  @Test
  void forkAddsOnlyItsOwnTurns() throws IOException {
    TestConversation original = talk("original").asks("shared").answers("yes").save();
    home.index();
    TestConversation fork = talk("fork").at(Instant.now()).asks("own");
    Files.writeString(
        fork.file(), Files.readString(original.file()).replace("\"original\"", "\"fork\""));
    fork.save();

    home.index(Flag.REINDEX);

    assertThat(sessions(home.stored(SourceType.AGENT_TURN))).containsExactly("original", "fork");
  }

  @Test
  void turnsOutliveTheirLogAndTheIndex() throws IOException {
    Path log = talk("s").asks("quokka plan").answers("two steps").save().file();
    ItemId id = home.search("quokka").getFirst().id();
    Files.delete(log);
    home.index(Flag.REINDEX);
    home.close();
    org.apache.lucene.util.IOUtils.rm(home.dataHome().resolve("index"));

    assertThat(home.search("quokka")).extracting(Hit::id).containsExactly(id);
  }

  @Test
  void badRecordsAreCountedOnce() {
    TestConversation talk =
        talk("s")
            .asks("before")
            .line("{broken")
            .line("{\"type\":\"from-the-future\"}")
            .answers("after")
            .save();
    home.index();
    talk.asks("more").save();
    home.index();
    home.index(Flag.REINDEX);

    assertThat(home.run(home.caller(), new Statistics.Request()).skipped())
        .extracting(Archive.Skipped::count)
        .containsExactly(1L, 1L);
    assertThat(prompts()).containsExactly("before", "more");
  }

  @Test
  void logWithAnEndingInCapitalsIsRead() throws IOException {
    Path log = talk("loud").asks("mend the walrus").save().file();
    Files.move(log, log.resolveSibling("loud.JSONL"));
    home.index();
    assertThat(sessions(home.search("walrus"))).containsExactly("loud");
  }

  @Test
  void indexSaysOnceWhatItSkipped() throws IOException {
    Path log = talk("array").asks("mend the walrus").save().file();
    Files.writeString(log, "[" + String.join(",", Files.readAllLines(log)) + "]");
    home.index();
    assertThat(home.takeNotices())
        .singleElement()
        .asString()
        .contains("skipped 1 record in " + log, "not a JSON object");
    Files.writeString(log, "\n[]\n", StandardOpenOption.APPEND);
    Files.writeString(log.resolveSibling("second.jsonl"), "[]\n");
    home.index();
    assertThat(home.takeNotices()).isEmpty();
  }

  @Test
  void extraLogFolderIsReadOnceItIsInTheSettings() {
    new TestConversation(home.path().resolve("container"), "boxed", Path.of("/app"))
        .asks("inside the box")
        .save();
    home.index();
    assertThat(prompts()).isEmpty();

    home.run(
        home.caller(), new ConfigOperations.Change("claude_logs", List.of("container/.claude")));

    assertThat(sessions(home.search("box"))).containsExactly("boxed");
  }

  @Test
  void clientThatDiffersIsWarnedAndChangesNothing() {
    home.index();
    new TestConversation(home.path().resolve("other"), "s", shop.root()).asks("elsewhere").save();
    home.set("CLAUDE_CONFIG_DIR", home.path().resolve("other/.claude").toString())
        .set("RECOLLECT_MODEL", "a/b");

    assertThat(home.search("elsewhere")).isEmpty();
    assertThat(home.takeNotices())
        .hasSize(2)
        .allMatch(notice -> notice.endsWith("`recollect index` applies your settings"));
  }

  @Test
  void excludedFolderStaysOutUntilItIsLetIn() {
    shop.write("a.py", "quokka = 1").commit("Add quokka");
    shop.git("worktree", "add", "-q", "../side");
    talk("inside").asks("quokka inside").save();
    new TestConversation(home.path(), "worktree", home.path().resolve("side"))
        .asks("quokka beside")
        .save();
    new TestConversation(home.path(), "reaching", home.path())
        .asks("quokka reaching in")
        .writes("shop/b.py", "x")
        .save();
    new TestConversation(home.path(), "outside", home.path().resolve("shop2"))
        .asks("quokka outside")
        .save();

    home.run(home.caller(), new ConfigOperations.Exclude("~/shop", false));
    home.indexIn(shop.root());

    assertThat(home.searchIn(shop.root(), "quokka"))
        .singleElement()
        .extracting(Hit::title)
        .isEqualTo("quokka outside");

    home.run(home.caller(), new ConfigOperations.Exclude("shop", true));
    home.index();
    assertThat(prompts()).hasSize(4);
  }

  @Test
  void strongerMaskerIsRunOverWhatIsStored() throws IOException {
    String random = "Zq8xK2mP9vL4nR7tY1wB5cD3fG6hJ0sA2eU9iO4";
    Path log = talk("s").asks("use " + random).titled("About " + random).save().file();
    home.index();
    Files.delete(log);
    assertThat(home.filesHolding(random)).isNotEmpty();

    home.run(home.caller(), new ConfigOperations.Change("redact_entropy", List.of("true")));

    assertThat(prompts()).containsExactly("use «REDACTED:HIGH_ENTROPY»");
    assertThat(home.filesHolding(random)).isEmpty();
  }

  @Test
  void maskingIsSkippedOnlyForTheRunThatAsks() {
    talk("raw").asks("password=hunter2Quokka").save();
    home.index(Flag.NO_REDACT);
    talk("masked").at(Instant.now()).asks("password=hunter2Numbat").save();
    home.index();

    assertThat(prompts()).containsExactly("password=hunter2Quokka", "password=«REDACTED:SECRET»");
  }

  @Test
  void exportMergesIntoAnotherMachineOnce(@TempDir Path elsewhere) throws IOException {
    talk("s")
        .asks("quokka")
        .fails("make", "boom")
        .writes("a.c", "int a;")
        .answers("done")
        .titled("The title")
        .save();
    shop.write("a.c", "int a;").commit("Add a", TestConversation.HOUR_AGO.plusSeconds(600));
    home.indexIn(shop.root());
    List<String> lines = home.stored(null).stream().map(Json.MAPPER::writeValueAsString).toList();
    Path export =
        Files.writeString(
            elsewhere.resolve("export.jsonl"),
            "\uFEFF" + String.join("\r\n\r\n", lines) + "\r\n{\"id\": 1}",
            java.nio.charset.StandardCharsets.UTF_16LE);

    try (TestHome other = new TestHome(elsewhere)) {
      ExportImporter.Request request = new ExportImporter.Request(export.toString());
      List<String> problems = List.of("line 8 is not an item from `recollect export`");
      assertThat(other.run(other.caller(), request))
          .isEqualTo(new ExportImporter.Result(1, 2, 0, 0, 1, 0, problems));
      assertThat(other.run(other.caller(), request))
          .isEqualTo(new ExportImporter.Result(0, 0, 0, 3, 1, 0, problems));
      assertThat(other.stored(SourceType.AGENT_TURN))
          .extracting(Hit::citation, Hit::content)
          .isEqualTo(
              home.stored(SourceType.AGENT_TURN).stream()
                  .map(hit -> org.assertj.core.groups.Tuple.tuple(hit.citation(), hit.content()))
                  .toList());
    }
  }

  @Test
  void newTurnsAndCommitsArriveUnaskedWhileAClientIsConnected() {
    TestConversation talk = talk("s").asks("first").save();
    home.searchIn(shop.root(), "first");
    home.services().clientsConnected(1);
    talk.asks("second").save();
    Product.eventually("the second turn", () -> prompts().size() == 2);

    new TestConversation(home.path(), "new", home.path().resolve("new-folder"))
        .asks("third")
        .save();
    shop.commit("Seen by the watcher");

    Product.eventually("a new folder's turn", () -> prompts().size() == 3);
    Product.eventually("the commit", () -> home.stored(SourceType.COMMIT).size() == 2);
  }

  @Test
  void aTurnThatTwoLogsHoldIsCountedOnce() throws IOException {
    TestConversation talk = talk("s").asks("Count the okapis").save();
    Path copy = Files.copy(talk.file(), talk.file().resolveSibling("copy.jsonl"));
    Files.setLastModifiedTime(copy, FileTime.fromMillis(0));
    talk.answers("There are four.").save();
    assertThat(home.index().turns()).isEqualTo(home.stored(SourceType.AGENT_TURN).size()).isOne();
  }

  @Test
  void aidersHistoryIsReadInEachKnownProject() {
    TestRepo repo = TestRepo.at(home.path().resolve("shop"));
    String history = "# aider chat started at 2026-01-05 10:00:00\n\n#### Count the quokkas  \n";
    repo.write(".aider.chat.history.md", history);
    home.indexIn(repo.root());
    assertThat(prompts()).containsExactly("Count the quokkas");

    repo.write(".aider.chat.history.md", history + "\nSeven.\n\n#### Feed them  \n");
    home.index();
    assertThat(prompts()).containsExactly("Count the quokkas", "Feed them");
    assertThat(home.searchIn(repo.root(), "seven", "agent", "aider")).hasSize(1);
  }
}
