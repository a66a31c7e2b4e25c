package dev.recollect.feature.injection;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

final class BriefingTest extends WithInjection {
  @Test
  void aBriefingTellsOfThisBranchOfWhatIsUncommittedAndOfCommandsThatPass() {
    talk("here")
        .asks("Round the sales tax per invoice")
        .fails("make test", "make: *** No rule to make target 'test'")
        .runs("cd " + shop.root() + " && uv run pytest 2>&1 | tail -5", "3 passed")
        .runs("uv run pytest tests/test_tax.py", "1 passed")
        .runs("cd web && npm test", "ok")
        .runs("uv run ruff check .", "")
        .answers("It rounds half up.")
        .save();
    talk("there")
        .on("ledger")
        .at(Instant.now().minusSeconds(600))
        .asks("Move invoices to the ledger")
        .answers("They are moved.")
        .save();
    shop.write("tax.py", "x = 1");
    home.indexIn(shop.root());
    assertThat(start("new", "startup"))
        .containsSubsequence(
            "The last conversation on this branch",
            "Asked: Round the sales tax",
            "Concluded: It rounds half up.",
            "Uncommitted now on main:\n- tax.py\n",
            "\n- `uv run ruff check .`, `uv run pytest`\n")
        .doesNotContain("ledger", "make test");
    shop.git("checkout", "-qb", "fresh");
    assertThat(start("other", "startup")).contains("on another branch, ledger");
    assertThat(start("copy", "fork")).isEmpty();
  }

  @Test
  void afterACompactionAConversationGetsItsOwnRequestsAndDecisions() {
    talk("other").asks("Move invoices to the ledger").answers("They are moved.").save();
    talk("own")
        .asks("Round the sales tax per invoice")
        .answers("Half up or half even?")
        .asks("Let's go with banker's rounding everywhere")
        .writes("tax.py", "x = 1")
        .answers("Done.")
        .asks("thanks")
        .save();
    home.indexIn(shop.root());
    assertThat(start("own", "compact"))
        .containsSubsequence(
            "What the user asked",
            "Round the sales tax",
            "What was decided",
            "banker's rounding",
            "Edited: tax.py")
        .doesNotContain("ledger", "thanks");
  }

  @Test
  void theCommitsSinceLeaveOutMergesAndTheConversationsOwn() {
    String code = "def round_sales_tax(invoice):\n    return half_up(invoice.tax)\n";
    talk("tax")
        .asks("Round the sales tax")
        .writes("tax.py", code)
        .answers("It rounds half up.")
        .save();
    shop.write("tax.py", code).commit("Round the tax");
    shop.write("cart.py", "y = 2").commit("Add the cart");
    shop.write("cart.py", "y = 3").commit("Merge pull request #5 from shop/cart");
    home.indexIn(shop.root());
    assertThat(start("new", "startup"))
        .containsOnlyOnce("Round the tax")
        .contains("since then:\n- Add the cart")
        .doesNotContain("pull request");
  }

  @Test
  void aCommitDatedInTheFutureIsNotAmongTheLatest() {
    talk("tax").asks("Round the sales tax").answers("It rounds half up.").save();
    shop.write("cart.py", "y = 2").commit("Add the cart");
    shop.write("cart.py", "y = 3")
        .commit("Trust a wrong clock", Instant.now().plus(Duration.ofDays(90)));
    home.indexIn(shop.root());
    assertThat(start("new", "startup")).contains("- Add the cart").doesNotContain("wrong clock");
  }

  @Test
  void aConversationCountsForTheBranchThatItEndedOn() {
    talk("moved")
        .asks("Round the sales tax")
        .answers("Branching.")
        .on("hotfix")
        .asks("Round the shipping fee")
        .answers("It is rounded.")
        .save();
    talk("latest")
        .on("ledger")
        .at(Instant.now().minusSeconds(600))
        .asks("Move invoices to the ledger")
        .answers("They are moved.")
        .save();
    home.indexIn(shop.root());
    assertThat(start("new", "startup"))
        .contains("on another branch, ledger")
        .doesNotContain("hotfix");
  }

  @Test
  void theCommitsSinceAreThoseOfThisCheckout() {
    talk("tax").asks("Round the sales tax").answers("It rounds half up.").save();
    shop.write("cart.py", "y = 2").commit("Add the cart");
    shop.git("checkout", "-qb", "aside");
    shop.write("cart.py", "y = 3").commit("Empty the cart");
    shop.git("checkout", "-q", "main");
    home.indexIn(shop.root());
    assertThat(start("new", "startup")).contains("Add the cart").doesNotContain("Empty the cart");
  }

  @Test
  void workThatALaterTurnCommittedAndThatWasSquashedIsMerged() {
    String code = "def round_sales_tax(invoice):\n    return half_up(invoice.tax)\n";
    talk("tax")
        .asks("Round the sales tax")
        .writes("tax.py", code)
        .answers("It rounds half up.\n\n---\n\nNext time it will too.")
        .asks("commit")
        .runs("git commit -am 'Round the tax'", "[tax 1a2b3c4] Round the tax")
        .answers("Done.")
        .save();
    shop.write("tax.py", code).commit("Round the tax (#7)");
    home.indexIn(shop.root());
    assertThat(start("new", "startup"))
        .contains("Merged into the main line: \"Round the tax (#7)\"\n")
        .doesNotContain("---", "Left open");
  }

  private String start(String session, String source) {
    return run(new Hooks.Start(session(session), source)).text();
  }
}
