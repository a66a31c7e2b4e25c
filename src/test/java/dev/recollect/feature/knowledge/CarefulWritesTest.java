package dev.recollect.feature.knowledge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.component.privacy.Masker;
import dev.recollect.feature.knowledge.review.ReviewQueue;
import dev.recollect.feature.knowledge.skill.Approvals;
import dev.recollect.feature.knowledge.skill.Skills;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.task.TaskChange;
import dev.recollect.feature.knowledge.task.TaskRow;
import dev.recollect.feature.knowledge.task.Tasks;
import dev.recollect.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every frontend gets from the operations: a write loses nothing, and is not doubled. */
final class CarefulWritesTest {
  private static final String ADDRESS = "postgres://app:Zk83hQp2vw@localhost/app";
  private static final String FRONT = "---\nname: lint\ndescription: Lint\n---\n";

  private TestHome home;
  private KnowledgeServices services;

  @BeforeEach
  void open(@TempDir Path scratch) {
    home = new TestHome(scratch);
    services = home.knowledge(home.caller());
    services.archiver().create("shop");
  }

  @AfterEach
  void close() {
    home.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void noEditorWritesAMaskOverASecret(boolean sawItMasked) throws IOException {
    String old = "Use " + ADDRESS + " today";
    String typed = (sawItMasked ? new Masker(false).mask(old) : old).replace("today", "tomorrow");
    List<Path> files =
        List.of(
            write("FINDINGS.md", "- " + old), write("truths.md", "- " + old),
            write("tasks.md", "- [ ] " + old + "\n  Context: " + old),
                write("review.md", "- " + old),
            write("notes/2026-01-02.md", "## 10:00 <!-- nid:12345678 -->\n\n" + old),
                write("skills/lint.md", FRONT + old));
    EntryRef ref = EntryRef.of("shop", "today");

    services.findings().edit(ref, typed);
    services.truths().edit(ref, typed);
    services
        .tasks()
        .update(
            ref,
            new TaskChange(
                typed, null, null, typed, true, null, null, null, null, null, null, null, null,
                null));
    services.review().decide(ref, ReviewQueue.Decision.EDIT, typed);
    services.notes().edit(ref, typed);
    services.skills().write(new Skills.Write("lint", FRONT + typed, "shop", null));

    assertThat(files)
        .allSatisfy(
            file ->
                assertThat(file)
                    .content()
                    .contains(ADDRESS + " tomorrow")
                    .doesNotContain("REDACTED", "today"));
  }

  @Test
  void aReplacedSkillIsKeptInTheTrashAndAStaleVersionIsRefused() throws IOException {
    services.skills().write(new Skills.Write("lint", FRONT + "Quince", "shop", null));
    String version = services.skills().read(new Skills.Named("lint", "shop")).version();

    services.skills().write(new Skills.Write("lint.md", FRONT + "Medlar", "shop", null));

    assertThat(home.filesHolding("Quince")).singleElement().asString().contains("trash");
    assertThatThrownBy(
            () ->
                services.skills().write(new Skills.Write("lint", FRONT + "Sloe", "shop", version)))
        .hasMessageContaining("changed elsewhere");
  }

  @Test
  void savingAWaitingSkillDoesNotApproveIt() throws IOException {
    new Approvals(services.access())
        .expect(services.access().store(), List.of("shop/skills/lint.md"));
    write("skills/lint.md", FRONT + "Theirs");

    services.skills().write(new Skills.Write("lint", FRONT + "Theirs", "shop", null));
    String version = services.skills().read(new Skills.Named("lint", "shop")).version();
    services.skills().write(new Skills.Write("lint", FRONT + "Theirs, reworded", "shop", version));

    assertThat(services.skills().waiting()).containsExactly("shop/lint");
  }

  @Test
  void aTaskAndItsContextAreAddedOnceHoweverOftenTheyAreSent() {
    for (int round = 0; round < 2; round++) {
      home.knowledge(home.caller()).tasks().add(Tasks.Draft.of("shop", "Rotate the keys"));
    }
    for (int round = 0; round < 2; round++) {
      services
          .tasks()
          .update(EntryRef.of("shop", "Rotate"), TaskChange.of(null, null, "By May", null, null));
    }

    assertThat(services.tasks().list("shop"))
        .extracting(TaskRow::context)
        .containsExactly("By May");
  }

  private Path write(String file, String text) throws IOException {
    Path path = home.dataHome().resolve("knowledge/shop/" + file);
    Files.createDirectories(path.getParent());
    return Files.writeString(path, text + "\n");
  }
}
