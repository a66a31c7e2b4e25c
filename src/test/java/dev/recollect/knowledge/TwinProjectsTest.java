package dev.recollect.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.knowledge.note.Truths;
import dev.recollect.knowledge.store.Ref;
import dev.recollect.knowledge.task.TaskRow;
import dev.recollect.recall.Hit;
import dev.recollect.testing.TestRepo;
import dev.recollect.testing.WithHome;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A sync has brought another machine's project for the same repository, under another name. */
final class TwinProjectsTest extends WithHome {
  @BeforeEach
  void writeBoth() {
    String root = shop.write("README", "Shop").commit("Start");
    home.indexIn(shop.root());
    desk().truths().add(null, "Quokkas count in cents");
    new TestRepo(home.dataHome().resolve("knowledge"))
        .write(
            "checkout/phren.project.yaml",
            "sourcePath: /elsewhere/checkout\nrootCommit: \"%s\"\n"
                .formatted(shop.git("rev-list", "--max-parents=0", root).strip()))
        .write("checkout/truths.md", "## Truths\n\n- Quokkas only append\n")
        .write("checkout/tasks.md", "## Queue\n\n- [ ] Ship the ledger\n");
  }

  private Desk desk() {
    return home.services().knowledge.desk(home.callerIn(shop.root()));
  }

  @Test
  void bothAreSearchedAndListed() {
    assertThat(home.searchIn(shop.root(), "quokkas"))
        .extracting(Hit::text)
        .containsExactlyInAnyOrder("Quokkas count in cents", "Quokkas only append");
    assertThat(desk().truths().list(null))
        .extracting(Truths.Row::project)
        .containsExactly("shop", "checkout");
  }

  @Test
  void newEntriesGoToThisFoldersProjectAndOldOnesAreChangedWhereTheyAre() {
    assertThat(desk().truths().add(null, "Time is UTC").project()).isEqualTo("shop");
    assertThat(desk().truths().edit(Ref.of(null, "only append"), "Rows only append").project())
        .isEqualTo("checkout");
    assertThat(desk().tasks().workNext(null))
        .extracting(TaskRow::project, TaskRow::line)
        .containsExactly("checkout", "Ship the ledger");
  }
}
