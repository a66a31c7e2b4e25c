package dev.recollect.frontend.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.config.Options;
import dev.recollect.base.model.Agent;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.feature.knowledge.admin.Policies;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.review.ReviewItem;
import dev.recollect.feature.knowledge.review.ReviewQueue;
import dev.recollect.feature.knowledge.skill.Skills;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.setup.HookSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class EditingTest extends WithPage {
  @Override
  protected void fill() {
    talk("cache")
        .asks("Why is the cache stale?")
        .fails("make test", "KeyError: price")
        .answers("The key lacked the currency.")
        .asks("An embarrassing zebra question")
        .answers("Never mind.")
        .save();
  }

  @Test
  void aFindingIsAddedEditedSupersededAndKeptInHistory() {
    addFinding("life", "Deploys run from the main branch");
    open("/project?project=life");
    press("New finding");
    submit("text", "Builds need eight gigabytes");
    press(row("eight gigabytes"), "Edit");
    submit("text", "Builds need twelve gigabytes");
    press(row("twelve gigabytes"), "Supersede");
    submit("text", "The linker is what eats memory");
    expectToast("It supersedes");
    assertThat(findings("life"))
        .containsExactlyInAnyOrder(
            "Deploys run from the main branch", "The linker is what eats memory");
    page.check("[name=history]");
    expect(".rows > li:has(.badge:text('superseded')) .history")
        .containsText("Superseded by: The linker");
  }

  @Test
  void anEditMadeElsewhereIsShownAndNotOverwritten() {
    String id = addFinding("race", "Timeouts are thirty seconds");
    open("/project?project=race");
    press(row("Timeouts"), "Edit");
    expect("dialog[open] textarea").hasValue("Timeouts are thirty seconds");
    services().findings().edit(EntryRef.of("race", id), "Timeouts are sixty seconds");
    submit("text", "Timeouts are ninety seconds");
    expect(".problem").containsText("Timeouts are sixty seconds");
    expect("dialog[open] textarea").hasValue("Timeouts are ninety seconds");
    assertThat(findings("race")).containsExactly("Timeouts are sixty seconds");
    submit();
    expectToast("Saved the finding");
    assertThat(findings("race")).containsExactly("Timeouts are ninety seconds");
  }

  @Test
  void aFileChangedInAnEditorIsNotOverwritten() throws IOException {
    addFinding("paper", "Anything at all");
    Path summary =
        Files.writeString(
            home.dataHome().resolve("knowledge/paper/summary.md"), "# Paper\r\n\r\nFirst\r\n");
    open("/project?project=paper&tab=files");
    press("summary.md");
    press("Edit");
    expect("dialog[open]").isVisible();
    Files.writeString(summary, "# Paper\r\n\r\nFrom the editor\r\n");
    submit("text", "# Paper\n\nFrom the page");
    expect(".problem").containsText("From the editor");
    submit();
    expect("main .prose p").hasText("From the page");
    assertThat(Files.readString(summary)).isEqualTo("# Paper\r\n\r\nFrom the page\r\n");
  }

  @Test
  void notesTruthsAndTopicsAreEdited() {
    addFinding("diary", "Anything at all");
    open("/project?project=diary&tab=notes");
    press("New note");
    submit("text", "Staging was slow today");
    press(row("Staging"), "Make a finding");
    expect(".badge").hasText("now a finding");
    assertThat(findings("diary")).contains("Staging was slow today");
    press("Truths");
    press("New truth");
    submit("text", "Money is in cents");
    press(row("cents"), "Edit");
    submit("text", "Money is in whole cents");
    press(row("whole cents"), "Remove");
    submit();
    expect(".empty").containsText("No truths yet");
    press("Topics");
    press("New topic");
    submit("label", "Data base", "keywords", "sql, index");
    expectToast("Saved the topics");
    assertThat(
            home.run(home.caller(), new Policies.Get("topic", "diary"))
                .at("/topic/topics/0")
                .toString())
        .contains("\"data-base\"", "[\"sql\",\"index\"]");
  }

  @Test
  void tasksMoveByButtonAndByDragging() {
    open("/project?project=shop&tab=tasks");
    press("New task");
    submit("text", "Rotate the keys [high]");
    press(row("Rotate"), "Start");
    expect("[data-column=active]").containsText("Rotate");
    press(row("Rotate"), "Edit");
    page.locator("dialog[open] [name=priority]").selectOption("");
    submit("context", "Before March");
    expectToast("Saved the task");
    page.locator("[data-card] .prose").dragTo(page.locator("[data-column=done] h2"));
    expectToast("Moved to Done");
    assertThat(services().tasks().list("shop"))
        .singleElement()
        .matches(
            task ->
                task.checked() && task.priority() == null && "Before March".equals(task.context()));
  }

  @Test
  void aTurnIsSavedOrForgotten() {
    open(conversation("cache"));
    press("Save as finding");
    submit();
    expectToast("Saved in shop");
    assertThat(findings("shop")).contains("The key lacked the currency.");
    press(page.locator(".turn:has-text('zebra')"), "Forget");
    submit();
    expectToast("Forgot 1 turn");
    expect(".turn").hasCount(1);
    assertThat(home.search("zebra")).isEmpty();
    press("Save as solved issue");
    submit("cause", "Prices differ by currency");
    expect(".panel .prose")
        .containsText(new String[] {"KeyError: price", "Prices differ", "The key lacked"});
  }

  @Test
  void theQueueIsApprovedInBulkExceptWhatChangedMeanwhile() {
    List<ReviewItem> items =
        Stream.of(
                "Alpha needs a lock", "Bravo reads twice", "Charlie logs too much", "Delta is slow")
            .map(text -> services().review().add("queue", text, Author.HOOK))
            .toList();
    open("/review?project=queue");
    press(row("Delta"), "Reject");
    expect(".rows > li").hasCount(3);
    page.check("[data-tick-all]");
    services()
        .review()
        .decide(
            EntryRef.of("queue", items.get(2).stableId()),
            ReviewQueue.Decision.EDIT,
            "Charlie logs passwords");
    press("Approve selected");
    expectToast("Approved 2 items, and left 1");
    expect(".rows .prose").hasText("Charlie logs passwords");
    assertThat(findings("queue"))
        .containsExactlyInAnyOrder("Alpha needs a lock", "Bravo reads twice");
  }

  @Test
  void aContradictionIsSettledSideBySide() {
    addFinding("rivals", "Always enable compression on the queue");
    addFinding("rivals", "Never enable compression on the queue");
    open("/review?project=rivals");
    expect(".claim").hasCount(2);
    press(page.locator(".claim:has-text('Never')"), "Keep this one");
    expect(".claim").hasCount(0);
    assertThat(findings("rivals")).singleElement().asString().contains("Never");
  }

  @Test
  void skillsHooksAndSettingsAreChanged() {
    open("/skills");
    press("New skill");
    submit("id", "release", "text", "No front matter");
    expect(".problem").containsText("not valid");
    submit("text", "---\nname: release\ndescription: Cut a release\n---\nTag it.");
    row("Cut a release").locator("[role=switch]").click();
    expectToast("Switched release off");
    assertThat(services().skills().list(new Skills.Scope(null)).skills())
        .singleElement()
        .matches(skill -> !skill.enabled());

    open("/hooks?tab=agents");
    row("Codex").locator("[role=switch]").click();
    expectToast("Switched off");
    assertThat(new HookSettings(services().access()).isOn(Agent.CODEX, HookEvent.PROMPT)).isFalse();
    press("Custom");
    press("New custom hook");
    submit("command", "true");
    press(row("true"), "Remove");
    expect(".empty").containsText("No custom hooks");

    open("/settings");
    press("Change context_tokens");
    submit("value", "many");
    expect(".problem").containsText("expected a whole number");
    submit("value", "321");
    expectToast("context_tokens = 321");
    assertThat(home.caller().settings().get(Options.CONTEXT_TOKENS)).isEqualTo(321);
    press("Knowledge");
    press("Change ttlDays");
    submit("value", "45");
    expectToast("Saved ttlDays");
    assertThat(services().access().policy(services().access().global()).decay().ttlDays())
        .isEqualTo(45);
  }
}
