package dev.recollect.feature.provenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.FileTrees;
import dev.recollect.base.util.Json;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.history.ConversationFilters;
import dev.recollect.feature.history.HistoryBrowser;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.history.Recap;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.feature.maintenance.ForgetOperation;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.why.Why;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Work belongs to the repository that holds the file, wherever the conversation started. */
final class LayoutsTest extends WithHistory {
  private static final String CODE = "def cap():\n    return balancer_idle_limit(30)\n";
  private static final String STYLE = "def theme():\n    return palette_named('teal')\n";

  private TestConversation in(Path folder, String session) {
    return new TestConversation(home.path(), session, folder)
        .at(later())
        .asks("Mind the quokka in " + session);
  }

  private TestRepo repo(String path) {
    TestRepo made = TestRepo.empty(home.path().resolve(path));
    made.write("NAME", path).commit("Start " + path, later());
    return made;
  }

  private List<String> found(Path folder) {
    home.indexIn(folder);
    return sessions(home.searchIn(folder, "quokka", "source_type", "agent_turn"));
  }

  private List<String> authors(TestRepo repo, String place) {
    return labels(home.run(home.callerIn(repo.root()), new Why.Request(place, null, 10)).turns());
  }

  private List<String> filedUnder() {
    return home.stored(SourceType.AGENT_TURN).stream().map(Hit::repo).toList();
  }

  @Test
  void oneTurnAboveTwoRepositoriesBelongsToBoth() {
    TestRepo api = repo("work/api");
    TestRepo web = repo("work/web");
    TestRepo idle = repo("work/idle");
    in(home.path().resolve("work"), "both")
        .writes("api/src/cap.py", CODE)
        .writes("web/theme.py", STYLE)
        .save();
    api.write("src/cap.py", CODE).commit("Cap", later());
    web.write("theme.py", STYLE).commit("Theme", later());
    assertThat(found(api.root())).containsExactly("both");
    assertThat(found(web.root())).containsExactly("both");
    assertThat(found(idle.root())).isEmpty();
    assertThat(authors(api, "src/cap.py:2")).containsExactly("both proven");
    assertThat(authors(web, "theme.py:2")).containsExactly("both proven");
    web.gitAt(later(), "revert", "--no-edit", "HEAD");
    assertThat(turnSeenFrom(web.root(), "both").outcome()).isEqualTo(Outcome.SHIPPED);
    assertThat(home.index(Indexer.Flag.REINDEX).turns()).isZero();
  }

  @Test
  void aConversationOverTwoRepositoriesIsListedInBoth() {
    TestRepo api = repo("work/api");
    TestRepo web = repo("work/web");
    TestRepo idle = repo("work/idle");
    in(web.root(), "own").answers("Minded.").save();
    in(home.path().resolve("work"), "both")
        .writes("api/cap.py", CODE)
        .writes("api/floor.py", CODE)
        .writes("web/ui/theme.py", STYLE)
        .save();
    home.index();
    assertThat(filedUnder()).containsExactlyInAnyOrder("web", "api");

    assertThat(listedIn(api, null)).containsExactly("both");
    assertThat(listedIn(web, null)).containsExactly("both", "own");
    assertThat(listedIn(web, "ui/theme.py")).containsExactly("both");
    assertThat(listedIn(idle, null)).isEmpty();
    assertThat(listedIn(web, api.root() + "/cap.py")).containsExactly("both");
    assertThat(
            home.run(
                home.callerIn(api.root()),
                new Lookup.Sessions(
                    new ConversationFilters("web", null, null, null, null, "ui/theme.py"), 5)))
        .extracting(Lookup.Session::session)
        .containsExactly("both");
    Caller inWeb = home.callerIn(web.root());
    assertThat(home.run(inWeb, new Recap.Request(ConversationFilters.of(null, null), 5)).projects())
        .extracting(Recap.OfProject::repo, project -> project.conversations().size())
        .containsExactly(tuple("web", 2));
    HistoryBrowser.Listed page =
        home.run(inWeb, new HistoryBrowser.Listing("web", null, "", null, null, 1));
    assertThat(page.total()).isEqualTo(2);
    assertThat(page.page().items())
        .extracting(Lookup.Session::session)
        .containsExactly("both", "own");
  }

  @Test
  void aFileOfAnotherRepositoryIsFoundByItsWholePath() {
    TestRepo api = repo("api").write("src/cap.py", CODE);
    in(api.root(), "there").writes("src/cap.py", CODE).save();
    in(shop.root(), "here").writes("src/cap.py", CODE).save();
    home.index();
    String file = api.root() + "/src/cap.py";
    assertThat(sessions(home.searchIn(shop.root(), "quokka", "repo", "api", "file", file)))
        .containsExactly("there");
    assertThat(listedIn(shop, file)).isEmpty();
  }

  private List<String> listedIn(TestRepo repo, String file) {
    ConversationFilters filters = new ConversationFilters(null, null, null, null, null, file);
    return home.run(home.callerIn(repo.root()), new Lookup.Sessions(filters, 5)).stream()
        .map(Lookup.Session::session)
        .toList();
  }

  @Test
  void talkAboveARepositoryFollowsTheWorkOfItsConversation() {
    TestRepo api = repo("work/api");
    TestConversation talk = in(home.path().resolve("work"), "above").answers("Which one?").save();
    home.index();
    assertThat(filedUnder()).containsExactly("work");
    talk.asks("The first")
        .writes("api/cap.py", CODE)
        .asks("Why thirty?")
        .answers("Idle links.")
        .save();
    home.index();
    assertThat(filedUnder()).containsExactly("api", "api", "api");
    api.write("cap.py", CODE);
    assertThat(authors(api, "cap.py:2")).containsExactly("above proven");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shop/vendor/lib", "beside"})
  void anotherRepositoryGetsTheWorkAndTheFirstKeepsTheConversation(String path) {
    TestRepo other = repo(path);
    in(shop.root(), "reach").writes(other.root().resolve("cap.py").toString(), CODE).save();
    other.write("cap.py", CODE).commit("Cap", later());
    assertThat(found(other.root())).containsExactly("reach");
    assertThat(found(shop.root())).containsExactly("reach");
    assertThat(filedUnder()).containsExactly(other.root().getFileName().toString());
    assertThat(authors(other, "cap.py:2")).containsExactly("reach proven");
  }

  @Test
  void aSubmoduleHoldsItsOwnFiles() {
    shop.git(
        "-c",
        "protocol.file.allow=always",
        "submodule",
        "add",
        repo("upstream").root().toString(),
        "lib");
    TestRepo lib = new TestRepo(shop.root().resolve("lib"));
    in(shop.root(), "sub").writes("lib/cap.py", CODE).writes("theme.py", STYLE).save();
    lib.write("cap.py", CODE).commit("Cap", later());
    shop.write("theme.py", STYLE).commit("Theme", later());
    assertThat(found(lib.root())).containsExactly("sub");
    assertThat(authors(lib, "cap.py:2")).containsExactly("sub proven");
    assertThat(authors(shop, "theme.py:2")).containsExactly("sub proven");
  }

  @Test
  void anEditInARemovedInnerWorktreeIsNamedFromItsTop() {
    in(shop.root(), "inner").writes(".worktrees/fix/cap.py", CODE).save();
    shop.write("cap.py", CODE).commit("Cap", later());
    assertThat(authors("cap.py:2")).containsExactly("inner proven");
  }

  @Test
  void anAgentsPlanIsNoWorkOnARepositoryOfDotFiles() {
    TestRepo dots = repo("dots");
    in(shop.root(), "plan")
        .writes(dots.root().resolve(".claude/plans/a.md").toString(), "Plan")
        .save();
    assertThat(found(dots.root())).isEmpty();
    assertThat(filedUnder()).containsExactly("shop");
  }

  @Test
  void forgettingEitherRepositoryForgetsTheTurn() {
    repo("beside");
    in(shop.root(), "reach").writes("a.py", CODE).writes("../beside/b.py", STYLE).save();
    home.index();
    home.run(home.caller(), new ForgetOperation(new Forget.Target.Repo("beside"), false));
    home.indexIn(home.path());
    assertThat(filedUnder()).isEmpty();
    assertThat(home.stored(SourceType.COMMIT)).extracting(Hit::repo).containsOnly("shop");
  }

  @ParameterizedTest
  @CsvSource({"store/.bare, store/feat", "store.git, trees/feat", "store, trees/feat"})
  void aBareCloneIsNamedAfterItself(String bare, String tree) {
    shop.git("clone", "-q", "--bare", repo("upstream").root().toString(), "../" + bare);
    Path folder = home.path().resolve(tree);
    new TestRepo(home.path().resolve(bare)).git("worktree", "add", "-b", "feat", folder.toString());
    assertThat(home.indexIn(folder).repo()).isEqualTo("store");
  }

  @Test
  void aRepositoryThatTheLogsNameHasOutcomesWithoutAVisit() {
    agentWrites("cap", "cap.py", CODE);
    assertThat(turnSeenFrom(home.path(), "cap").outcome()).isEqualTo(Outcome.UNCOMMITTED);
    commit("Cap");
    assertThat(turnSeenFrom(home.path(), "cap").outcome()).isEqualTo(Outcome.SHIPPED);
    assertThat(home.stored(SourceType.CODE)).isEmpty();
    home.set("RECOLLECT_EXCLUDE", shop.root().toString()).index();
    assertThat(home.stored(SourceType.COMMIT)).isEmpty();
  }

  @Test
  void removedWorktreesReturnToTheirRepository() throws IOException {
    Path recorded = home.path().resolve("one");
    git("worktree", "add", "--detach", recorded.toString());
    FileTrees.delete(recorded);
    in(recorded, "recorded").save();
    String made = shop.write("cap.py", CODE).commit("Cap", later());
    in(home.path().resolve("two"), "committed")
        .runs("git commit -m Cap", "[fix " + made.substring(0, 7) + "] Cap")
        .save();
    in(home.path().resolve("workspaces/shop/oslo"), "managed").save();
    git("branch", "tidy-limits");
    in(home.path().resolve("shop-2"), "branch").on("tidy-limits").asks("Go on").save();
    in(home.path().resolve("shop-3"), "files").writes("cap.py", CODE).save();
    in(home.path().resolve("shop-docs"), "unrelated").writes("cap.py", STYLE).save();
    in(home.path().resolve("client/shop"), "namesake").save();
    home.indexIn(shop.root());
    Map<String, String> repos = new TreeMap<>();
    home.stored(SourceType.AGENT_TURN)
        .forEach(hit -> repos.put(((Hit.OfTurn) hit.details()).session(), hit.repo()));
    assertThat(
            repos.entrySet().stream()
                .filter(entry -> !entry.getValue().equals("shop"))
                .map(Map.Entry::getKey))
        .containsExactly("namesake", "unrelated");
  }

  @Test
  void aConversationThatMovedOnToARemovedFolderStaysWhole() {
    Path gone = home.path().resolve("elsewhere");
    String record =
        Json.MAPPER.writeValueAsString(
            Map.of(
                "type",
                "user",
                "uuid",
                "later",
                "sessionId",
                "moved",
                "cwd",
                gone.toString(),
                "timestamp",
                later().toString(),
                "message",
                Map.of("role", "user", "content", "And now here")));
    asked("moved").answers("Done.").line(record).save();
    home.index();
    assertThat(filedUnder()).containsExactly("shop", "shop");
  }

  @Test
  void resumingInARemovedWorktreeMakesItAgain() throws IOException, InterruptedException {
    Path tree = home.path().resolve("shop fix");
    git("worktree", "add", "-b", "fix", tree.toString());
    new TestRepo(tree).write("cap.py", CODE).commit("Cap", later());
    new TestConversation(home.path(), "fix", tree).on("fix").asks("Cap it").save();
    home.indexIn(home.path());
    git("worktree", "remove", tree.toString());
    String resume = show(shop.root(), "fix").handover().resume();
    assertThat(resume)
        .startsWith("git -C ")
        .endsWith(" fix && cd '" + tree + "' && claude --resume fix");
    Process shell =
        new ProcessBuilder("sh", "-c", resume.replace("claude --resume fix", "cat cap.py")).start();
    assertThat(new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .endsWith(CODE);
    assertThat(shell.waitFor()).isZero();
  }
}
