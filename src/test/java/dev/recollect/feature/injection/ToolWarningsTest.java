package dev.recollect.feature.injection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Note;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.finding.NewFinding;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ToolWarningsTest extends WithInjection {
  private static final String POOL =
      """
      def transport():
          return Transport(keep_alive=False)


      def retries():
          return fixed_backoff(3)
      """;

  @BeforeEach
  void addPool() {
    shop.write("pool.py", POOL).commit("Add the pool");
  }

  @Test
  void aFindingIsGivenAtOnceButOnlyOnceAndOnlyForTheLinesThatChange() {
    home.indexIn(shop.root());
    new Findings(access())
        .add(
            NewFinding.of(null, "The host closes idle connections", Author.HUMAN)
                .citing(Note.Citation.at(null, "pool.py", 2, null)));
    assertThat(beforeEdit("pool.py", POOL, POOL.replace("(3)", "(4)"))).isEmpty();
    assertThat(beforeEdit("pool.py", "no such text", "x")).isEmpty();
    assertThat(beforeEdit("../pool.py", "keep_alive=False", "keep_alive=True")).isEmpty();
    assertThat(beforeEdit(shop.root() + "/pool.py", "keep_alive=False", "keep_alive=True"))
        .contains("pool.py: The host closes idle connections");
    assertThat(beforeEdit("pool.py", "keep_alive=False", "keep_alive=True")).isEmpty();
  }

  @Test
  void aChangeThatWasRevertedIsRecognisedWhoeverMadeIt() {
    String jitter =
        shop.write("pool.py", POOL.replace("fixed_backoff(3)", "jittered_backoff(9)"))
            .commit("Add jitter");
    shop.git("revert", "--no-edit", jitter);
    home.indexIn(shop.root());
    assertThat(beforeEdit("pool.py", "return fixed_backoff(3)", "return linear_backoff(9)"))
        .isEmpty();
    assertThat(beforeEdit("other.py", "return fixed_backoff(3)", "return jittered_backoff(9)"))
        .isEmpty();
    assertThat(beforeEdit("pool.py", "return fixed_backoff(3)", "return  jittered_backoff(9)"))
        .contains("was reverted on", "Add jitter");
  }

  @ParameterizedTest
  @CsvSource({"Go back to a fixed pause, true", "Prepare the release, false"})
  void aChangeUndoneByHandCountsIfTheCommitSaysSo(String subject, boolean warns) {
    String jittered = POOL.replace("fixed_backoff(3)", "jittered_backoff(9)");
    talk("old")
        .at(Instant.now().plusSeconds(10))
        .asks("Add jitter")
        .tool(
            "Edit",
            Map.of(
                "file_path",
                shop.root() + "/pool.py",
                "old_string",
                "    return fixed_backoff(3)",
                "new_string",
                "    return jittered_backoff(9)"),
            "Updated",
            false)
        .save();
    shop.write("pool.py", jittered).commit("Add jitter", Instant.now().plusSeconds(120));
    shop.write("pool.py", POOL).commit(subject, Instant.now().plusSeconds(240));
    home.indexIn(shop.root());
    String said = beforeEdit("pool.py", "return fixed_backoff(3)", "return jittered_backoff(9)");
    assertThat(said.contains("was reverted on")).as(said).isEqualTo(warns);
  }

  @Test
  void aRevertedChangeIsRecognisedInAPartOfItsLine() {
    String jitter =
        shop.write("pool.py", POOL.replace("fixed_backoff(3)", "jittered_backoff(9)"))
            .commit("Add jitter");
    shop.git("revert", "--no-edit", jitter);
    home.indexIn(shop.root());
    assertThat(beforeEdit("pool.py", "fixed_backoff(3", "jittered_backoff(4")).isEmpty();
    assertThat(beforeEdit("pool.py", "fixed_backoff(3", "jittered_backoff(9"))
        .contains("was reverted on");
  }

  @Test
  void aCommandThatDoesNotExistHereBringsWhatWorkedUntilItPasses() {
    talk("old")
        .asks("Lint it")
        .fails("npm run lint:all", "npm error Missing script: \"lint:all\"")
        .runs("npm run lint", "ok")
        .save();
    home.indexIn(shop.root());
    assertThat(beforeCommand(session("a"), "npm run lint")).isEmpty();
    assertThat(beforeCommand(session("a"), "cd . && npm run lint:all 2>&1 | tail"))
        .contains("Missing script", "What worked then: `npm run lint`");
    assertThat(beforeCommand(session("a"), "npm run lint:all")).isEmpty();
    assertThat(beforeCommand(new AgentSession(Agent.CLAUDE, "a", "helper"), "npm run lint:all"))
        .as("a subagent has its own context")
        .isNotEmpty();
    assertThat(run(new Injections.Request(null, null, 1)))
        .singleElement()
        .satisfies(
            one -> {
              assertThat(one.trigger()).isEqualTo("npm run lint:all");
              assertThat(one.memories().getFirst().reason()).contains("has not passed since");
            });
    talk("later")
        .at(Instant.now().minusSeconds(300))
        .asks("Lint it all")
        .runs("npm run lint:all", "ok")
        .save();
    home.indexIn(shop.root());
    assertThat(beforeCommand(session("b"), "npm run lint:all")).isEmpty();
  }

  @Test
  void anyOtherFailureMustHaveNeededTheSameHelpInTwoConversations() {
    for (String session : List.of("first", "second")) {
      home.indexIn(shop.root());
      assertThat(beforeCommand(session("a"), "pytest -x")).isEmpty();
      talk(session)
          .asks("Test it")
          .fails("pytest -q", "KeyError: 'DATABASE_ADDRESS'")
          .runs("dotenv run pytest -q", "3 passed")
          .save();
    }
    home.indexIn(shop.root());
    assertThat(beforeCommand(session("a"), "dotenv run pytest")).isEmpty();
    assertThat(beforeCommand(session("a"), "pytest -x")).contains("`dotenv run pytest -q`");
  }

  @Test
  void aProgramThatWasMissingAndHasSinceRunIsNotWarnedOf() {
    talk("old")
        .asks("Lint it")
        .fails("shop-lint run", "bash: shop-lint: command not found")
        .runs("go tool shop-lint run", "0 issues.")
        .save();
    home.indexIn(shop.root());
    assertThat(beforeCommand(session("a"), "shop-lint run")).contains("command not found");
    talk("later")
        .at(Instant.now().minusSeconds(300))
        .asks("Lint it again")
        .fails("shop-lint run", "cart.go:3:2: the result of Close is ignored (errcheck)")
        .save();
    home.indexIn(shop.root());
    assertThat(beforeCommand(session("b"), "shop-lint run")).isEmpty();
  }

  @Test
  void aProgramThatHasBeenInstalledIsNotWarnedOf() {
    talk("old")
        .asks("Fetch it")
        .fails("git fetch", "bash: git: command not found")
        .runs("nix run git fetch", "")
        .save();
    home.indexIn(shop.root());
    home.set("PATH", shop.root().toString());
    assertThat(beforeCommand(session("a"), "git fetch")).contains("command not found");
    home.set("PATH", System.getenv("PATH"));
    assertThat(beforeCommand(session("b"), "git fetch")).isEmpty();
  }
}
