package dev.recollect.frontend.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.skill.Approvals;
import dev.recollect.feature.knowledge.skill.Skills;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.task.TaskChange;
import dev.recollect.feature.knowledge.task.TaskRow;
import dev.recollect.feature.knowledge.task.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A change from the page touches only what was changed, happens once, and says what it did. */
final class CarefulEditingTest extends WithPage {
  private static final String DATABASE = "postgres://app:Zk83hQp2vw@localhost/app";
  private static final String COMMAND =
      "rm -rf build/*/out/* && touch pkg/__init__.py && dir C:\\Users\\a\\.m2";

  @Override
  protected void fill() {
    talk("titled")
        .titled("Speed up the invoice export")
        .asks("Can we speed up the invoice export?")
        .answers(
            "I'll start by reading the exporter.\n\nThe root cause is a query for each row, because the relation is lazy.\n\nIf you want, I can add a test.")
        .asks("Unrelated: what is a zebra?")
        .answers("An animal.")
        .asks("And now?\n    echo `date` # indented")
        .answers("Run " + COMMAND + " and **only** that.")
        .save();
  }

  @Test
  void aFileKeepsItsSecretsItsIndentAndItsOpenLastLine() throws IOException {
    addFinding("vault", "Anything at all");
    String before = "    indented\r\nUse " + DATABASE + " here\r\nOld line\r\nlast";
    Path file = Files.writeString(home.dataHome().resolve("knowledge/vault/summary.md"), before);
    open("/writing?project=vault&file=summary.md");

    press("Edit");
    String shown = page.inputValue("dialog[open] textarea");
    submit("text", shown.replace("Old line", "New line"));

    expectToast("Saved the file");
    assertThat(shown).contains("REDACTED");
    assertThat(Files.readString(file)).isEqualTo(before.replace("Old line", "New line"));
  }

  @Test
  void commandsAreShownAsTyped() {
    String traceback =
        "Traceback:\n  File \"<stdin>\", line 1, in <module>\n    echo `date` *\n# not a heading";
    open("/issues");
    press("New solved issue");
    submit("symptoms", traceback, "fix", COMMAND);
    expect(".panel .prose").hasCount(2);
    assertThat(page.locator(".panel .prose").allInnerTexts()).containsExactly(traceback, COMMAND);

    addFinding("typed", COMMAND);
    services().tasks().add(Tasks.Draft.of("typed", COMMAND));
    services().truths().add("typed", COMMAND);
    services().notes().add("typed", COMMAND, null);
    for (String tab : List.of("findings", "tasks", "truths", "notes")) {
      open("/project?project=typed&tab=" + tab);
      expect(".prose").hasText(COMMAND);
    }
    open(conversation("titled"));
    expect(".answered .prose >> nth=-1").hasText("Run " + COMMAND + " and only that.");
    assertThat(page.locator(".asked .prose").last().innerText())
        .isEqualTo("And now?\n    echo `date` # indented");
  }

  @Test
  void aSaveWhoseReplyWasLostIsNotRepeated() {
    open("/project?project=global&tab=notes");
    press("New note");
    loseNextReply("**/note/new");
    submit("text", "Sent twice");
    expect(".problem").containsText("does not answer");
    submit();
    expectToast("Saved the note");
    assertThat(services().notes().list("global", null)).hasSize(1);

    open("/issues");
    press("New solved issue");
    loseNextReply("**/issue/new");
    submit("symptoms", "The ocelot build hangs", "fix", "Wait");
    expect(".problem").containsText("does not answer");
    submit("fix", "Wait longer");
    expect(".problem").containsText("first try went through, without what you have changed since");
    assertThat(home.search("ocelot")).hasSize(1);
  }

  @Test
  void aDoubleClickDecidesOneItemAndKeepsTheTicks() {
    Stream.of("Alpha needs a lock", "Bravo needs a key", "Delta needs a door")
        .forEach(text -> services().review().add("twice", text, Author.HOOK));
    page.clock().setFixedTime(1_000_000);
    open("/review?project=twice");
    row("Delta").locator("[type=checkbox]").check();
    BoundingBox button = row("Alpha").getByText("Reject").boundingBox();
    Runnable click = () -> page.mouse().click(button.x + 10, button.y + 10);

    click.run();
    expect(".rows > li").hasCount(2);
    click.run();
    expect("[aria-busy]").hasCount(0);

    assertThat(services().review().list("twice")).hasSize(2);
    expect(".rows > li:has(:checked)").containsText("Delta");
    page.clock().setFixedTime(2_000_000);
    click.run();
    expect(".rows > li").hasCount(1);
  }

  @Test
  void escapeAsksBeforeItDropsADraft() {
    open("/project?project=global&tab=truths");
    press("New truth");
    page.fill("dialog[open] textarea", "Half a thought");

    page.onceDialog(Dialog::dismiss);
    page.keyboard().press("Escape");
    expect("dialog[open] textarea").hasValue("Half a thought");

    page.onceDialog(Dialog::accept);
    page.keyboard().press("Escape");
    expect("dialog[open]").hasCount(0);
  }

  @Test
  void savingAgainKeepsWhatWasChangedElsewhereInOtherFields() {
    String id = services().tasks().add(Tasks.Draft.of("pins", "Rotate the keys")).stableId();
    open("/project?project=pins&tab=tasks");
    press(row("Rotate"), "Edit");
    expect("dialog[open]").isVisible();
    services()
        .tasks()
        .update(
            EntryRef.of("pins", id), TaskChange.of(null, Task.Priority.HIGH, "By May", null, true));

    submit("text", "Rotate all keys");
    expect(".problem").containsText("Pinned to the top, as it is now");
    submit();

    expectToast("Saved the task");
    assertThat(services().tasks().list("pins"))
        .extracting(TaskRow::line, TaskRow::context)
        .containsExactly(tuple("Rotate all keys [high] [pinned]", "By May"));
  }

  @Test
  void tasksAreReorderedByDraggingAndByButton() {
    Stream.of("Ash", "Birch", "Cedar")
        .forEach(text -> services().tasks().add(Tasks.Draft.of("order", text)));
    open("/project?project=order&tab=tasks");

    row("Cedar").locator(".prose").dragTo(row("Ash").locator(".prose"));
    expect("[data-card] .prose").hasText(new String[] {"Cedar", "Ash", "Birch"});
    press(row("Birch"), "Up");
    expect("[data-card] .prose").hasText(new String[] {"Cedar", "Birch", "Ash"});
    row("Cedar").locator(".prose").dragTo(row("Ash").locator(".actions"));
    expect("[data-card] .prose").hasText(new String[] {"Birch", "Ash", "Cedar"});
  }

  @Test
  void aTagIsInheritedAndCanBeDeleted() {
    addFinding("tags", "[decision] Orders live in one table");
    open("/project?project=tags");
    press("Supersede…");
    submit("text", "Orders are split by year");
    expectToast("It supersedes");
    assertThat(findings("tags")).containsExactly("[decision] Orders are split by year");

    open("/project?project=tags");
    press("Edit");
    submit("text", "Orders are split by year");
    expectToast("Saved the finding");
    assertThat(findings("tags")).containsExactly("Orders are split by year");
  }

  @Test
  void aRevivedFindingMeetsItsSuccessorInReviewWhichNamesTheSurvivor() {
    String first = addFinding("revival", "Uploads go to the first bucket");
    String second =
        services()
            .findings()
            .replace(EntryRef.of("revival", first), "Files are kept on disk", Author.HUMAN)
            .finding()
            .stableId();
    services()
        .findings()
        .replace(EntryRef.of("revival", second), "A queue takes whatever is sent", Author.HUMAN);
    open("/project?project=revival&history=on");

    press(
        row("Uploads go").filter(new Locator.FilterOptions().setHasText("Superseded by: Files")),
        "Still holds");
    expectToast("settle the two in review");
    open("/review?project=revival");
    press(page.locator(".claim:has-text('Uploads')"), "Keep this one");

    expectToast("Kept: Uploads go to the first bucket Now superseded: A queue takes");
    assertThat(findings("revival")).containsExactly("Uploads go to the first bucket");
  }

  @Test
  void aNewSkillReplacesNoOther() {
    String skill = "---\nname: lint\ndescription: Lint\n---\n";
    services().skills().write(new Skills.Write("lint", skill + "First", "global", null));
    open("/skills");

    press("New skill");
    submit("id", "lint.md", "text", skill + "Second");

    expect(".problem").containsText("a skill of that name");
    assertThat(services().skills().read(new Skills.Named("lint", "global")).body())
        .contains("First");
  }

  @Test
  void approvalShowsEveryFileAndCoversOnlyWhatWasShown() throws IOException {
    addFinding("pulled", "Anything at all");
    Path folder = Files.createDirectories(home.dataHome().resolve("knowledge/pulled/skills/ship"));
    new Approvals(services().access())
        .expect(services().access().store(), List.of("pulled/skills/ship/SKILL.md"));
    Files.writeString(
        folder.resolve("SKILL.md"), "---\nname: ship\ndescription: Ship\n---\nRun it.\n");
    Files.writeString(folder.resolve("run.sh"), "echo first");
    open("/skill?project=pulled&id=ship");
    expect("main").containsText("echo first");

    Files.writeString(folder.resolve("run.sh"), "echo second");
    press("Approve");

    expectToast("changed elsewhere");
    expect("main").containsText("echo second");
    assertThat(services().skills().waiting()).containsExactly("pulled/ship");
    open("/skill?project=pulled&id=ship");
    press("Approve");
    expectToast("Approved");
    assertThat(services().skills().waiting()).isEmpty();
  }

  @Test
  void aFindingFromATurnDraftsItsLessonAndLeadsBack() {
    open(conversation("titled"));
    press("Save as finding");
    expect("dialog[open] textarea")
        .hasValue("The root cause is a query for each row, because the relation is lazy.");
    submit();
    expectToast("Saved in shop");

    open("/project?project=shop");
    press("Its conversation");
    expect("main h1").hasText("Speed up the invoice export");
    open("/overview");
    expect(".tiles a:has-text('Knowledge') time").hasText("today");
  }

  @Test
  void forgettingAnUnrelatedTurnKeepsTheTitle() {
    open(conversation("titled"));
    press(page.locator(".turn:has-text('invoice')"), "Forget");
    expect("dialog[open]").containsText("title goes too");
    page.keyboard().press("Escape");

    press(page.locator(".turn:has-text('zebra')"), "Forget");
    submit();

    expectToast("Forgot 1 turn");
    expect("main h1").hasText("Speed up the invoice export");
  }

  @Test
  void settingsRefuseWhatWouldNotWorkAndReturnToTheirDefault() {
    addFinding("tuned", "Anything at all");
    refuse("/settings", "profile", "nowhere", "no profile 'nowhere'");
    refuse("/settings", "llm_endpoint", "localhost", "not an address");
    refuse("/settings?tab=knowledge", "admins", "someone-else", "lock you out");
    refuse("/settings?tab=knowledge", "ttlDays", "abc", "must be a whole number of days");
    refuse("/settings?tab=knowledge", "autoAcceptThreshold", "0,5", "must be a number from 0 to 1");

    open("/settings?tab=knowledge&project=tuned");
    press("Change ttlDays");
    submit("value", "45");
    expectToast("it is now 45");
    press("Change ttlDays");
    page.check("dialog[open] [name=unset]");
    submit();
    expectToast("it is now 120");
  }

  private void refuse(String address, String setting, String value, String reason) {
    open(address);
    press("Change " + setting);
    submit("value", value);
    expect(".problem").containsText(reason);
    press("Cancel");
  }

  private void loseNextReply(String address) {
    page.route(
        address,
        route -> {
          route.fetch();
          route.abort();
        },
        new Page.RouteOptions().setTimes(1));
  }
}
