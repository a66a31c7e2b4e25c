package dev.recollect.feature.knowledge.anchor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.FileTrees;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.FindingRow;
import dev.recollect.feature.knowledge.review.ReviewItem;
import dev.recollect.feature.knowledge.review.ReviewQueue;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.text.HitText;
import dev.recollect.feature.why.Why;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestRepo;
import dev.recollect.testing.WithHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Notes that cite code, as a real repository moves on. */
final class FreshnessTest extends WithHome {
  private static final String RETRY = "def retry(attempt):\n    return min(30, 2 ** attempt)\n\n\n";
  private static final String PAGE =
      "def page_size(client):\n    limits = {'mobile': 50, 'web': 200}\n    return limits[client]\n";
  private static final String SETTINGS =
      "web:\n  enabled: true\nmobile:\n  enabled: true\n  timeout: 30\n  colour: teal\n";

  @BeforeEach
  void writeCode() {
    shop.write("limits.py", RETRY + PAGE).write("app.yaml", SETTINGS).commit("Add limits");
  }

  private KnowledgeServices services() {
    return home.knowledge(home.callerIn(shop.root()));
  }

  private void cite(String file, Integer line) {
    services()
        .findings()
        .add(
            dev.recollect.feature.knowledge.finding.NewFinding.of(
                    null, "Quokkas page by fifty", Author.AGENT)
                .citing(Note.Citation.at(null, file, line, null)));
  }

  private Hit.OfNote note() {
    return (Hit.OfNote)
        home.searchIn(shop.root(), "quokkas", "source_type", "note").getFirst().details();
  }

  private void assertStands(AnchorStatus.State state, String place, String commit) {
    Hit.OfNote note = note();
    assertThat(Arrays.asList(note.freshness(), note.cites(), note.changedBy()))
        .containsExactly(state, place, commit);
  }

  private List<Hit> why(String place) {
    return home.run(home.callerIn(shop.root()), new Why.Request(place, null, 10)).notes();
  }

  @Test
  void movingRenamingAndReformattingKeepItCurrent() {
    cite("limits.py", 6);
    shop.write("limits.py", "# Sizes\n" + PAGE + "\n\n" + RETRY.replace("30", "60"))
        .commit("Reorder, and edit a neighbour");
    assertStands(AnchorStatus.State.CURRENT, "limits.py:3", null);
    shop.git("mv", "limits.py", "sizes.py");
    shop.commit("Rename");
    assertStands(AnchorStatus.State.CURRENT, "sizes.py:3", null);
    shop.write(
            "sizes.py",
            "def page_size(\r\n  client,\r\n):\r\n  limits = {\r\n    \"mobile\": 50,\r\n    \"web\": 200,\r\n  }\r\n  return limits[client]\r\n\r\n"
                + RETRY)
        .commit("Reformat");
    assertStands(AnchorStatus.State.CURRENT, "sizes.py:4", null);
    assertThat(services().review().list(null)).isEmpty();
  }

  @Test
  void aFunctionIsFollowedIntoAnotherFile() {
    cite("limits.py", 6);
    shop.write("limits.py", RETRY).write("pages/size.py", "import os\n\n" + PAGE);
    assertStands(AnchorStatus.State.CURRENT, "pages/size.py:4", null);
    shop.commit("Split");
    assertThat(why("pages/size.py:5")).hasSize(1);
    assertThat(why("limits.py")).isEmpty();
    String edit = shop.write("pages/size.py", PAGE.replace("50", "500")).commit("Raise");
    assertStands(AnchorStatus.State.CHANGED, "pages/size.py:2", edit);
  }

  @Test
  void anEditNamesItsCommitUntilTheNoteIsConfirmed() {
    cite("limits.py", 6);
    shop.write("limits.py", RETRY + PAGE.replace("50", "500"));
    assertStands(AnchorStatus.State.CHANGED, "limits.py:6", null);
    String edit = shop.commit("Raise the limit");
    shop.write("limits.py", PAGE.replace("50", "500") + RETRY).commit("Reorder");
    shop.git("mv", "limits.py", "sizes.py");
    shop.commit("Rename");
    assertStands(AnchorStatus.State.CHANGED, "sizes.py:2", edit);
    assertThat(new HitText(HitText.Style.PLAIN).of(home.result(shop.root(), "quokkas")))
        .contains("→ cites sizes.py:2, which has changed in commit " + edit.substring(0, 9));

    ReviewItem item = services().review().list(null).getFirst();
    assertThat(item.reason()).contains(edit.substring(0, 9));
    services()
        .review()
        .decide(EntryRef.of(null, item.stableId()), ReviewQueue.Decision.APPROVE, null);
    assertStands(AnchorStatus.State.CURRENT, "sizes.py:2", null);
  }

  @Test
  void addingToAFunctionOrRenamingItIsAChange() {
    cite("limits.py", 6);
    String longer =
        shop.write("limits.py", RETRY + PAGE + "    print(client)\n").commit("Add a line");
    assertStands(AnchorStatus.State.CHANGED, "limits.py:6", longer);
    shop.write("limits.py", RETRY + PAGE.replace("page_size", "rows_for"))
        .commit("Rename the function");
    assertThat(note().freshness()).isEqualTo(AnchorStatus.State.CHANGED);
  }

  @Test
  void removalInvalidatesTheCitationAndARevertRestoresIt() {
    shop.write("other.py", "def page_size():\n    return 1\n").commit("A namesake");
    cite("limits.py", 6);
    String removal =
        shop.write("limits.py", RETRY)
            .write("other.py", "def page_size():\n    return 2\n")
            .commit("Drop paging");
    assertStands(AnchorStatus.State.GONE, "limits.py:6", removal);
    assertThat(List.of(note().status(), note().injectable()))
        .containsExactly(Note.Status.INVALID_CITATION, false);
    services().upkeep().run(null, false);
    assertThat(services().findings().list(null, false).getFirst().status())
        .isEqualTo(Note.Status.INVALID_CITATION);
    assertThat(services().review().list(null))
        .singleElement()
        .extracting(ReviewItem::kind)
        .isEqualTo(ReviewItem.Kind.QUEUED);

    shop.git("revert", "--no-edit", removal);
    assertThat(
            List.of(note().status(), services().findings().list(null, false).getFirst().status()))
        .containsOnly(Note.Status.ACTIVE);
    assertThat(services().review().list(null)).isEmpty();
    assertThat(services().upkeep().run(null, false).getFirst().restored()).isOne();
  }

  @Test
  void aListShowsWhereTheCodeIsNowAndASuccessorCitesItThere() {
    cite("limits.py", 6);
    shop.write("limits.py", PAGE.replace("50", "80")).commit("Raise");
    FindingRow listed = services().findings().list(null, false).getFirst();
    assertThat(listed.freshness()).isEqualTo(AnchorStatus.State.CHANGED);
    assertThat(listed.citation()).isEqualTo(note().cites());

    services()
        .findings()
        .replace(EntryRef.of(null, "fifty"), "Quokkas page by eighty", Author.HUMAN);
    assertStands(AnchorStatus.State.CURRENT, listed.citation(), null);
    String later = shop.write("limits.py", PAGE.replace("50", "90")).commit("Raise again");
    assertStands(AnchorStatus.State.CHANGED, listed.citation(), later);
  }

  @Test
  void codeOfAnOpenBranchIsJudgedOnlyOnceItHasArrived() {
    shop.git("switch", "-c", "sizes");
    shop.write("sizes.py", PAGE.replace("page", "batch").replace("50", "5")).commit("Add batches");
    cite("sizes.py", 2);
    shop.git("switch", "-");
    assertThat(note().freshness()).isNull();
    assertThat(services().upkeep().doubts(null)).isEmpty();

    shop.git("merge", "--squash", "sizes");
    shop.commit("Squash");
    assertStands(AnchorStatus.State.CURRENT, "sizes.py:2", null);
    shop.git("rm", "sizes.py");
    assertStands(AnchorStatus.State.GONE, "sizes.py:2", null);
    services().findings().confirm(EntryRef.of(null, "Quokkas"));
    assertThat(home.takeNotices()).anyMatch(notice -> notice.contains("now cites no code"));
  }

  @Test
  void aLineOutsideAnyDefinitionIsToldFromItsTwin() {
    cite("app.yaml", 4);
    shop.write("app.yaml", "# Settings\n" + SETTINGS.replace("30", "31"))
        .commit("Edit a neighbour");
    assertStands(AnchorStatus.State.CURRENT, "app.yaml:5", null);
    String edit =
        shop.write("app.yaml", SETTINGS.replace("true\n  timeout", "false\n  timeout"))
            .commit("Switch off");
    assertStands(AnchorStatus.State.CHANGED, "app.yaml:4", edit);
    String removal =
        shop.write("app.yaml", SETTINGS.replace("  enabled: true\n  timeout", "  timeout"))
            .commit("Drop the switch");
    assertStands(AnchorStatus.State.GONE, "app.yaml:4", removal);
  }

  @Test
  void aWholeFileIsFollowedUntilItIsDeleted() {
    cite("app.yaml", null);
    shop.git("mv", "app.yaml", "shop.yaml");
    shop.commit("Rename");
    assertStands(AnchorStatus.State.CURRENT, "shop.yaml", null);
    assertThat(why("shop.yaml:2")).hasSize(1);
    shop.git("rm", "-q", "shop.yaml");
    shop.commit("Delete");
    assertThat(note().freshness()).isEqualTo(AnchorStatus.State.GONE);
  }

  @Test
  void whyListsTheNotesOfThatDefinitionAlone() {
    cite("limits.py", 6);
    assertThat(
            Stream.of("limits.py", "limits.py:7", "limits.py:2", "app.yaml")
                .map(place -> why(place).size()))
        .containsExactly(1, 1, 0, 0);
  }

  @Test
  void phrensCitationsAreJudgedByTheirCommit() throws IOException {
    cite("limits.py", 6);
    Path file = home.dataHome().resolve("knowledge/shop/FINDINGS.md");
    String finding =
        "- Quokkas page by fifty\n  <!-- phren:cite {\"repo\":\"/on/another/machine\",\"file\":\"limits.py\",\"line\":6,\"commit\":\"%s\"} -->\n";
    Files.writeString(file, finding.formatted(shop.git("rev-parse", "HEAD")));
    String edit = shop.write("limits.py", PAGE.replace("50", "500")).commit("Raise");
    assertStands(AnchorStatus.State.CHANGED, "limits.py:2", edit);
    Files.writeString(file, finding.formatted("abcdef0123"));
    assertThat(note().freshness()).isEqualTo(AnchorStatus.State.GONE);
  }

  @Test
  void withoutACheckoutNothingIsCalledGone() throws IOException {
    cite("limits.py", 6);
    org.apache.lucene.util.IOUtils.rm(shop.root());
    assertThat(((Hit.OfNote) home.search("quokkas").getFirst().details()).freshness()).isNull();
    assertThat(home.knowledge(home.caller()).upkeep().doubts(null)).isEmpty();
  }

  @Test
  void staleNotesFailAJobInAShallowClone(@TempDir Path runner) {
    cite("limits.py", 6);
    shop.git("remote", "add", "origin", "https://example.org/acme/shop.git");
    home.indexIn(shop.root());
    services().truths().add(null, "Any write records the remote");
    shop.write("README", "Shop").commit("Add a README");
    TestRepo clone = new TestRepo(runner.resolve("work"));
    shop.git("clone", "-q", "--depth=1", shop.root().toUri().toString(), clone.root().toString());
    clone.git("remote", "set-url", "origin", "git@example.org:acme/shop.git");
    try (Product job = new Product(runner)) {
      assertThat(job.callIn(clone.root(), "", "review", "--stale").err())
          .contains("no knowledge project");
      job.set("RECOLLECT_KNOWLEDGE", home.dataHome().resolve("knowledge").toString());
      assertThat(job.runIn(clone.root(), "review", "--stale")).contains("No finding is stale");
      clone.write("limits.py", PAGE.replace("50", "500")).commit("Raise");
      Product.Outcome failed = job.callIn(clone.root(), "", "review", "--stale");
      assertThat(failed.code()).isEqualTo(1);
      assertThat(failed.out()).contains("Quokkas page by fifty", "has changed");
      String printed = failed.out().substring(0, 17);
      assertThat(services().findings().confirm(EntryRef.of(null, printed)).recallId().toString())
          .isNotEqualTo(printed)
          .startsWith(printed.substring(0, 9));
      assertThat(home.run(home.caller(), new Lookup.Get(printed, 0)).item().text())
          .contains("Quokkas");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"--single-branch", "--no-single-branch"})
  void aShallowCloneDoesNotTakeAnOpenBranchsCodeForGone(String branches, @TempDir Path runner)
      throws IOException {
    shop.git("remote", "add", "origin", "https://example.org/acme/shop.git");
    shop.git("switch", "-c", "topic");
    shop.write("fresh.py", "def quokka_budget(client):\n    return budgets[client] * 7\n")
        .commit("Add budgets");
    home.indexIn(shop.root());
    cite("fresh.py", 2);
    shop.git("switch", "main");
    TestRepo clone = new TestRepo(runner.resolve("work"));
    shop.git(
        "clone",
        "-q",
        "--depth=1",
        branches,
        shop.root().toUri().toString(),
        clone.root().toString());
    clone.git("remote", "set-url", "origin", "git@example.org:acme/shop.git");
    FileTrees.delete(shop.root());
    try (Product job = new Product(runner)) {
      job.set("RECOLLECT_KNOWLEDGE", home.dataHome().resolve("knowledge").toString());
      assertThat(job.runIn(clone.root(), "review", "--stale")).contains("No finding is stale");
      clone.git("update-ref", "-d", "refs/remotes/origin/topic");
      clone.git("switch", "-c", "topic", "main");
      clone.write("fresh.py", "pass\n").commit("Drop budgets");
      assertThat(job.callIn(clone.root(), "", "review", "--stale").code()).isEqualTo(1);
    }
  }
}
