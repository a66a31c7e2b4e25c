package dev.recollect.frontend.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Note;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.NewFinding;
import dev.recollect.feature.knowledge.finding.SavedFinding;
import dev.recollect.feature.knowledge.review.ReviewItem;
import dev.recollect.feature.knowledge.review.ReviewQueue;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.sync.Sync;
import dev.recollect.feature.knowledge.task.TaskRow;
import dev.recollect.feature.setup.HookSettings;
import dev.recollect.testing.TestRepo;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class KnowledgeHooksTest extends WithHooks {
  private static final String LESSON =
      "The root cause was that the memo field is never quoted, because CsvWriter assumes one line.";

  @Test
  void aFindingComesWithItsFreshnessAndCountsTowardsItsImpact() {
    shop.write("export.py", "def export(invoice):\n    return invoice.memo\n").commit("Export");
    SavedFinding saved =
        services()
            .findings()
            .add(
                NewFinding.of(null, PROBLEM, Author.HUMAN)
                    .citing(Note.Citation.at(null, "export.py", 2, null)));
    assertThat(ask("first", PROBLEM)).contains("quokka exporter", "export.py");
    assertThat(services().impact().of("shop", saved.finding().stableId(), "").shown()).isOne();
    shop.write("export.py", "def export(invoice):\n    return quote(invoice.memo)\n")
        .commit("Quote");
    assertThat(ask("second", PROBLEM)).contains("changed");
  }

  @Test
  void decayedSupersededRetractedAndUnreviewedFindingsAreNeverInjected() {
    services().findings().add(NewFinding.of(null, "Totals are kept in cents", Author.HUMAN));
    start("earlier", "startup");
    String today = LocalDate.now(ZoneOffset.UTC).toString();
    store()
        .write(
            "shop/FINDINGS.md",
            """
        # shop Findings

        ## %2$s

        - %1$s in Lisbon <!-- phren:status "superseded" -->
        - %1$s in Osaka <!-- phren:status "retracted" -->
        - %1$s in Oslo

        ## 2020-01-01

        - [bug] %1$s in Quito
        """
                .formatted(PROBLEM, today));
    services().review().add(null, PROBLEM + " in Perth", Author.AGENT);
    assertThat(List.of(ask("new", PROBLEM), start("later", "startup")))
        .allSatisfy(
            context ->
                assertThat(context)
                    .contains("Oslo")
                    .doesNotContain("Lisbon", "Osaka", "Quito", "Perth"));
  }

  @Test
  void stopSavesACheckpointCommitsAndProposesButLeavesTasksAlone() {
    services().truths().add(null, "Money is never a float");
    services().truths().add("global", "Answer briefly");
    store()
        .write(
            "shop/tasks.md",
            "# shop tasks\n\n## Active\n\n- [ ] Mend the exporter <!-- bid:0a1b2c3d -->\n");
    talk("work")
        .asks("Fix the webhook retries stampede in the gateway")
        .answers(LESSON + "\nNext: backfill March")
        .save();
    shop.commit(
        "Retry less\n\nWe decided to cap retries at three, because the gateway throttles us.");
    send(
        "tool",
        "claude",
        Map.of(
            "session_id",
            "work",
            "tool_name",
            "Edit",
            "tool_input",
            Map.of("file_path", shop.root().resolve("csv.py").toString())));
    send(
        "tool",
        "claude",
        Map.of(
            "session_id",
            "work",
            "tool_input",
            Map.of("command", "make audit"),
            "error",
            "Exit code 2"));
    stop("work");
    stop("work");

    assertThat(services().tasks().list(null)).singleElement().matches(task -> !task.checked());
    assertThat(services().review().list(null).stream().map(ReviewItem::describe))
        .hasSize(2)
        .anyMatch(item -> item.contains("never quoted"))
        .anyMatch(item -> item.contains("cap retries"));
    TestRepo store = store();
    assertThat(store.git("status", "--porcelain")).isEmpty();
    assertThat(store.git("log", "-p"))
        .contains("Mend the exporter")
        .doesNotContain("never quoted", "cap retries", "backfill");
    assertThat(start("next", "startup"))
        .contains(
            "Money is never a float",
            "Answer briefly",
            "Mend the exporter",
            "Next: backfill March",
            "Failing: make audit",
            "Edited: csv.py");
    assertThat(errorLog()).doesNotExist();
  }

  @Test
  void stopPushesToARemoteUnlessThatIsSwitchedOff() {
    TestRepo remote = TestRepo.empty(home.path().resolve("remote"));
    remote.git("config", "core.bare", "true");
    services().truths().add(null, "Money is never a float");
    services()
        .sync()
        .sync(new Sync.Request(null, null, remote.root().resolve(".git").toString(), false));
    services().truths().add(null, "Dates are in UTC");
    stop("work");
    home.set("RECOLLECT_AUTO_SYNC", "off");
    services().truths().add(null, "Names are Unicode");
    stop("work");
    assertThat(remote.git("log", "-p", "--all"))
        .contains("Dates are in UTC")
        .doesNotContain("Names are Unicode");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {}                                                 | caused marked rotate backfill
      {taskMode: suggest, proactivity: Medium}           | marked rotate
      {proactivity: low, proactivityTask: high}          | rotate backfill
      {proactivityFindings: medium, taskMode: manual}    | marked
      {findingSensitivity: minimal, proactivityTask: low} |
      """)
  void theProjectsSettingsDecideWhatIsProposed(String config, String expected) {
    store()
        .write("shop/phren.project.yaml", "config: " + config + "\n")
        .write("shop/tasks.md", "- [ ] Renew the TLS certificate soon\n");
    talk("work")
        .asks(
            "Fix the gateway. Remind me to rotate the keys. Add a task: renew the TLS certificate")
        .answers(
            "The stall was caused by a lock, because it is global.\nGotcha: marked rows are skipped twice\nFollow-up: backfill March\nRemaining: nothing at all")
        .save();
    stop("work");
    List<String> words = expected == null ? List.of() : List.of(expected.split(" ", -1));
    List<String> proposed = services().review().list(null).stream().map(ReviewItem::text).toList();
    assertThat(proposed).hasSameSizeAs(words);
    assertThat(words).allMatch(word -> proposed.stream().anyMatch(text -> text.contains(word)));
    assertThat(services().tasks().list(null)).hasSize(1);
  }

  @Test
  void aSuggestedTaskIsOneOnlyOnceItIsApproved() {
    store().write(".config/install-preferences.json", "{\"proactivity\": \"low\"}");
    talk("work").asks("Remind me to rotate the keys").answers("Will do.").save();
    stop("work");
    assertThat(services().review().list(null)).isEmpty();
    home.set("PHREN_PROACTIVITY_TASKS", "medium");
    stop("work");
    services().review().decide(EntryRef.of(null, "rotate"), ReviewQueue.Decision.APPROVE, null);
    assertThat(services().tasks().list(null))
        .extracting(TaskRow::line)
        .containsExactly("rotate the keys");
    assertThat(services().findings().list(null, true)).isEmpty();
  }

  @Test
  void withTaskModeOffTheHooksLeaveTasksOut() {
    store()
        .write("shop/tasks.md", "## Active\n- [ ] Mend the exporter\n")
        .write(".config/workflow-policy.json", "{\"taskMode\": \"off\"}");
    talk("work").asks("Go on").answers("Next: backfill March").save();
    stop("work");
    assertThat(services().checkpoints().list(services().access().projectFolder("shop"))).isEmpty();
    assertThat(start("next", "startup")).doesNotContain("Mend the exporter");
  }

  @Test
  void aHookThatIsSwitchedOffIsSilent() {
    solvedBefore();
    new HookSettings(services().access())
        .toggle(new HookSettings.Toggle(false, null, "claude", null, null));
    assertThat(ask("a", PROBLEM)).isEmpty();
    assertThat(send("prompt", "codex", Map.of("session_id", "b", "prompt", PROBLEM))).isNotEmpty();
    new HookSettings(services().access())
        .toggle(new HookSettings.Toggle(false, null, null, "shop", "prompt"));
    assertThat(send("prompt", "codex", Map.of("session_id", "c", "prompt", PROBLEM))).isEmpty();
    assertThat(send("session-start", "codex", Map.of("session_id", "c"))).isNotEmpty();
  }

  private TestRepo store() {
    return new TestRepo(home.dataHome().resolve("knowledge"));
  }
}
