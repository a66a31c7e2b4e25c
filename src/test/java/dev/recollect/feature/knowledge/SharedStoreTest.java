package dev.recollect.feature.knowledge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.FindingRow;
import dev.recollect.feature.knowledge.review.ReviewItem;
import dev.recollect.feature.knowledge.review.ReviewQueue;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.task.Tasks;
import dev.recollect.feature.maintenance.ForgetOperation;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.testing.McpHttp;
import dev.recollect.testing.TestServer;
import dev.recollect.testing.WithHome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What hooks, the web page and other processes rely on. */
final class SharedStoreTest extends WithHome {
  private KnowledgeServices services() {
    return home.knowledge(home.callerIn(shop.root()));
  }

  private FindingRow add(String text) {
    return services()
        .findings()
        .add(dev.recollect.feature.knowledge.finding.NewFinding.of(null, text, Author.AGENT))
        .finding();
  }

  private Path file(String name) {
    return home.dataHome().resolve("knowledge/shop").resolve(name);
  }

  @Test
  void aChangeMadeElsewhereMeanwhileIsNotOverwritten() throws IOException {
    FindingRow seen = add("Pages hold fifty rows");
    add("A neighbour changes nothing");
    FindingRow edited =
        services()
            .findings()
            .edit(
                EntryRef.of(null, seen.stableId()).expecting(seen.version()),
                "Pages hold sixty rows");
    Files.writeString(
        file("FINDINGS.md"), Files.readString(file("FINDINGS.md")).replace("sixty", "seventy"));
    assertThatThrownBy(
            () ->
                services()
                    .findings()
                    .edit(EntryRef.of(null, seen.stableId()).expecting(edited.version()), "Mine"))
        .hasMessageContaining("changed elsewhere");
    assertThat(file("FINDINGS.md")).content().contains("seventy");
  }

  @Test
  void aWriteWaitsForALiveLockAndBreaksADeadOne() throws Exception {
    add("First");
    Path lock =
        Files.writeString(
            file("FINDINGS.md.lock"),
            ProcessHandle.current().pid() + "\n" + System.currentTimeMillis());
    CompletableFuture<FindingRow> waiting = CompletableFuture.supplyAsync(() -> add("Second"));
    assertThatThrownBy(() -> waiting.get(300, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    Files.writeString(file("FINDINGS.md"), "- By the lock's owner\n", StandardOpenOption.APPEND);
    Files.writeString(lock, "999999999\n0");
    waiting.get();
    assertThat(services().findings().list(null, false))
        .extracting(FindingRow::text)
        .containsExactly("Second", "First", "By the lock's owner");
    assertThat(lock).doesNotExist();
  }

  @Test
  void aRequestThatIsSentAgainAddsNothing() {
    KnowledgeServices once = services();
    for (int attempt = 0; attempt < 2; attempt++) {
      once.tasks().add(Tasks.Draft.of(null, "A task"));
      once.notes().add(null, "A note", null);
    }
    assertThat(services().tasks().list(null)).hasSize(1);
    assertThat(services().notes().list(null, null)).hasSize(1);
  }

  @Test
  void aSecretIsMaskedBeforeItIsWritten() throws IOException {
    String token = "ghp_" + "a1B2c3D4e5".repeat(4).substring(0, 36);
    add("Deploy with " + token);
    services().tasks().add(new Tasks.Draft(null, "Rotate " + token, null, token, null));
    services()
        .candidates()
        .proposeFinding(
            services().access().projectFolderFor(null), "Never print " + token, 0.6, "s", null);
    assertThat(home.searchIn(shop.root(), "deploy rotate")).hasSize(2);
    assertThat(home.filesHolding(token)).isEmpty();
  }

  @Test
  void forgettingANoteErasesItFromItsFileToo() throws IOException {
    FindingRow secret = add("Quokkasalary is high");
    add("Another stays");
    assertThat(home.stored(SourceType.NOTE)).hasSize(2);
    home.run(home.caller(), new ForgetOperation(new Forget.Target.Everything(), false));
    assertThat(home.stored(SourceType.NOTE)).hasSize(2);
    home.run(home.caller(), new ForgetOperation(new Forget.Target.Id(secret.recallId()), false));
    assertThat(home.stored(SourceType.NOTE)).extracting(Hit::text).containsExactly("Another stays");
    assertThat(home.filesHolding("quokkasalary")).isEmpty();
  }

  @Test
  void aCandidateStaysOutOfTheStoreAndOfSearchUntilApproved() {
    assertThat(
            services()
                .candidates()
                .proposeFinding(
                    services().access().projectFolderFor(null),
                    "Quokkas need a warm cache",
                    0.6,
                    "s",
                    null))
        .isTrue();
    assertThat(
            services()
                .candidates()
                .proposeFinding(
                    services().access().projectFolderFor(null),
                    "Wombats are noise",
                    0.6,
                    "s",
                    null))
        .isTrue();
    assertThat(file("")).doesNotExist();
    assertThat(home.searchIn(shop.root(), "quokkas")).isEmpty();
    assertThat(services().review().list(null))
        .extracting(ReviewItem::kind)
        .containsExactly(ReviewItem.Kind.CANDIDATE, ReviewItem.Kind.CANDIDATE);

    services().review().decide(EntryRef.of(null, "quokkas"), ReviewQueue.Decision.APPROVE, null);
    services().review().decide(EntryRef.of("shop", "wombats"), ReviewQueue.Decision.REJECT, null);
    assertThat(services().findings().list(null, true))
        .singleElement()
        .extracting(FindingRow::source)
        .isEqualTo(Author.HOOK);
    assertThat(
            Stream.of("Quokkas need a warm cache", "Wombats are noise")
                .map(
                    text ->
                        services()
                            .candidates()
                            .proposeFinding(
                                services().access().projectFolderFor(null), text, 0.6, "t", null)))
        .containsOnly(false);
    assertThat(
            IntStream.range(0, 20)
                .filter(
                    n ->
                        services()
                            .candidates()
                            .proposeFinding(
                                services().access().projectFolderFor(null),
                                "Lesson " + n,
                                0.6,
                                "u",
                                null)))
        .hasSize(10);
  }

  @Test
  void aFindingShownWhereATaskWasCompletedDecaysSlower() throws IOException {
    add("Something");
    String day = LocalDate.now(ZoneOffset.UTC).minusDays(45).toString();
    Files.writeString(
        file("FINDINGS.md"), "## " + day + "\n- [bug] Quokka alpha\n- [bug] Quokka bravo\n");
    List<ItemId> alpha = List.of(home.searchIn(shop.root(), "alpha").getFirst().id());
    Stream.of("a", "b", "c").forEach(session -> services().impact().shown(session, alpha));
    assertThat(services().upkeep().run(null, true).getFirst().stale()).isEqualTo(2);

    services()
        .tasks()
        .complete(
            EntryRef.of(null, services().tasks().add(Tasks.Draft.of(null, "A task")).stableId()),
            null);
    assertThat(home.searchIn(shop.root(), "quokka"))
        .extracting(hit -> hit.text() + " " + ((Hit.OfNote) hit.details()).injectable())
        .containsExactly("[bug] Quokka alpha true", "[bug] Quokka bravo false");
    assertThat(services().upkeep().runIfDue().getFirst().stale()).isEqualTo(1);
    assertThat(services().upkeep().runIfDue()).isEmpty();
  }

  @Test
  void aDamagedStoreCostsASearchOnlyItsNotes() throws IOException {
    add("Quokka note");
    talk("one").asks("Quokka question").answers("An answer").save();
    Files.writeString(home.dataHome().resolve("knowledge/stores.yaml"), "stores: [\n");
    assertThat(sessions(home.searchIn(shop.root(), "quokka"))).containsExactly("one");
    assertThat(home.takeNotices()).anyMatch(notice -> notice.contains("stores.yaml, line"));
  }

  @Test
  void aFixThatRecursIsADraftThatOneStepPublishes(@TempDir Path elsewhere) {
    Consumer<String> fixIn =
        session ->
            talk(session)
                .asks("Make it pass")
                .fails("pytest -q", "sqlite3.OperationalError: database is locked")
                .runs("sqlite3 app.db 'pragma journal_mode=wal'", "wal")
                .runs("pytest -q", "9 passed")
                .save();
    fixIn.accept("one");
    home.indexIn(shop.root());
    assertThat(services().review().list(null)).isEmpty();
    fixIn.accept("two");
    home.indexIn(shop.root());
    try (TestServer server = new TestServer(elsewhere)) {
      McpHttp ann = server.member("ann", "red");
      home.services()
          .get(LocalIssues.class)
          .join(home.caller(), new LocalIssues.Join(ann.url(), ann.token(), false));
      ReviewItem draft = services().review().list("shop").getFirst();
      assertThat(draft.text()).contains("database is locked", "journal_mode=wal");
      assertThat(server.home().filesHolding("journal_mode")).isEmpty();

      assertThat(
              services()
                  .review()
                  .decide(
                      EntryRef.of(null, draft.stableId()),
                      ReviewQueue.Decision.PUBLISH,
                      "Two writers")
                  .message())
          .startsWith("Published team:SI-");
      assertThat(server.home().filesHolding("journal_mode")).isNotEmpty();
      assertThat(services().review().list(null)).isEmpty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
