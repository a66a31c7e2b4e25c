package dev.recollect.feature.provenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.feature.search.SearchResult;
import dev.recollect.feature.text.HitText;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class StalenessCheckerTest extends WithHistory {
  private static final String SPOOL =
      "def spool_body(stream):\n    return temporary_copy(stream)\n";

  @BeforeEach
  void review() {
    shop.write("net/spool.py", SPOOL + "def keep():\n    return everything_else()\n");
    commit("Add spooling");
    asked("review")
        .answers("The quokka leak: `spool_body` in net/spool.py never closes its file.")
        .save();
  }

  @Test
  void aReviewOfARemovedFunctionSaysSoUntilItComesBack() {
    assertThat(turn("review").outdated()).isNull();
    personEdits("net/spool.py", SPOOL, "");
    String removal = commit("Stream instead");
    assertThat(turn("review").outdated())
        .isEqualTo(new Staleness(Staleness.State.GONE, List.of("spool_body"), removal));
    SearchResult result = home.result(shop.root(), "quokka leak");
    assertThat(new HitText(HitText.Style.PLAIN).of(result))
        .contains("→ out of date: spool_body since removed (" + removal.substring(0, 7) + ")");
    assertThat(Json.MAPPER.writeValueAsString(result.hits().getFirst()))
        .contains(
            "\"freshness\":\"gone\"",
            "\"outdated\":[\"spool_body\"]",
            "\"changed_by\":\"" + removal);
    git("revert", "--no-edit", "HEAD");
    assertThat(turn("review").outdated()).isNull();
  }

  @Test
  void aDeletedFileIsKnownWithoutAVisit() {
    git("rm", "net/spool.py");
    String removal = commit("Drop spooling");
    assertThat(turnSeenFrom(home.path(), "review").outdated())
        .isEqualTo(new Staleness(Staleness.State.GONE, List.of("net/spool.py"), removal));
  }

  @Test
  void movedCodeAndAnUnmergedRemovalLeaveItCurrent() {
    git("mv", "net/spool.py", "net/body.py");
    commit("Rename");
    personEdits("net/body.py", SPOOL, "");
    shop.write("limits.py", START + SPOOL);
    commit("Move");
    git("switch", "-c", "topic");
    personEdits("limits.py", SPOOL, "");
    commit("Try without");
    git("switch", "main");
    assertThat(turn("review").outdated()).isNull();
  }

  @Test
  void theTurnThatRemovedItAndThoseAfterKnowIt() {
    personEdits("net/spool.py", SPOOL, "");
    edit(asked("removal"), "net/spool.py", SPOOL, "").answers("I removed spool_body.").save();
    commit("Stream instead");
    asked("after").answers("There is no spool_body any more.").save();
    assertThat(turn("removal").outdated()).isNull();
    assertThat(turn("after").outdated()).isNull();
  }

  @Test
  void shippedLinesThatWereRewrittenHaveChanged() {
    agentEdits(
        "cap", "limits.py", "    return initial_delay(60)", "    return capped_delay_of(30)");
    commit("Cap");
    assertThat(turn("cap").outdated()).isNull();
    personEdits("limits.py", "capped_delay_of(30)", "capped_delay_of(45)");
    commit("Raise the cap");
    assertThat(turn("cap").outdated().describe())
        .isEqualTo("most of its lines in limits.py have changed");
  }
}
