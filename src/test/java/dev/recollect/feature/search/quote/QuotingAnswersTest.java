package dev.recollect.feature.search.quote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.history.ConversationFilters;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.NewFinding;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.text.ConversationText;
import dev.recollect.feature.text.HitText;
import dev.recollect.testing.WithHome;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What an agent is shown of a turn, and in which order turns, notes and commits come. */
final class QuotingAnswersTest extends WithHome {
  private static final HitText TEXT = new HitText(HitText.Style.PLAIN);

  private static String filler(int paragraphs) {
    return IntStream.range(0, paragraphs)
        .mapToObj(
            i ->
                "Section %d describes ordinary housekeeping in the billing folder. "
                    .formatted(i)
                    .repeat(5))
        .collect(Collectors.joining("\n\n", "", "\n\n"));
  }

  private String recall(String query, Object... filters) {
    return TEXT.of(home.result(shop.root(), query, filters));
  }

  @Test
  void theConclusionIsQuotedWholeAndTheNarrationIsNot() {
    String conclusion =
        "The queue dropped messages because its buffer was sized by the number of workers, which is two on"
            + " the small staging machines and far too little for a burst of node states after a restart of the cluster."
            + " I increased the channel buffer from `workers*2` to `workers*64`.";
    talk("s")
        .asks("Messages vanish under load")
        .answers("Looking.")
        .asks("yes, let's do this")
        .answers("Let me check the channel buffer.")
        .runs("ls", "buffer.go\nchannel.go")
        .answers(filler(6) + conclusion)
        .save();

    assertThat(recall("channel buffer size"))
        .contains(conclusion, "session:Messages vanish under load")
        .doesNotContain("Let me check", "yes, let's", "$ ls");
  }

  @Test
  void theBytesGoToTheHitThatHasTheEvidence() {
    String steps =
        IntStream.rangeClosed(1, 12)
            .mapToObj(
                i ->
                    "%d. Rotate the signing key of region %d, wait until its old tokens have expired, and confirm it on the board."
                        .formatted(i, i))
            .collect(Collectors.joining("\n"));
    talk("best").asks("How is the signing key rotated?").answers(steps).save();
    IntStream.range(0, 4)
        .forEach(
            i ->
                talk("other" + i)
                    .asks("Billing chore number " + i)
                    .answers(filler(8) + "One key.")
                    .save());

    String reply = recall("rotate signing key");

    assertThat(reply).contains(steps, "### [5]");
    assertThat(Texts.bytes(reply)).isLessThanOrEqualTo(4096);
  }

  @Test
  void wordsThatStandTogetherBeatWordsStrewnOverALongTurn() {
    talk("strewn")
        .asks("Tidy the repository")
        .answers(
            ("A retry is logged.\n\n"
                    + filler(2)
                    + "The webhook is renamed.\n\n"
                    + filler(2)
                    + "The limit is documented.\n\n"
                    + filler(2))
                .repeat(3))
        .save();
    talk("together")
        .asks("Harden delivery")
        .answers(filler(16) + "The webhook retry limit is five.")
        .save();

    assertThat(sessions(home.search("webhook retry limit"))).containsExactly("together", "strewn");
  }

  @Test
  void aSlipOfTheKeysIsForgivenButAMissingNameIsNot() {
    talk("a").asks("Roles are missing").answers("Keycloak leaves them out; see readClaims.").save();
    talk("b").asks("Logout fails").answers("Keycloak wants a hint; see readClaims.").save();

    assertThat(sessions(home.search("keycloack"))).containsExactlyInAnyOrder("a", "b");
    assertThat(home.search("reedClams")).isEmpty();
  }

  @Test
  void languagesThatDifferInSignsAreApart() {
    talk("sharp")
        .asks("How do I read a file line by line in C#?")
        .answers("Use File.ReadLines.")
        .save();
    talk("plus")
        .asks("How do I read a file line by line in C++?")
        .answers("Use std::getline.")
        .save();

    assertThat(sessions(home.search("C#")).getFirst()).isEqualTo("sharp");
    assertThat(sessions(home.search("C++")).getFirst()).isEqualTo("plus");
    assertThat(sessions(home.search("read a file line by line")))
        .containsExactlyInAnyOrder("sharp", "plus");
  }

  @Test
  void aSearchCanBeLimitedToWhatTheUserSaid() {
    talk("user")
        .asks("Never mock the ledger")
        .answers("Understood, and the ledger tests are real.")
        .save();
    talk("agent").asks("Write some tests for billing").answers("I did not mock the ledger.").save();
    talk("refusal")
        .asks("Speed up the suite")
        .tool(
            "Edit",
            Map.of("file_path", "a"),
            "The user doesn't want to proceed. To tell you how to proceed, the user said:\nkeep the ledger real",
            true)
        .answers("Kept.")
        .save();

    assertThat(sessions(home.searchIn(shop.root(), "ledger", "user_only", true)))
        .containsExactlyInAnyOrder("user", "refusal");
    assertThat(recall("ledger", "user_only", true))
        .contains("keep the ledger real")
        .doesNotContain("Understood");
    assertThat(recall("", "user_only", true)).contains("Q: Write some tests").doesNotContain("A: ");
  }

  @Test
  void aFindingBeatsChatterOnItsSubject() {
    IntStream.range(0, 25)
        .forEach(
            i ->
                talk("s" + i)
                    .asks("Shadow branch trouble number " + i)
                    .runs("git branch", "")
                    .answers("The shadow branch is here. ".repeat(9))
                    .save());
    home.index();
    home.knowledge(home.callerIn(shop.root()))
        .findings()
        .add(
            NewFinding.of(
                null,
                "Never rebase while a session is open, since its shadow branch keeps the old base and is lost",
                Author.HUMAN));

    assertThat(home.searchIn(shop.root(), "shadow").getFirst().text()).startsWith("Never rebase");
  }

  @Test
  void aCommitWithReasonsBeatsItsMerge() {
    shop.write("a", "1")
        .commit(
            "Debounce the search box\n\nEach key sent a request, and slow replies overtook fast ones.");
    shop.write("a", "2")
        .commit("Merge pull request #7 from shop/debounce-search-box\n\nDebounce the search box");

    assertThat(home.searchIn(shop.root(), "debounce search box").getFirst().title())
        .isEqualTo("Debounce the search box");
  }

  @Test
  void titlesTellConversationsApart() {
    talk("plan")
        .asks("Implement the following plan:\n\n# Plan: Split the cart service\n\nSteps.")
        .answers("Done.")
        .save();
    talk("review")
        .asks("can you review the changes")
        .answers("## Summary\n\nThe cart total is rounded twice.")
        .save();
    home.index();

    assertThat(home.run(home.caller(), new Lookup.Sessions(ConversationFilters.of("all", null), 5)))
        .extracting(Lookup.Session::title)
        .containsExactlyInAnyOrder(
            "Split the cart service",
            "can you review the changes — The cart total is rounded twice.");
  }

  @Test
  void aConversationReadsInTheOrderInWhichItHappened() {
    talk("s1")
        .asks("Fix the mount")
        .answers("Looking.")
        .fails("make test", "no volume")
        .answers("It lacks a volume.")
        .asks("Thanks")
        .answers("Welcome.")
        .save();
    home.index();
    Lookup.Shown opening = home.run(home.caller(), new Lookup.Get("s1", 0));
    List<Hit> turns = home.run(home.caller(), new Lookup.Conversation("s1"));

    assertThat(new ConversationText(HitText.Style.PLAIN, ZoneOffset.UTC, false).of(opening, turns))
        .containsSubsequence(
            "Q: Fix the mount\n\nA: Looking.\n\n  $ make test  [failed]\n\nA: It lacks a volume.",
            "### [2]",
            "Q: Thanks\n\nA: Welcome.");
    assertThat(new ConversationText(HitText.Style.PLAIN, ZoneOffset.UTC, true).of(opening, turns))
        .contains("$ make test  [failed]\n  no volume");
  }

  @Test
  void aQuoteLosesOnlyWhatTellsNothing() {
    assertThat(
            Paragraphs.compact(
                "See [pack.go](/home/a/shop/pack.go:12) and [the guide](https://example.org/a).\n| a    | b |\nLet me check the rest."))
        .isEqualTo("See pack.go:12 and [the guide](https://example.org/a).\n| a | b |");
  }
}
