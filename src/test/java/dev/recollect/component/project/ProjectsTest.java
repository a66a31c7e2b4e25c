package dev.recollect.component.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Project;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.SqliteArchive;
import dev.recollect.component.git.Worktree;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ProjectsTest {
  @TempDir Path work;
  private Archive archive;
  private Projects projects;

  @BeforeEach
  void open() throws IOException {
    work = work.toRealPath();
    archive = SqliteArchive.open(work.resolve("archive.db"));
    projects = new Projects(archive, true);
  }

  @AfterEach
  void close() {
    archive.close();
  }

  private Project at(String folder) {
    return projects.of(Worktree.containing(work.resolve(folder)).orElseThrow());
  }

  private Project.Root logged(String folder, String remote) {
    return projects.locate(new Turn.Place(work.resolve(folder).toString(), "main", remote, null));
  }

  @Test
  void worktreesSubfoldersClonesAndMovesAreOneProject() throws IOException {
    TestRepo shop = TestRepo.at(work.resolve("shop")).write("src/a.txt", "a");
    shop.git("worktree", "add", "-q", "../side");
    shop.git("clone", "-q", ".", "../copy");
    Project first = at("side");

    assertThat(first.name()).isEqualTo("shop");
    assertThat(Stream.of("shop", "shop/src", "copy").map(folder -> at(folder).id()))
        .containsOnly(first.id());

    Files.move(work.resolve("shop"), work.resolve("renamed"));
    assertThat(at("renamed").id()).isEqualTo(first.id());
    assertThat(logged("shop/src", null))
        .isEqualTo(new Project.Root(first.id(), work.resolve("shop").toString()));
    assertThat(new Projects(archive, true).catalog().all()).hasSize(1);
  }

  @Test
  void unrelatedFoldersOfOneNameAreTwoProjects() {
    TestRepo.at(work.resolve("red/api"));
    TestRepo.at(work.resolve("blue/api"));

    assertThat(List.of(at("red/api").name(), at("blue/api").name()))
        .containsExactly("api", "blue-api");
  }

  @Test
  void anotherRepositoryInTheSameFolderIsAnotherProject() throws IOException {
    TestRepo.at(work.resolve("api"));
    long first = at("api").id();
    Files.move(work.resolve("api"), work.resolve("away"));
    TestRepo.at(work.resolve("api"));

    assertThat(at("api").id()).isNotEqualTo(first);
    assertThat(at("away").id()).isEqualTo(first);
  }

  @Test
  void projectKeepsItsIdFromPlainFolderToRenamedRemote() throws IOException {
    Files.createDirectories(work.resolve("app"));
    long id = logged("app", null).project();
    TestRepo app = TestRepo.empty(work.resolve("app"));
    assertThat(at("app").id()).isEqualTo(id);

    app.commit("First");
    app.git("remote", "add", "origin", "git@example.org:team/old.git");
    assertThat(at("app").id()).isEqualTo(id);
    app.git("commit", "-q", "--amend", "--allow-empty", "-m", "First, reworded");
    app.git("remote", "set-url", "origin", "https://example.org/team/new");

    assertThat(at("app").id()).isEqualTo(id);
    assertThat(logged("long/gone", "https://example.org/team/old.git").project()).isEqualTo(id);
  }

  @Test
  void shallowCloneIsKnownByItsRemote() {
    TestRepo origin = TestRepo.at(work.resolve("origin"));
    origin.commit("Second");
    origin.git("clone", "-q", "file://" + origin.root(), "../full");
    origin.git("clone", "-q", "--depth=1", "file://" + origin.root(), "../shallow");

    assertThat(at("shallow").id()).isEqualTo(at("full").id());
  }

  @Test
  void deletedAgentWorktreeBelongsToItsRepository() {
    TestRepo.at(work.resolve("shop"));

    assertThat(logged("shop/.claude/worktrees/fix/src", null))
        .isEqualTo(
            new Project.Root(
                at("shop").id(), work.resolve("shop/.claude/worktrees/fix").toString()));
  }

  @Test
  void anotherSystemsFolderBecomesAProject() {
    Project.Root located =
        projects.locate(new Turn.Place("C:\\Users\\zoe\\all\\", null, null, null));

    assertThat(located.folder()).isEqualTo("C:/Users/zoe/all");
    assertThat(projects.catalog().nameOf(located.project())).isEqualTo("zoe-all");
  }
}
