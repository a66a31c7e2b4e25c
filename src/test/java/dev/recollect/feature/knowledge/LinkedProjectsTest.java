package dev.recollect.feature.knowledge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.model.Note;
import dev.recollect.feature.knowledge.admin.ProjectCreator;
import dev.recollect.feature.knowledge.anchor.AnchorStatus;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.NewFinding;
import dev.recollect.feature.knowledge.note.Truths;
import dev.recollect.feature.knowledge.session.Sessions;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.task.TaskRow;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.testing.TestRepo;
import dev.recollect.testing.WithHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which knowledge projects belong to a repository. */
final class LinkedProjectsTest extends WithHome {
  /** A sync has brought another machine's project for the repository, under another name. */
  @BeforeEach
  void writeBoth() {
    String root = shop.write("README", "Shop").commit("Start");
    home.indexIn(shop.root());
    services().truths().add(null, "Quokkas count in cents");
    new TestRepo(home.dataHome().resolve("knowledge"))
        .write(
            "checkout/phren.project.yaml",
            "sourcePath: /elsewhere/checkout\nrootCommit: \"%s\"\n"
                .formatted(shop.git("rev-list", "--max-parents=0", root).strip()))
        .write("checkout/truths.md", "## Truths\n\n- Quokkas only append\n")
        .write("checkout/tasks.md", "## Queue\n\n- [ ] Ship the ledger\n");
  }

  private KnowledgeServices services() {
    return servicesIn(shop.root());
  }

  private KnowledgeServices servicesIn(Path folder) {
    return home.knowledge(home.callerIn(folder));
  }

  @Test
  void bothAreSearchedAndListed() {
    assertThat(home.searchIn(shop.root(), "quokkas"))
        .extracting(Hit::text)
        .containsExactlyInAnyOrder("Quokkas count in cents", "Quokkas only append");
    assertThat(services().truths().list(null))
        .extracting(Truths.Row::project)
        .containsExactly("shop", "checkout");
  }

  @Test
  void newEntriesGoToThisFoldersProjectAndOldOnesAreChangedWhereTheyAre() {
    assertThat(services().truths().add(null, "Time is UTC").project()).isEqualTo("shop");
    assertThat(
            services()
                .truths()
                .edit(EntryRef.of(null, "only append"), "Rows only append")
                .project())
        .isEqualTo("checkout");
    assertThat(services().tasks().workNext(null))
        .extracting(TaskRow::project, TaskRow::line)
        .containsExactly("checkout", "Ship the ledger");
  }

  @Test
  void aSessionStartsWithBoth() {
    services().tasks().workNext(null);
    assertThat(services().sessions().start(new Sessions.Start(null, null, null)).toString())
        .contains("Ship the ledger");
  }

  @Test
  void anUnrelatedRepositoryInAMovedOnesFolderGetsNoneOfItsKnowledge() throws IOException {
    services()
        .findings()
        .add(
            NewFinding.of(null, "Quokkas read the README", Author.HUMAN)
                .citing(Note.Citation.at(null, "README", 1, null)));
    Path moved = Files.move(shop.root(), home.path().resolve("moved"));
    home.indexIn(moved);
    TestRepo.empty(shop.root()).write("other", "Other").commit("Another start");
    home.indexIn(shop.root());
    assertThat(services().truths().add(null, "Wombats dig").project()).isNotIn("shop", "checkout");
    assertThat(services().truths().list(null)).hasSize(1);
    assertThat(services().upkeep().doubts("shop")).isEmpty();
    assertThat(servicesIn(moved).truths().list(null)).hasSize(2);
  }

  @Test
  void aSubfoldersProjectHoldsInAnyWorktreeAndIsCheckedWithItsRepository() {
    shop.write("services/api/app.py", "PAGE_ROWS = 50\n").commit("Add the API");
    ProjectCreator.add(
        services().access(), new ProjectCreator.Request("services/api", null, null, null));
    TestRepo second = new TestRepo(home.path().resolve("second"));
    shop.git("worktree", "add", second.root().toString());
    KnowledgeServices inside = servicesIn(second.root().resolve("services/api"));
    assertThat(
            inside
                .findings()
                .add(
                    NewFinding.of(null, "Wombats page by fifty", Author.HUMAN)
                        .citing(Note.Citation.at(null, "app.py", 1, null)))
                .finding()
                .project())
        .isEqualTo("api");
    assertThat(inside.truths().list(null)).hasSize(2);
    assertThat(services().truths().add(null, "Time is UTC").project()).isEqualTo("shop");

    shop.write("services/api/app.py", "PAGE_ROWS = 80\n").commit("Raise");
    assertThat(home.searchIn(shop.root(), "wombats").getFirst().details())
        .isInstanceOfSatisfying(
            Hit.OfNote.class,
            note -> assertThat(note.freshness()).isEqualTo(AnchorStatus.State.CHANGED));
  }

  @Test
  void aProjectOfOnesOwnIsNotDoubledInATeamStore() {
    new TestRepo(home.dataHome().resolve("knowledge"))
        .write(
            "stores.yaml",
            "stores:\n  - {name: team, role: team, path: '%s'}\n"
                .formatted(TestRepo.empty(home.path().resolve("team")).root()));
    assertThatThrownBy(
            () ->
                ProjectCreator.add(
                    services().access(), new ProjectCreator.Request(".", null, null, "team")))
        .hasMessageContaining("to share it, move");
  }
}
