package dev.recollect.feature.injection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Note;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.NewFinding;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class ToolWarningsTest extends WithInjection {
  private static final String POOL =
      """
      def transport():
          return Transport(keep_alive=False)


      def retries():
          return fixed_backoff(3)
      """;

  @BeforeEach
  void addPool() {
    shop.write("pool.py", POOL).commit("Add the pool");
  }

  @Test
  void aFindingIsGivenOnceAndOnlyForTheLinesThatChange() {
    desk()
        .findings()
        .add(
            NewFinding.of(null, "The host closes idle connections", Author.HUMAN)
                .citing(Note.Citation.at(null, "pool.py", 2, null)));
    home.indexIn(shop.root());
    assertThat(beforeEdit("pool.py", POOL, POOL.replace("(3)", "(4)"))).isEmpty();
    assertThat(beforeEdit("pool.py", "no such text", "x")).isEmpty();
    assertThat(beforeEdit("../pool.py", "keep_alive=False", "keep_alive=True")).isEmpty();
    assertThat(beforeEdit(shop.root() + "/pool.py", "keep_alive=False", "keep_alive=True"))
        .contains("pool.py: The host closes idle connections");
    assertThat(beforeEdit("pool.py", "keep_alive=False", "keep_alive=True")).isEmpty();
  }

  @Test
  void aChangeThatWasRevertedIsRecognisedWhoeverMadeIt() {
    String jitter =
        shop.write("pool.py", POOL.replace("fixed_backoff(3)", "jittered_backoff(9)"))
            .commit("Add jitter");
    shop.git("revert", "--no-edit", jitter);
    home.indexIn(shop.root());
    assertThat(beforeEdit("pool.py", "return fixed_backoff(3)", "return linear_backoff(9)"))
        .isEmpty();
    assertThat(beforeEdit("other.py", "return fixed_backoff(3)", "return jittered_backoff(9)"))
        .isEmpty();
    assertThat(beforeEdit("pool.py", "return fixed_backoff(3)", "return  jittered_backoff(9)"))
        .contains("was reverted on", "Add jitter");
  }
}
