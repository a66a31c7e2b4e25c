package dev.recollect.frontend.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.SourceType;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.maintenance.ForgetOperation;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ForgettingHooksTest extends WithHooks {
  private static final String SESSION = "private-talk";
  private static final String ANSWER =
      "The root cause was that the wombat field is never quoted, because CsvWriter assumes one line.\nNext: backfill the numbat";

  @BeforeEach
  void startATask() {
    services().truths().add(null, "Money is never a float");
    new TestRepo(home.dataHome().resolve("knowledge"))
        .write(
            "shop/tasks.md",
            "# shop tasks\n\n## Active\n\n- [ ] Mend the exporter <!-- bid:0a1b2c3d -->\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"session", "id", "match", "repo", "before", "all"})
  void nothingDrawnFromAForgottenConversationIsLeft(String by) throws IOException {
    converse();
    Forget.Target target =
        switch (by) {
          case "session" -> new Forget.Target.Session(SESSION);
          case "id" -> new Forget.Target.Id(home.stored(SourceType.AGENT_TURN).getFirst().id());
          case "match" -> new Forget.Target.Match("STAMPEDE");
          case "repo" -> new Forget.Target.Repo("shop");
          case "before" -> new Forget.Target.Before(Instant.now().plusSeconds(60));
          default -> new Forget.Target.Everything();
        };
    assertThat(forget(target, true).drawn()).isEqualTo(2);
    assertThat(home.filesHolding("wombat").toString()).contains("checkpoint-", "candidates");
    assertThat(home.filesHolding(SESSION).toString()).contains("injections");

    assertThat(forget(target, false).drawn()).isEqualTo(2);
    stopWithAnswer();

    for (String word : List.of("wombat", "numbat", "bilby", "stampede")) {
      assertThat(home.filesHolding(word)).as(word).isEmpty();
    }
    assertThat(home.filesHolding(SESSION).toString()).doesNotContain("injections", "knowledge");
    assertThat(services().tasks().list("shop")).hasSize(1);
  }

  @Test
  void anotherConversationKeepsWhatWasDrawnFromIt() throws IOException {
    talk("other").asks("Rename the module").answers("Done.").save();
    converse();
    assertThat(forget(new Forget.Target.Session("other"), false).drawn()).isZero();
    assertThat(home.filesHolding("wombat").toString()).contains("checkpoint-", "candidates");
  }

  @Test
  void aTextThatOnlyAHookSawIsErasedAndNotWrittenAgain() throws IOException {
    converse();
    assertThat(forget(new Forget.Target.Match("Bilby"), false).drawn()).isOne();
    stopWithAnswer();
    assertThat(home.filesHolding("bilby")).isEmpty();
  }

  @Test
  void writtenKnowledgeThatHoldsTheTextStaysAndIsNamed() {
    services().catchUp();
    Forget.Result result = forget(new Forget.Target.Match("never a float"), false);
    assertThat(result.total()).isZero();
    assertThat(result.spared())
        .singleElement()
        .isIn(home.stored(SourceType.NOTE).stream().map(Hit::id).toList());
  }

  private void converse() {
    start(SESSION, "startup");
    talk(SESSION).asks("Fix the webhook stampede").answers(ANSWER).save();
    send(
        "tool",
        "claude",
        Map.of(
            "session_id",
            SESSION,
            "tool_input",
            Map.of("command", "make bilby"),
            "error",
            "Exit code 2"));
    stop(SESSION);
  }

  private void stopWithAnswer() {
    send("stop", "claude", Map.of("session_id", SESSION, "last_assistant_message", ANSWER));
    Product.eventually("the turn's end is handled", () -> !home.services().isBusy());
  }

  private Forget.Result forget(Forget.Target target, boolean dryRun) {
    return home.run(home.callerIn(shop.root()), new ForgetOperation(target, dryRun));
  }
}
