package dev.recollect.frontend.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.McpHttp;
import dev.recollect.testing.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page of a machine that joins a team. */
final class JoinedPageTest extends WithPage {
  private TestServer team;
  private McpHttp ann;

  @Override
  protected void fill() {
    shop.write("a.py", "print(1)\n").commit("Start");
  }

  @BeforeEach
  void join(@TempDir Path scratch) {
    team = new TestServer(scratch);
    ann = team.member("ann", "red");
    open("/issues");
    press("Join a team");
    submit("url", ann.url(), "token", ann.token());
    expect(".team").containsText("as ann of red");
  }

  @AfterEach
  void leave() {
    open("/issues");
    press("Leave");
    submit();
    expectToast("Left the team");
    team.close();
  }

  @Test
  void aNewerFixOnTheServerIsNotOverwritten() {
    String id = ann.remember("The gecko build fails", "project");
    press("Sync now");
    press("The gecko build fails");
    press("Edit");
    expect("dialog[open]").isVisible();
    ann.call("revise", "si_id", id, "action", "correct", "fix", "The newer fix");

    submit("tags", "ci");
    expect(".problem").containsText("The newer fix");
    assertThat(ann.call("get", "si_id", id).path("tags")).isEmpty();
    submit();

    expectToast("Corrected");
    assertThat(ann.call("get", "si_id", id).toString()).contains("The newer fix", "[\"ci\"]");
  }

  @Test
  void aPersonalIssueIsSharedByChangingItsTier() {
    press("New solved issue");
    submit("symptoms", "The heron build fails", "fix", "Retry");
    expect("main h1").hasText("The heron build fails");

    press("Edit");
    page.selectOption("dialog[open] [name=tier]", "project");
    submit("fix", "Retry twice");

    expectToast("Published team:SI-001");
    assertThat(ann.call("list_recent").findValuesAsString("fix")).containsExactly("Retry twice");
  }

  @Test
  void theListMarksWhatIsSupersededAndOffersNoEditOfOthersEntries() {
    McpHttp bob = team.member("bob", "red");
    String old = bob.remember("Old ibis advice", "project");
    bob.call(
        "revise",
        "si_id",
        old,
        "action",
        "supersede",
        "superseded_by",
        bob.remember("New ibis advice", "project"));

    press("Sync now");

    expect(".hit:has(.badge:text('superseded')) h2").hasText("Old ibis advice");
    press("New ibis advice");
    expect("main h1").hasText("New ibis advice");
    expect(".heading .button").hasCount(0);
  }

  @Test
  void aRevokedTokenAndTheOutboxAreShown() {
    expect(".team").containsText("Synced");
    team.revoke("ann");
    press("New solved issue");
    page.selectOption("dialog[open] [name=tier]", "project");
    submit("symptoms", "The jackal build fails", "fix", "Retry");
    expectToast("Saved in the outbox");

    open("/issues");
    press("Sync now");

    expect(".team .notice").containsText("wants a valid token");
    expect(".team").containsText("1 in the outbox");
  }
}
