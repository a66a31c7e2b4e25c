package dev.recollect.feature.provenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.SourceType;
import dev.recollect.feature.history.RepoFiles;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestRepo;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clones that lack the old versions of files, which must never be fetched. */
final class PartialClonesTest extends WithHistory {
  private static final String OLD = "    return initial_delay(60)";
  private static final String CAPPED = "    return min(30, balancer_idle_limit())";

  private void cloneWith(String filter) {
    for (int i = 0; i < 3; i++) {
      shop.write("other.py", "value = compute(" + i + ")\n");
      commit("Step " + i);
    }
    shop.git("config", "uploadpack.allowFilter", "true");
    shop.git("clone", "-q", "--filter=" + filter, shop.root().toUri().toString(), "../part");
    shop = new TestRepo(home.path().resolve("part"));
  }

  private List<Boolean> committed(String path) {
    return home
        .run(
            home.callerIn(shop.root()),
            new RepoFiles.Opening(home.indexIn(shop.root()).repo(), path, 1))
        .runs()
        .items()
        .stream()
        .map(RepoFiles.Run::isCommitted)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"blob:none", "tree:0"})
  void workSinceTheCloneIsProven(String filter) {
    new TestConversation(home.path(), "early", home.path().resolve("part"))
        .at(later())
        .asks("Begin")
        .writes("other.py", "value = compute(0)\n")
        .save();
    cloneWith(filter);
    agentEdits("cap", "limits.py", OLD, CAPPED);
    commit("Cap");
    assertThat(turn("cap").outcome()).isEqualTo(Outcome.SHIPPED);
    assertThat(home.stored(SourceType.COMMIT)).hasSizeGreaterThan(4);
    assertThat(authors("limits.py:2")).containsExactly("cap proven");
    assertThat(committed("other.py")).containsExactly(true);
  }

  @Test
  void workBeforeTheCloneIsKnownByItsFiles() {
    new TestConversation(home.path(), "early", home.path().resolve("part"))
        .at(later())
        .asks("Begin")
        .writes("other.py", "value = compute(0)\n")
        .save();
    cloneWith("blob:none");
    assertThat(turn("early").outcome()).isEqualTo(Outcome.SHIPPED);
    assertThat(why("other.py:1").commits())
        .extracting(commit -> commit.hit().title())
        .containsExactly("Step 2", "Step 1", "Step 0");
  }

  @Test
  void aMissingListOfRevisionsToIgnoreHidesNoCommit() {
    shop.git("config", "blame.ignoreRevsFile", ".git-blame-ignore-revs");
    personEdits("limits.py", OLD, CAPPED);
    assertThat(committed("limits.py")).containsExactly(true, false, true);
  }
}
