package dev.recollect.feature.knowledge.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RulesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    [bug] The cache is cold.                  | the  cache is cold                          | REPEAT
    輸入法會吃掉第一個字                        | 輸入法會吃掉第一個字。                        | REPEAT
    Otter listens on port 8080                | Otter listens on port 9090                  | CORRECTION
    Always enable Redis persistence           | Never enable Redis persistence              | CONTRADICTION
    The migration is reversible               | The migration isn't reversible              | CONTRADICTION
    Enable Redis persistence                  | Never disable Redis persistence             | SIMILAR
    Always use tabs in Go files               | Never use tabs in Python files              | POSSIBLE_CONFLICT
    Deploys need a green build                | The logo is drawn in teal                   | UNRELATED
    """)
  void aNewClaimStandsToAnOlder(String older, String newer, FindingClaim.Relation relation) {
    assertThat(new FindingClaim(newer).relationTo(new FindingClaim(older))).isEqualTo(relation);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    Gotcha: the clock drifts                      | pitfall
    Workaround: restart it                        | workaround
    We went with Postgres                         | decision
    Batching is faster at the cost of latency     | tradeoff
    The ledger is the source of truth             | architecture
    Wrap lookups so that they time out quickly    | ''
    """)
  void aTagIsInferredAndTheTextKept(String text, String tag) {
    assertThat(Tags.apply(text, null)).isEqualTo(tag.isEmpty() ? text : "[" + tag + "] " + text);
  }

  @Test
  void aUsefulFindingAgesThreeTimesSlowerAndADecisionNeverExpires() {
    TrustDecay decay = new TrustDecay(120, 0.35, List.of(1.0, 0.85, 0.65, 0.45));
    assertThat(decay.confidence("", 90, false))
        .isEqualTo(0.65)
        .isEqualTo(decay.confidence("", 270, true));
    assertThat(
            List.of(
                decay.isPastItsAge("bug", 31, false),
                decay.isPastItsAge("bug", 89, true),
                decay.isPastItsAge("decision", 4000, false)))
        .containsExactly(true, false, false);
  }
}
