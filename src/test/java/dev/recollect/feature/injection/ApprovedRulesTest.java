package dev.recollect.feature.injection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.feature.knowledge.review.ReviewItem;
import dev.recollect.feature.knowledge.review.ReviewOperations;
import dev.recollect.feature.knowledge.review.ReviewQueue;
import dev.recollect.feature.knowledge.rules.WorkingRule;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.testing.TestConversation;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class ApprovedRulesTest extends WithInjection {
  @BeforeEach
  void correctTwice() {
    corrected("first", 0, "No, we are prerelease, we only do patch");
    assertThat(queue()).isEmpty();
    corrected("second", 20, "Make the changeset a patch. While in beta we only do patch versions.");
  }

  @Test
  void aRepeatedCorrectionIsProposedAndOnceApprovedIsGivenWhenItApplies() {
    assertThat(queue())
        .singleElement()
        .satisfies(
            item -> {
              assertThat(item.text())
                  .isEqualTo("[rule] we are prerelease, we only do patch (when: changeset)");
              assertThat(item.sources()).hasSize(2);
              assertThat(item.describe()).contains("2 conversations", "While in beta");
            });
    assertThat(ask("before", "add a changeset")).isEmpty();
    decide(ReviewQueue.Decision.APPROVE, null);
    assertThat(queue()).isEmpty();
    assertThat(
            List.of(
                ask("a", "add a changeset"),
                ask("b", "cut a release"),
                beforeEdit(".changeset/tax.md", "", "minor")))
        .allMatch(said -> said.contains("we only do patch"));
    assertThat(List.of(ask("a", "add another changeset"), ask("c", "fix the parser")))
        .containsOnly("");
    assertThat(run(new ReviewOperations.Rules(null)))
        .extracting(WorkingRule::text)
        .containsExactly("we are prerelease, we only do patch");
  }

  @Test
  void aPromptThatMayBeAPasswordIsNotRecordedWithWhatItBrought() {
    decide(ReviewQueue.Decision.APPROVE, null);
    assertThat(ask("a", "Changeset42!Okapi")).contains("we only do patch");
    assertThat(run(new Injections.Request(null, null, 1)).getFirst().trigger())
        .isEqualTo("«REDACTED:SECRET»");
  }

  @Test
  void aRejectedRuleStaysAwayWhenItIsSaidAgain() {
    decide(ReviewQueue.Decision.REJECT, null);
    corrected("third", 40, "we only do patch here");
    assertThat(queue()).isEmpty();
  }

  @Test
  void theCostliestComesFirstAndAnEditSavesItInTheNewWords() {
    talk("costly")
        .asks("Add a log line")
        .answers("Added.")
        .asks("Never print card numbers in logs")
        .writes("a.py", "x")
        .writes("b.py", "x")
        .writes("c.py", "x")
        .save();
    assertThat(queue()).extracting(ReviewItem::cost).containsExactly(4, 2);
    decide(ReviewQueue.Decision.EDIT, "Mask card numbers (when: logging)");
    assertThat(ask("a", "add logging")).contains("Mask card numbers (id");
  }

  @Test
  void aPoliteRequestThatIsRepeatedIsNoRule() {
    corrected("third", 30, "can we use orderId instead of oid, we always pass a valid orderId");
    corrected("fourth", 40, "could we use orderId instead of oid, we always pass a valid orderId");
    assertThat(queue()).hasSize(1);
  }

  @Test
  void anAnswerToTheAgentsQuestionIsNoLastingRule() {
    String words = "Never print card numbers in logs";
    talk("chosen")
        .asks("Add a log line")
        .answers("Added.")
        .asks("No, that is wrong")
        .tool("AskUserQuestion", Map.of(), words, false)
        .save();
    assertThat(queue()).extracting(ReviewItem::text).noneMatch(text -> text.contains("card"));
    talk("typed").asks("Add a log line").answers("Added.").asks(words).save();
    assertThat(queue()).extracting(ReviewItem::text).anyMatch(text -> text.contains("card"));
  }

  private void corrected(String session, int minutes, String words) {
    talk(session)
        .at(TestConversation.HOUR_AGO.plusSeconds(60L * minutes))
        .asks("Add a changeset for the " + session + " work")
        .answers("I added a minor one.")
        .asks(words)
        .answers("Changed.")
        .asks("run the tests and push, don't worry about the docs for now")
        .answers("Pushed.")
        .save();
  }

  private List<ReviewItem> queue() {
    home.indexIn(shop.root());
    return run(new ReviewOperations.ListAll(null));
  }

  private void decide(ReviewQueue.Decision decision, String text) {
    run(
        new ReviewOperations.Decide(
            EntryRef.of(null, queue().getFirst().stableId()), decision, text));
  }
}
