package dev.recollect.feature.indexing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.FileTrees;
import dev.recollect.feature.indexing.Indexer.Flag;
import dev.recollect.feature.project.ProjectAdmin;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestRepo;
import dev.recollect.testing.WithHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;

final class RepositoriesTest extends WithHome {
  private List<String> subjects() {
    return home.stored(SourceType.COMMIT).stream()
        .map(Hit::title)
        .filter(subject -> !subject.startsWith("Start "))
        .toList();
  }

  @Test
  void onlyChangedFilesAreReadAndDeletedOnesArePruned() {
    shop.write("a.py", "alpha = 1")
        .write("b.py", "beta = 1")
        .write("c.py", "gamma = 1")
        .commit("Add");
    shop.write("untracked.py", "alpha = 2");
    assertThat(home.indexIn(shop.root()).code()).isEqualTo(3);

    shop.write("a.py", "delta = 1").git("rm", "-q", "b.py");
    Indexer.Report kept = home.indexIn(shop.root(), Flag.NO_PRUNE);

    assertThat(kept.code()).isEqualTo(1);
    assertThat(paths(home.stored(SourceType.CODE)))
        .containsExactlyInAnyOrder("a.py", "b.py", "c.py");
    assertThat(paths(home.searchIn(shop.root(), "alpha beta delta"))).containsExactly("a.py");
  }

  @Test
  void ignoreFilesApplyFromTheRepositoryAndTheDataHome() throws IOException {
    shop.write("a.py", "a = 1").write("gen/b.py", "b = 1").write("c.sql", "c").commit("Add");
    home.indexIn(shop.root());
    shop.write(".fridaiignore", "gen/\r\n");
    Files.writeString(home.dataHome().resolve(".recollectignore"), "*.sql");

    home.indexIn(shop.root());

    assertThat(paths(home.stored(SourceType.CODE))).containsExactly("a.py");
  }

  @Test
  void worktreesShareChunksAndEachSeesItsOwnVersion() throws IOException {
    shop.write("same.py", "shared = 1").write("limit.py", "limit = 'main'").commit("Add");
    shop.git("worktree", "add", "-q", "../side");
    TestRepo side = new TestRepo(home.path().resolve("side")).write("limit.py", "\nlimit = 'side'");
    Files.setLastModifiedTime(shop.root().resolve("same.py"), FileTime.fromMillis(0));
    home.indexIn(shop.root());

    assertThat(home.indexIn(side.root()).code()).isEqualTo(1);
    assertThat(home.searchIn(side.root(), "limit", "source_type", "code"))
        .extracting(Hit::text)
        .containsExactly("limit = 'side'");
    assertThat(home.searchIn(shop.root(), "limit", "source_type", "code"))
        .extracting(Hit::citation)
        .containsExactly("shop/limit.py:1-1");

    FileTrees.delete(side.root());
    home.indexIn(shop.root());
    assertThat(home.stored(SourceType.CODE))
        .extracting(Hit::text)
        .containsExactlyInAnyOrder("shared = 1", "limit = 'main'");
    assertThat(subjects()).containsExactly("Add");
  }

  @Test
  void rewrittenHistoryReplacesItsCommits() {
    shop.commit("Kept", TestConversation.HOUR_AGO);
    shop.commit("Before the rebase");
    home.indexIn(shop.root());

    shop.git("commit", "-q", "--amend", "--allow-empty", "-m", "After the rebase");
    assertThat(home.indexIn(shop.root()).commits()).isEqualTo(1);
    assertThat(subjects()).containsExactly("Kept", "After the rebase");

    shop.git("commit", "-q", "--amend", "--allow-empty", "-m", "After collecting");
    shop.git("reflog", "expire", "--expire=now", "--all");
    shop.git("gc", "-q", "--prune=now");
    home.indexIn(shop.root());
    assertThat(subjects()).containsExactly("Kept", "After collecting");
  }

  @Test
  void emptyAndShallowRepositoriesAreIndexed() {
    TestRepo empty = TestRepo.empty(home.path().resolve("empty"));
    assertThat(home.indexIn(empty.root()))
        .extracting(Indexer.Report::repo, Indexer.Report::commits)
        .containsExactly("empty", 0);

    shop.commit("Old", TestConversation.HOUR_AGO);
    shop.commit("New");
    shop.git("clone", "-q", "--depth=1", shop.root().toUri().toString(), "../shallow");
    TestRepo shallow = new TestRepo(home.path().resolve("shallow"));
    home.indexIn(shallow.root());
    assertThat(subjects()).containsExactly("New");

    shallow.git("fetch", "-q", "--unshallow");
    home.indexIn(shallow.root());
    assertThat(subjects()).containsExactly("Old", "New");
  }

  @Test
  void mergedProjectsAreSearchedAsOne() {
    new TestConversation(home.path(), "old", home.path().resolve("shop-old")).asks("quokka").save();
    assertThat(home.searchIn(shop.root(), "quokka")).isEmpty();

    home.run(home.caller(), new ProjectAdmin.Merge("shop-old", "shop"));
    home.index(Flag.REINDEX);

    assertThat(home.searchIn(shop.root(), "quokka")).extracting(Hit::repo).containsExactly("shop");
  }
}
