package dev.recollect.frontend.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.feature.injection.AgentSession;
import dev.recollect.feature.injection.Hooks;
import dev.recollect.feature.injection.Injections;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.issue.SolvedIssues;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestHome;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Places where someone could be left with no way on. */
final class FindingOnesWayTest extends WithPage {
  @Override
  protected void fill() {
    shop.write("src/wide.py", "first = 1\n")
        .commit("Begin", TestConversation.HOUR_AGO.minusSeconds(600));
    String added = "wide = \"\"\"" + "long ".repeat(200) + "\n";
    talk("wide")
        .asks("Add a wide line")
        .tool(
            "Edit",
            Map.of(
                "file_path", shop.root() + "/src/wide.py", "old_string", "", "new_string", added),
            "Updated",
            false)
        .answers("Added")
        .save();
    shop.write("src/wide.py", "first = 1\n" + added)
        .commit("Widen", TestConversation.HOUR_AGO.plusSeconds(400));
    shop.write("src/wide.py", "first = 1\n" + added + "still text\"\"\"\n")
        .commit("Close the string");
    IntStream.range(0, 210)
        .forEach(
            number ->
                talk("errand" + number)
                    .asks("Lemur errand " + number)
                    .answers("Fetched parcel" + number)
                    .save());
  }

  @Test
  void anEmptyHomeLeadsToAFirstFindingTaskAndProject(@TempDir Path scratch) {
    try (TestHome empty = new TestHome(scratch);
        LocalPage first =
            new LocalPage(empty.runner(), empty.caller().environment(), Path.of("recollect"), 0)) {
      page.navigate(first.address().toString());
      press("Add a task");
      submit("text", "Try this out");
      expectToast("Added to the queue");

      press("Projects");
      press("New project");
      submit("name", "garden");
      expect("main h1").hasText("garden");
      press("New finding");
      submit("text", "Water at dusk");
      expectToast("Saved in garden");
    }
  }

  @Test
  void everyBlockOfAFileShowsItsCommitAndLongLinesWrap() {
    page.setViewportSize(1000, 700);
    open("/file?repo=shop&path=src/wide.py");

    expect("#L3 .hljs-string").hasText("still text\"\"\"");
    expect(".run.traced").containsText("Widen");
    assertThat(
            page.evaluate(
                "[...document.querySelectorAll('.file, .origin, .line')].every(box => box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth)"))
        .isEqualTo(true);
  }

  @Test
  void aFileThatMovedLeadsToItsNamesake() {
    open("/file?repo=shop&path=old/wide.py");
    press("src/wide.py");
    expect(".line").hasCount(3);
  }

  @Test
  void aSearchSaysWhereItEnds() {
    open("/?q=lemur&page=9");
    expect("#results .notice").hasCount(0);
    press("Next");
    expect("#results .notice").containsText("ends after its best 200 hits");
  }

  @Test
  void anInjectionShowsItsPromptItsReasonAndItsConversation() {
    String prompt = "409 Conflict: idempotency key reused with another charge amount";
    home.services()
        .get(LocalIssues.class)
        .remember(
            home.caller(),
            new SolvedIssues.Draft(
                "Gateway answers 409", prompt, "", "Freeze the total", null, null, null));
    home.run(
        home.callerIn(shop.root()),
        new Hooks.Prompt(new AgentSession(Agent.CLAUDE, "live"), prompt));
    Instant injected =
        home.run(home.caller(), new Injections.Request("all", null, 1)).getFirst().time();
    talk("live").at(injected).asks(prompt).answers("Frozen").save();
    home.indexIn(shop.root());

    open("/hooks");

    expect(".commit").containsText("shares the words 409, Conflict, idempotency");
    press(prompt);
    expect(".turn:target").containsText("Frozen");
  }
}
