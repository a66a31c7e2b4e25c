package dev.recollect.feature.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.error.UsageException;
import dev.recollect.feature.text.HitText;
import dev.recollect.feature.text.RecapText;
import dev.recollect.testing.WithHome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class RecapTest extends WithHome {
  @BeforeEach
  void work() {
    Instant start = Instant.parse("2026-03-20T09:00:00Z");
    talk("old")
        .at(start.minus(Duration.ofDays(30)))
        .asks("Move invoices to the ledger")
        .answers("They are moved.")
        .save();
    talk("tax")
        .on("tax")
        .at(start)
        .asks("Round the sales tax per invoice")
        .writes("tax.py", "x = 1")
        .answers("It rounds half up. Next, backfill March.")
        .save();
    for (int run = 1; run <= 3; run++) {
      talk("review" + run)
          .at(start.plusSeconds(3600L * run))
          .asks("Review the changes of build " + run)
          .answers("No findings.")
          .save();
    }
    home.indexIn(shop.root());
  }

  @Test
  void theLastWeekOfWorkIsToldAndAutomaticRunsAreFolded() {
    assertThat(recap(ConversationFilters.of(null, null)))
        .containsSubsequence(
            "## shop",
            "2026-03-20 09:00, claude on tax, 1 turn",
            "Asked: Round the sales tax",
            "Concluded: It rounds half up.",
            "Left open then: Next, backfill March.",
            "3 automatic runs: Review the changes")
        .doesNotContain("ledger", "No findings");
    assertThat(recap(ConversationFilters.of("all", "2026-02"))).contains("ledger", "sales tax");
    assertThat(recap(ConversationFilters.of(null, "2026-04"))).contains("no conversation");
  }

  @Test
  void sessionsTakesTheFiltersOfASearch() {
    assertThat(listed(new ConversationFilters(null, null, "2026-03-01", null, null, null)))
        .containsExactly("old");
    assertThat(listed(new ConversationFilters(null, null, null, null, "tax", null)))
        .containsExactly("tax");
    assertThat(listed(new ConversationFilters(null, null, null, "claude", null, "tax.py")))
        .containsExactly("tax");
    assertThat(listed(new ConversationFilters(null, null, null, "codex", null, null))).isEmpty();
    assertThatThrownBy(() -> listed(new ConversationFilters(null, null, "soon", null, null, null)))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("until");
  }

  private String recap(ConversationFilters filters) {
    return new RecapText(HitText.Style.PLAIN)
        .of(home.run(home.callerIn(shop.root()), new Recap.Request(filters, 20)));
  }

  private List<String> listed(ConversationFilters filters) {
    return home.run(home.callerIn(shop.root()), new Lookup.Sessions(filters, 20)).stream()
        .map(Lookup.Session::session)
        .toList();
  }
}
