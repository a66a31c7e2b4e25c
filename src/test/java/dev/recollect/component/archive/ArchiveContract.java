package dev.recollect.component.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.CodeChunk;
import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.Remark;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every {@link Archive} promises. A back end joins by saying how it is opened. */
abstract class ArchiveContract {
  private static final Instant NOON = Instant.parse("2026-07-01T12:00:00Z");

  Archive archive;

  /** Opens the same archive each time within one test. */
  abstract Archive open();

  @BeforeEach
  void openArchive() {
    archive = open();
  }

  @AfterEach
  void closeArchive() {
    archive.close();
  }

  static Stored turn(String session, int position, String prompt) {
    Instant time = NOON.plusSeconds(position);
    List<Step> steps =
        List.of(
            new Step.Command("make", Step.Status.FAILED, 2, "boom\0"),
            new Step.Edit("a.c", List.of(1, -2), List.of(3)),
            new Step.Failure("Read", "gone"));
    return new Stored(
        7,
        new Turn(
            ItemId.of(SourceType.AGENT_TURN, session, "#" + position),
            Agent.CODEX,
            session,
            null,
            position,
            time,
            time,
            new Turn.Place("/work", "main", null, null),
            prompt,
            null,
            Remark.ofAnswer("répondu 🙂", steps.size()),
            steps,
            List.of(new Turn.CommitMade(null, "Fix")),
            false));
  }

  private static Stored chunk(long version, int line) {
    return new Stored(
        7,
        new CodeChunk(
            ItemId.of(SourceType.CODE, version + ":" + line),
            version,
            "a.c",
            line,
            line,
            null,
            List.of("f"),
            "int f;",
            NOON));
  }

  private void put(Stored... items) {
    archive.write(transaction -> Stream.of(items).forEach(transaction::put));
  }

  private List<Stored> scan(ItemSelection selection) {
    List<Stored> found = new ArrayList<>();
    archive.scan(selection, found::add);
    return found;
  }

  @Test
  void everyKindOfItemSurvivesReopening() {
    String sha = "ab12".repeat(10);
    Stored commit =
        new Stored(
            Project.NONE,
            new Commit(
                Commit.idOf(sha),
                sha,
                "Subject",
                "",
                "Dev",
                NOON.plusSeconds(9),
                NOON,
                List.of("a.c")));
    put(turn("s", 1, "first"), chunk(5, 1), commit);
    String identity = archive.identity();
    archive.close();
    archive = open();

    assertThat(scan(ItemSelection.ALL)).containsExactly(chunk(5, 1), turn("s", 1, "first"), commit);
    assertThat(archive.identity()).isEqualTo(identity);
    assertThat(archive.idsStartingWith(SourceType.COMMIT, "ab12a", 2)).containsExactly(commit.id());
    assertThat(archive.idsStartingWith(SourceType.CODE, "ab12a", 2)).isEmpty();
  }

  @Test
  void failedTransactionChangesNothing() {
    assertThatThrownBy(
            () ->
                archive.write(
                    transaction -> {
                      transaction.put(turn("s", 0, "lost"));
                      throw new IllegalStateException("midway");
                    }))
        .hasMessage("midway");

    assertThat(scan(ItemSelection.ALL)).isEmpty();
    assertThat(archive.lastChange()).isZero();
  }

  @Test
  void onlyRealChangesAreNumbered() {
    put(turn("s", 0, "a"), turn("s", 1, "b"));
    long seen = archive.lastChange();
    put(turn("s", 0, "a"));
    assertThat(archive.lastChange()).isEqualTo(seen);

    put(turn("s", 0, "edited"));
    archive.write(transaction -> transaction.remove(turn("s", 1, "").id()));

    assertThat(archive.changesAfter(seen, 10))
        .isEqualTo(
            new Archive.Changes(
                List.of(turn("s", 1, "").id()),
                List.of(turn("s", 0, "edited")),
                archive.lastChange()));
  }

  @Test
  void changesComeInPagesWithoutGaps() {
    Stored[] all = IntStream.range(0, 25).mapToObj(i -> turn("s", i, "q")).toArray(Stored[]::new);
    put(all);
    List<Stored> seen = new ArrayList<>();
    for (long at = 0; at < archive.lastChange(); ) {
      Archive.Changes page = archive.changesAfter(at, 10);
      assertThat(page.written()).hasSizeLessThanOrEqualTo(10);
      seen.addAll(page.written());
      at = page.upTo();
    }
    assertThat(seen).containsExactly(all);
  }

  @Test
  void forgottenItemAndItsTitleStayOutUntilTheMarkIsLifted() {
    put(turn("s", 0, "secret"), turn("s", 1, "kept"));
    archive.write(transaction -> transaction.setTitle(Agent.CODEX, "s", "About the secret"));
    assertThat(archive.title(Agent.CODEX, "s")).contains("About the secret");

    archive.write(transaction -> transaction.forget(turn("s", 0, "").id()));
    archive.write(transaction -> transaction.setTitle(Agent.CODEX, "s", "A later title"));
    assertThat(archive.title(Agent.CODEX, "s")).contains("About the secret");
    archive.write(transaction -> transaction.forgetTitle(Agent.CODEX, "s"));
    archive.scrub();
    put(turn("s", 0, "secret"));
    archive.write(transaction -> transaction.setTitle(Agent.CODEX, "s", "About the secret"));

    assertThat(scan(ItemSelection.ALL)).containsExactly(turn("s", 1, "kept"));
    assertThat(archive.title(Agent.CODEX, "s")).isEmpty();

    archive.write(transaction -> transaction.liftMarks(SourceType.AGENT_TURN));
    put(turn("s", 0, "secret"));
    assertThat(scan(ItemSelection.ALL)).hasSize(2);
  }

  @Test
  void groupGoesWithItsLastHolder() {
    put(chunk(5, 1), chunk(5, 9));
    archive.write(
        transaction -> {
          transaction.hold(1, new SourceEntry(11, "a", 5));
          transaction.hold(2, new SourceEntry(11, "b", 5));
          transaction.addSkipped(1, 11, "code", Map.of("odd", 2));
          transaction.addSkipped(1, 11, "code", Map.of("odd", 1));
        });
    assertThat(archive.skipped()).containsExactly(new Archive.Skipped("code", "odd", 3));

    archive.write(
        transaction -> {
          transaction.release(1, 11);
          assertThat(transaction.removeIfUnheld(5)).isZero();
        });
    assertThat(archive.holdings(2)).containsExactly(new SourceEntry(11, "b", 5));
    assertThat(archive.skipped()).isEmpty();
    assertThat(archive.group(5, 2, 100)).containsExactly(chunk(5, 9));

    archive.write(
        transaction -> {
          transaction.release(2, 11);
          assertThat(transaction.removeIfUnheld(5)).isEqualTo(2);
        });
    assertThat(scan(ItemSelection.ALL)).isEmpty();
  }

  @Test
  void selectsAndCounts() {
    put(turn("old", 0, "a"), turn("new", 5, "b"), turn("new", 6, "c"), chunk(5, 1));

    assertThat(scan(ItemSelection.ALL.inSession("new").between(null, NOON.plusSeconds(6))))
        .containsExactly(turn("new", 5, "b"));
    assertThat(scan(ItemSelection.ALL.inProject(8L))).isEmpty();
    assertThat(archive.conversations(ItemSelection.ALL, 1))
        .containsExactly(
            new Archive.Conversation(
                Agent.CODEX, "new", 7, 2, NOON.plusSeconds(5), NOON.plusSeconds(6)));
    assertThat(archive.counts())
        .containsExactlyInAnyOrder(
            new Archive.Count(SourceType.AGENT_TURN, Agent.CODEX, 7, 3, NOON.plusSeconds(6)),
            new Archive.Count(SourceType.CODE, null, 7, 1, NOON));
  }

  @Test
  void totalsAreKeptUntilAnItemChanges() {
    put(turn("s", 0, "a"));
    List<Archive.Count> counts = archive.counts();
    List<ConversationQueries.TurnCount> turnCounts = burstsSince(NOON);
    assertThat(archive.counts()).isSameAs(counts);
    assertThat(burstsSince(NOON)).isSameAs(turnCounts);
    assertThat(burstsSince(NOON.plusSeconds(1))).isEmpty();

    put(turn("s", 1, "b"));
    assertThat(archive.counts()).extracting(Archive.Count::items).containsExactly(2L);
    assertThat(burstsSince(NOON.plusSeconds(1)))
        .extracting(ConversationQueries.TurnCount::turns)
        .containsExactly(1);

    archive.write(transaction -> transaction.remove(turn("s", 1, "b").item().id()));
    assertThat(archive.counts()).isEqualTo(counts);
    assertThat(burstsSince(NOON.plusSeconds(1))).isEmpty();
  }

  private List<ConversationQueries.TurnCount> burstsSince(Instant since) {
    return archive.timeline(timeline -> timeline.turnCounts(since));
  }

  @Test
  void anAliasBelongsToOneProject() {
    Project.Alias folder = new Project.Alias(Project.Kind.WORKTREE, "/work/api");
    archive.write(
        transaction -> {
          transaction.putProject(new Project(1, "api", Set.of(folder)));
          transaction.putProject(new Project(2, "work-api", Set.of(folder)));
        });
    assertThat(archive.projects())
        .containsExactly(
            new Project(1, "api", Set.of()), new Project(2, "work-api", Set.of(folder)));
  }

  @Test
  void keepsTypedState() {
    StateKey<SourceEntry> key = new StateKey<>("example", SourceEntry.class);
    assertThat(archive.state(key)).isEmpty();
    archive.write(transaction -> transaction.setState(key, new SourceEntry(1, "é", 2)));
    assertThat(archive.state(key)).contains(new SourceEntry(1, "é", 2));
  }
}
