package dev.recollect.feature.injection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class InjectorTest extends WithInjection {
  private static final String PROMPT = "why does the invoice exporter time out on large ledgers";

  @BeforeEach
  void solveIt() {
    talk("old").asks(PROMPT).answers("The invoice exporter read large ledgers row by row.").save();
    home.indexIn(shop.root());
  }

  @Test
  void aForkIsNotGivenWhatItsParentHolds() {
    assertThat(ask("parent", PROMPT)).contains("row by row");
    run(new Hooks.Start(session("fork"), "fork"));
    assertThat(ask("fork", PROMPT)).isEmpty();
    run(new Hooks.Start(session("other"), "startup"));
    assertThat(ask("other", PROMPT)).contains("row by row");
  }

  @ParameterizedTest
  @CsvSource({"CLAUDE, false", "COPILOT, false", "CURSOR, true", "VSCODE, true"})
  void aMemoryIsGivenAgainOnlyWhereTheAgentMayHaveDroppedIt(Agent agent, boolean again) {
    assertThat(ask("first", PROMPT)).contains("row by row");
    InjectionLog log = new InjectionLog(home.caller().environment());
    InjectionLog.Line given = log.of("first").getLast();
    log.add(
        new InjectionLog.Line(
            given.time().minusSeconds(60),
            agent,
            "now",
            null,
            given.project(),
            given.hook(),
            "",
            given.ids(),
            given.reasons(),
            null));
    Hooks.Prompt prompt = new Hooks.Prompt(new AgentSession(agent, "now"), PROMPT);
    assertThat(run(prompt).text().contains("row by row")).isEqualTo(again);
  }
}
