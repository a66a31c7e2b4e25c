package dev.recollect.feature.provenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Commit;
import dev.recollect.base.util.Json;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.SqliteArchive;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.feature.maintenance.ForgetOperation;
import dev.recollect.feature.provenance.CommitLink.Basis;
import dev.recollect.feature.ranking.ScoreFactor;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.text.HitText;
import dev.recollect.feature.text.ProvenanceText;
import dev.recollect.feature.why.Why;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestRepo;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

final class LinksTest extends WithHistory {
  private static final String OLD = "    return initial_delay(60)";
  private static final String CAPPED = "    return capped_delay(30)";
  private static final String CACHE =
      """
      def remember(key, value):
          storage.write_entry(key, value, expires=True)
          statistics.count_write(key)
      """;

  @Test
  void workIsUncommittedThenShipped() {
    agentEdits("cap", "limits.py", OLD, CAPPED);
    assertThat(turn("cap").outcome()).isEqualTo(Outcome.UNCOMMITTED);
    assertThat(authors("limits.py:2")).containsExactly("cap proven");
    String sha = commit("Cap");
    assertThat(turn("cap").commitLinks())
        .containsExactly(new CommitLink(sha, "Cap", Basis.LINES, Certainty.PROVEN));
    assertThat(turn("cap").outcome()).isEqualTo(Outcome.SHIPPED);
    assertThat(labels(show(shop.root(), sha).conversations())).containsExactly("cap proven");
    assertThat(authors("limits.py:6")).isEmpty();
  }

  @Test
  void whyCatchesUpByItselfAndASearchAfterItSeesTheNewCode() {
    home.indexIn(shop.root());
    agentEdits("cap", "limits.py", OLD, CAPPED);
    commit("Cap");
    Why.Answer answer =
        home.run(home.callerIn(shop.root()), new Why.Request("limits.py:2", null, 10));
    assertThat(labels(answer.turns())).containsExactly("cap proven");
    assertThat(home.searchIn(shop.root(), "capped_delay", "source_type", "code"))
        .singleElement()
        .satisfies(hit -> assertThat(hit.text()).contains("capped_delay"));
  }

  @Test
  void aCommitIsShownByAnyNameThatGitKnows() {
    agentEdits("cap", "limits.py", OLD, CAPPED);
    commit("Cap");
    assertThat(labels(show(shop.root(), "HEAD").conversations())).containsExactly("cap proven");
    assertThat(show(shop.root(), "HEAD~1").conversations()).isEmpty();
    for (String name : List.of("--all", "HEAD:limits.py", "HEAD\nHEAD", "nope")) {
      assertThatThrownBy(() -> show(shop.root(), name)).hasMessageContaining("nothing has the id");
    }
  }

  @Test
  void aRangeCoversEachOfItsLines() {
    agentEdits("cap", "limits.py", OLD, CAPPED);
    assertThat(authors("limits.py:1")).isEmpty();
    assertThat(authors("limits.py:1-3")).containsExactly("cap proven");
    commit("Cap");
    assertThat(authors("limits.py:1-3")).containsExactly("cap proven");
    assertThat(authors("limits.py#L1-L999")).containsExactly("cap proven");
    assertThat(authors("limits.py:3-6")).isEmpty();
    assertThat(authors("limits.py:1:2")).as("a column is no range").isEmpty();
    assertThatThrownBy(() -> why("limits.py:3-1")).hasMessageContaining("ends before it starts");
  }

  @Test
  void aPrintedHashLinksWithoutAnyEdit() {
    personEdits("limits.py", "60", "61");
    String sha = commit("By script");
    asked("script")
        .runs("git commit -am 'By script'", "[main " + sha.substring(0, 7) + "] By script")
        .save();
    assertThat(turn("script").commitLinks())
        .containsExactly(new CommitLink(sha, "By script", Basis.HASH, Certainty.PROVEN));
    assertThat(authors("limits.py:2")).containsExactly("script likely");
  }

  @Test
  void timeAndPathsAreTheLastResortAndProveNothing() {
    edit(asked("near"), "limits.py", "a = 1", "a = 2").save();
    personEdits("limits.py", "60", "61");
    String sha = commit("Other lines");
    personEdits("limits.py", "61", "62");
    commit("Later");
    assertThat(turn("near").commitLinks())
        .containsExactly(new CommitLink(sha, "Other lines", Basis.FILES, Certainty.LIKELY));
    assertThat(turn("near").outcome()).isEqualTo(Outcome.UNKNOWN);
    home.set("RECOLLECT_COMMIT_WINDOW_MINUTES", "5");
    assertThat(turn("near").commits()).isEmpty();
  }

  @Test
  void anAbandonedEditGetsNoCreditForAnothersCommit() {
    edit(asked("abandoned"), "limits.py", OLD, "    return something_else(1)").save();
    agentEdits("cap", "limits.py", OLD, CAPPED);
    commit("Cap");
    assertThat(turn("abandoned").commits()).isEmpty();
    assertThat(authors("limits.py")).contains("cap proven");
  }

  @Test
  void survivesAnAmendAndARebase() {
    git("switch", "-c", "topic");
    agentEdits("cap", "limits.py", OLD, CAPPED);
    commit("Cap");
    turn("cap");
    assertThat(List.of(git("commit", "--amend", "-m", "Reworded")))
        .isEqualTo(turn("cap").commits());
    git("switch", "main");
    shop.write("other.txt", "other\n");
    commit("Other");
    after(Duration.ofDays(9));
    String rebased = git("rebase", "main", "topic");
    assertThat(turn("cap").commits()).containsExactly(rebased);
    assertThat(authors("limits.py:2")).containsExactly("cap proven");
  }

  @Test
  void aSquashMergeKeepsEachLinesOwnConversation() {
    git("switch", "-c", "topic");
    agentEdits("cap", "limits.py", OLD, CAPPED);
    commit("Cap");
    agentEdits(
        "page", "limits.py", "    return default_page_size(50)", "    return mobile_page_size(20)");
    commit("Page");
    assertThat(turn("cap").outcome()).isEqualTo(Outcome.SHIPPED);
    git("switch", "main");
    assertThat(turn("cap").outcome()).isEqualTo(Outcome.UNMERGED);
    after(Duration.ofDays(20));
    git("merge", "--squash", "topic");
    String squash = commit("Tune limits");
    git("branch", "-D", "topic");
    assertThat(turn("cap").commits()).containsExactly(squash);
    assertThat(turn("page").outcome()).isEqualTo(Outcome.SHIPPED);
    assertThat(authors("limits.py:2")).containsExactly("cap proven");
    assertThat(authors("limits.py:6")).containsExactly("page proven");
  }

  @Test
  void eachWorktreeHasItsOwnCurrentBranch() {
    git("switch", "-c", "topic");
    agentEdits("cap", "limits.py", OLD, CAPPED);
    commit("Cap");
    Path other = home.path().resolve("other tree");
    git("worktree", "add", other.toString(), "main");
    assertThat(turn("cap").outcome()).isEqualTo(Outcome.SHIPPED);
    assertThat(turnSeenFrom(other, "cap").outcome()).isEqualTo(Outcome.UNMERGED);
    new TestRepo(other).git("merge", "topic");
    assertThat(turnSeenFrom(other, "cap").outcome()).isEqualTo(Outcome.SHIPPED);
  }

  @Test
  void aResetMakesWorkUncommittedAgain() {
    agentEdits("cap", "limits.py", OLD, CAPPED);
    commit("Cap");
    turn("cap");
    git("reset", "HEAD~");
    assertThat(turn("cap").outcome()).isEqualTo(Outcome.UNCOMMITTED);
  }

  @Test
  void followsRenamesBeforeAndAfterTheCommit() {
    agentWrites("cache", "draft.py", CACHE);
    shop.git("add", "-A");
    git("mv", "draft.py", "cache.py");
    commit("Cache");
    git("mv", "cache.py", "mémoire \"vive\".py");
    commit("Rename");
    assertThat(turn("cache").outcome()).isEqualTo(Outcome.SHIPPED);
    assertThat(authors("mémoire \"vive\".py:2")).containsExactly("cache likely");
    agentEdits(
        "count",
        "mémoire \"vive\".py",
        "    statistics.count_write(key)",
        "    statistics.count_bytes(value)");
    commit("Count");
    assertThat(authors("mémoire \"vive\".py:3")).containsExactly("count proven", "cache likely");
  }

  @Test
  void reformattingIsNoRevertAndNoAuthor() {
    agentWrites("cache", "cache.py", CACHE);
    String sha = commit("Cache");
    shop.write("cache.py", CACHE.replace("    ", "\t").replace("\n", "\r\n"));
    commit("Tabs");
    shop.write("cache.py", CACHE.replace("(key", "(\n        key"));
    commit("Wrap");
    assertThat(turn("cache").commits()).containsExactly(sha);
    assertThat(turn("cache").outcome()).isEqualTo(Outcome.SHIPPED);
    assertThat(authors("cache.py:4")).containsExactly("cache proven");
  }

  @Test
  void aLineThatAFormatterChangedBeforeTheCommitIsLikely() {
    agentWrites("cache", "cache.py", CACHE + "    log('stored')\n");
    personEdits("cache.py", "'stored'", "\"stored\"");
    commit("Cache");
    assertThat(authors("cache.py:2")).containsExactly("cache proven");
    assertThat(authors("cache.py:4")).containsExactly("cache likely");
  }

  @Test
  void aPersonsLineInTheSameCommitIsNobodys() {
    agentEdits("cap", "limits.py", OLD, CAPPED);
    personEdits("limits.py", "(50)", "(70)");
    commit("Both");
    assertThat(authors("limits.py:6")).isEmpty();
  }

  @Test
  void aRevertIsAWarningUntilItIsReverted() {
    agentEdits("cap", "limits.py", OLD, CAPPED);
    String kept = commit("Cap");
    agentEdits("jitter", "limits.py", CAPPED, "    return jittered_delay(30)");
    String revert = git("revert", "--no-edit", commit("Jitter"));
    assertThat(turn("jitter").revertedBy().sha()).isEqualTo(revert);
    assertThat(turn("cap").commits()).containsExactly(kept);
    assertThat(turn("cap").outcome()).isEqualTo(Outcome.SHIPPED);
    assertThat(authors("limits.py:2")).containsExactly("jitter proven", "cap proven");
    assertThat(new HitText(HitText.Style.PLAIN).of(home.result(shop.root(), "jitter")))
        .contains("→ warning: reverted by " + revert.substring(0, 7));
    git("revert", "--no-edit", revert);
    assertThat(turn("jitter").outcome()).isEqualTo(Outcome.SHIPPED);
  }

  @Test
  void aRevertByHandIsRecognisedByItsLines() {
    agentEdits("cap", "limits.py", OLD, CAPPED);
    agentWrites("cache", "cache.py", CACHE);
    commit("Both");
    shop.write("limits.py", START);
    String undo = commit("Back to the old delay");
    assertThat(turn("cap").revertedBy().sha()).isEqualTo(undo);
    assertThat(turn("cache").outcome()).isEqualTo(Outcome.SHIPPED);
    git("rm", "cache.py");
    commit("Drop the cache");
    assertThat(turn("cache").outcome()).isEqualTo(Outcome.REVERTED);
  }

  @Test
  void movingCodeToAnotherFileIsNoRevert() {
    agentWrites("cache", "cache.py", CACHE);
    commit("Cache");
    git("rm", "cache.py");
    shop.write("limits.py", START + CACHE);
    commit("Join");
    assertThat(turn("cache").outcome()).isEqualTo(Outcome.SHIPPED);
  }

  @Test
  void shippedWorkRanksHigher() {
    String prompt = "Throttle the uploads %s";
    talk("one").at(later()).asks(prompt.formatted("by bucket")).writes("a.py", CACHE).save();
    shop.write("a.py", CACHE);
    commit("A");
    talk("two").at(later()).asks(prompt.formatted("by window")).writes("b.py", "x = 1").save();
    List<Hit> hits = home.searchIn(shop.root(), "throttle uploads", "explain", true);
    assertThat(sessions(hits)).containsExactly("one", "two");
    assertThat(hits.getFirst().explain()).extracting(ScoreFactor::name).contains("shipped");
  }

  @Test
  void linesAreNumberedAsOnDisk() {
    agentEdits("cap", "limits.py", OLD, CAPPED);
    commit("Cap");
    personEdits("limits.py", "def backoff", "import os\nimport sys\n\ndef backoff");
    assertThat(authors("limits.py#L5")).containsExactly("cap proven");
    assertThat(why("limits.py:2").commits()).isEmpty();
  }

  @Test
  void forgettingErasesLinksAndReindexingKeepsTheRest() {
    agentEdits("cap", "limits.py", OLD, CAPPED);
    agentWrites("cache", "cache.py", CACHE);
    String sha = commit("Both");
    turn("cap");
    home.run(home.caller(), new ForgetOperation(new Forget.Target.Session("cap"), false));
    try (Archive archive = SqliteArchive.openReadOnly(home.dataHome().resolve("archive.db"))) {
      assertThat(archive.links(Commit.idOf(sha))).hasSize(1);
    }
    home.indexIn(shop.root(), Indexer.Flag.REINDEX);
    assertThat(labels(show(shop.root(), sha).conversations())).containsExactly("cache proven");
  }

  @Test
  void aBadPlaceSaysWhatIsWrong() {
    assertThatThrownBy(() -> why("limits.py:99"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("has 6 lines");
    assertThatThrownBy(() -> why("limits.py:0")).hasMessageContaining("count from 1");
    assertThatThrownBy(() -> why("nope.py:1")).hasMessageContaining("check the path");
    shop.write("old.py", "x = 1\n").commit("Add");
    shop.git("revert", "--no-edit", "HEAD");
    assertThatThrownBy(() -> why("old.py:1")).hasMessageContaining("was deleted");
    assertThatThrownBy(() -> why("--all")).hasMessageContaining("check the path");
    assertThatThrownBy(() -> why(".")).hasMessageContaining("is a folder");
    assertThatThrownBy(() -> why("../x.py")).hasMessageContaining("not in a git repository");
  }

  @Test
  void whyQuotesTheProposalThatWasAgreedToAndTheCommitsBody() {
    personEdits("limits.py", OLD, CAPPED);
    TestConversation talk =
        asked("cap")
            .answers(
                "Cap the backoff at thirty seconds, because the balancer drops idle links after that.")
            .asks("yes, let's do this");
    edit(talk, "limits.py", OLD, CAPPED)
        .answers("Let me check.")
        .runs("ls", "limits.py")
        .answers("The backoff is capped now.")
        .save();
    commit(
        "Cap the backoff at thirty seconds\n\nThe balancer drops links\nthat stay idle.\n\nSigned-off-by: Dev <dev@example.org>");
    Why.Answer answer = why("limits.py:2");
    assertThat(new ProvenanceText(new HitText(HitText.Style.PLAIN)).of(answer, 5))
        .contains(
            "  The balancer drops links that stay idle.\n",
            "): Cap the backoff at thirty seconds, because the balancer")
        .doesNotContain("Q: yes", "Signed-off-by");
    assertThat(Json.MAPPER.writeValueAsString(answer))
        .contains("\"body\":\"The balancer", "\"proposal\":{\"id\":\"t")
        .doesNotContain("\"reason\"");
  }
}
