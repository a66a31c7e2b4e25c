package dev.recollect.frontend.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.ColorScheme;
import dev.recollect.base.model.Agent;
import dev.recollect.feature.injection.AgentSession;
import dev.recollect.feature.injection.Hooks;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.issue.SolvedIssues;
import dev.recollect.feature.knowledge.impact.Impact;
import dev.recollect.testing.TestConversation;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class ReadingTest extends WithPage {
  private static final String FIRST_DRAFT =
      "import time\n\n\ndef charge(order):\n    return gateway.post(order.total)\n";
  private static final String RETRY =
      "def charge_with_retry(order):\n    key = idempotency_key(order.id)\n    return retry(lambda: charge(order, key), attempts=3)\n";

  @Override
  protected void fill() {
    Instant start = TestConversation.HOUR_AGO.minus(Duration.ofDays(2));
    shop.write("payments.py", FIRST_DRAFT)
        .write(".gitignore", "secret.txt\n")
        .write("secret.txt", "ignored words\n")
        .commit("Take payments", start.minusSeconds(600));
    talk("payments")
        .at(start)
        .titled("Stop double charges on retry")
        .asks("Some customers are charged twice when the gateway times out. Can you find out why?")
        .fails("pytest tests/test_payments.py", "AssertionError: expected 1 charge, got 2")
        .tool(
            "Edit",
            Map.of(
                "file_path", shop.root() + "/payments.py", "old_string", "", "new_string", RETRY),
            "Updated",
            false)
        .runs("pytest tests/test_payments.py", "4 passed")
        .answers(
            "A timeout does not mean that the charge failed, so the retry made a **second** one. Every attempt now sends the same idempotency key:\n\n```python\n"
                + RETRY
                + "```")
        .save();
    shop.write("payments.py", FIRST_DRAFT + "\n\n" + RETRY)
        .commit("Retry a charge under one idempotency key", start.plusSeconds(400));
    talk("webhooks")
        .at(start.plus(Duration.ofDays(1)))
        .titled("Make the refund webhook safe to replay")
        .asks("The gateway may retry a webhook. Could a charge be refunded twice?")
        .answers(
            "It could. The handler now stores each event's id, and ignores a retry of one that it has seen.")
        .save();
    TestConversation lengthy = talk("lengthy").at(start.minus(Duration.ofDays(20)));
    for (int turn = 1; turn <= 45; turn++) {
      lengthy.asks("Step " + turn + " of the migration").answers("Migrated table" + turn);
    }
    IntStream.range(0, 8)
        .forEach(number -> lengthy.runs("make check" + number, "output of check" + number));
    lengthy.save();
    IntStream.range(0, 26)
        .forEach(
            number ->
                talk("short" + number)
                    .at(start.minus(Duration.ofDays(30 + number)))
                    .asks("Errand " + number)
                    .answers("Done")
                    .save());
    addFinding(
        "shop",
        "[pitfall] A gateway timeout is not a failed charge: retry only under the same idempotency key");
    addFinding("shop", "[decision] Sessions live in `Redis`, and orders in `PostgreSQL`");
    home.services()
        .get(LocalIssues.class)
        .remember(
            home.caller(),
            new SolvedIssues.Draft(
                "Gateway answers 409 to a retry",
                "409 Conflict: idempotency key reused with another charge amount",
                "The total was worked out again on each attempt.",
                "Freeze the total before the first attempt.",
                "shop",
                null,
                null));
  }

  @Test
  void searchesAsYouTypeAndKeepsItInTheAddress() {
    open("/");
    page.keyboard().type("charged twice");
    page.waitForURL(at("/?q=charged+twice"));
    expect(".hit h2 >> nth=0").hasText("Stop double charges on retry");
    expect(".hit mark >> text=charged").isVisible();
    page.locator(".score summary").first().click();
    expect(".score[open]").containsText(Pattern.compile("\\+\\d\\.\\d{3} "));

    page.locator(".chips >> text=Code").click();
    page.waitForURL(at("/?q=charged+twice&type=code"));
    page.reload();
    expect("[name=q]").hasValue("charged twice");
    assertThat(page.locator(".hit .meta").allInnerTexts())
        .isNotEmpty()
        .allMatch(meta -> meta.contains("payments.py"));
  }

  @Test
  void filtersNarrowAndSayWhenNothingIsLeft() {
    open("/?q=charge&repo=shop");
    page.selectOption("[name=agent]", "codex");
    expect(".empty").containsText("Nothing matches with these filters");
    press("Clear the filters");
    expect(".hit >> nth=0").isVisible();
    page.fill("[name=until]", "2001-01-01");
    expect(".hit").hasCount(0);
    page.navigate(at("/?since=soon"));
    expect("#reason").containsText("takes 24h, 7d");
  }

  @Test
  void theKeyboardAloneReachesAHitAndAnotherView() {
    open("/overview");
    page.keyboard().press("/");
    expect("[name=q]").isFocused();
    page.keyboard().type("refund webhook");
    page.waitForURL(at("/?q=refund+webhook"));
    page.keyboard().press("ArrowDown");
    page.keyboard().press("Enter");
    expect("main h1").hasText("Make the refund webhook safe to replay");
    page.keyboard().type("gr");
    expect("main h1").hasText("Review");
  }

  @Test
  void aConversationShowsItsMarkdownStepsAndCommit() {
    open(conversation("payments"));
    expect(".answered .prose strong").hasText("second");
    expect(".prose .hljs-keyword >> nth=0").hasText("def");
    expect(".badge >> text=shipped").isVisible();
    expect(".steps .output >> nth=0").isHidden();
    page.click(".fold > summary");
    page.locator(".steps summary").first().click();
    expect(".steps .output >> nth=0").containsText("expected 1 charge, got 2");
    press("Resume");
    expect("dialog[open]").containsText("claude --resume payments");
    page.keyboard().press("Escape");
    page.click(".commit a");
    expect("main h1").hasText("Retry a charge under one idempotency key");
    expect(".hit h2").hasText("Stop double charges on retry");
  }

  @Test
  void aLongConversationOpensAtTheHitAndFetchesStepsWhenAsked() {
    open("/?q=table45");
    page.locator("[data-entry]").first().click();
    expect(".turn:target").containsText("Step 45 of");
    expect(".turn").hasCount(5);
    assertThat(page.content()).doesNotContain("output of check7");
    page.click(".turn:target .fold > summary");
    expect(".steps").containsText("output of check7");
    press("First");
    expect(".turn").hasCount(20);
    expect(".turn >> nth=0").containsText("Step 1 of");
  }

  @Test
  void conversationsAreListedOnceEachLastActiveFirst() {
    open("/conversations?repo=shop&agent=claude");
    expect(".rows > li").hasCount(25);
    expect(".rows > li >> nth=2").containsText("45 turns");
    press("Next");
    expect(".rows h2").hasText(new String[] {"Errand 22", "Errand 23", "Errand 24", "Errand 25"});
  }

  @Test
  void conversationsAreCountedAndFilteredByTitleAndDate() {
    open("/conversations");
    expect(".caption").hasText("29 conversations");

    page.fill("[name=q]", "WEBHOOK refund");
    expect(".caption").hasText("1 conversation");
    expect(".rows h2").hasText("Make the refund webhook safe to replay");

    open("/conversations?since=10d");
    expect(".caption").hasText("2 conversations");
    expect(".rows > li").hasCount(2);
    open("/conversations?since=25d&until=10d");
    expect(".caption").hasText("1 conversation");
    expect(".rows > li").containsText("45 turns");
  }

  @Test
  void aFileSaysWhichConversationEachLineCameFrom() {
    open("/files?repo=shop");
    press("payments.py");
    expect(".run:has(#L4)").containsText("Take payments");
    expect(".run.traced").hasCount(1);
    expect(".run.traced .line > span").hasText(new String[] {"8", "9", "10"});
    page.click(".run.traced [data-entry]");
    expect(".turn:target").containsText("charged twice");
  }

  @Test
  void onlyIndexedFilesCanBeRead() {
    for (String path :
        List.of("secret.txt", ".git/config", "../.recollect/archive.db", "./payments.py")) {
      page.navigate(at("/file?repo=shop&path=" + path));
      expect("#reason").containsText("is not among the indexed files");
    }
  }

  @Test
  void theGraphFindsAndOpensItsNodes() {
    open("/graph");
    page.locator(".node.fragment:has-text('redis') circle").click();
    expect(".about h2").hasText("redis");
    expect(".node.faded >> nth=0").isVisible();
    page.reload();
    press(page.locator(".about"), "Sessions live in");
    press("Open the finding");
    expect("main .prose").containsText("orders in `PostgreSQL`");
  }

  @Test
  void theOverviewChartsActivityAndShowsWhatHelped() {
    services()
        .impact()
        .rate(
            services().access().projectFolder("shop"),
            services().findings().list("shop", false).getFirst().stableId(),
            Impact.Rating.HELPFUL);
    open("/overview?days=90");
    expect(".chart .meta").hasText("claude 73");
    expect(".panel:has-text('What proved useful') .share").hasCount(1);
    expect(".panel:has-text('Sources') tr:has-text('claude')").containsText("73");
  }

  @Test
  void whatAHookInjectsAppearsAsItHappens() {
    open("/hooks");
    page.route("**/hooks", Route::abort);
    expect("#notices").containsText("Still trying");
    page.unrouteAll();
    home.run(
        home.callerIn(shop.root()),
        new Hooks.Prompt(
            new AgentSession(Agent.CLAUDE, "live"),
            "409 Conflict: idempotency key reused with another charge amount"));
    expect(".rows").containsText("Gateway answers 409 to a retry");
    open("/overview");
    expect(".panel:has-text('hooks injected')").containsText("Gateway answers 409 to a retry");
  }

  @Test
  void everyViewFitsAPhone() {
    page.setViewportSize(360, 740);
    open("/");
    List<String> addresses =
        new ArrayList<>(
            List.of(
                conversation("payments"),
                "/file?repo=shop&path=payments.py",
                "/project?project=shop",
                "/settings?tab=knowledge",
                "/hooks?tab=agents"));
    page.locator(".menu nav a")
        .all()
        .forEach(link -> addresses.add(link.getAttribute("href").replaceFirst("^/[^/]*", "")));
    for (String address : addresses) {
      open(address);
      assertThat(page.evaluate("document.documentElement.scrollWidth")).as(address).isEqualTo(360);
    }
  }

  @Test
  void followsTheSystemsThemeUntilOneIsChosen() {
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
    open("/skills");
    expect("body").hasCSS("background-color", "rgb(20, 22, 24)");
    page.click("[data-theme-switch]");
    page.reload();
    expect("body").hasCSS("background-color", "rgb(251, 250, 248)");
  }

  @Test
  void aFirstLoadWithHighlightedCodeIsUnder300Kilobytes() {
    open(conversation("payments"));
    expect(".hljs-keyword >> nth=0").isVisible();
    Number bytes =
        (Number)
            page.evaluate(
                "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)");
    assertThat(bytes.intValue()).isBetween(100_000, 300_000);
  }

  /** The README's picture is a copy of this one. */
  @Test
  void oneSearchFindsEverySource() {
    page.setViewportSize(1180, 860);
    open("/?q=retry+a+charge");
    assertThat(
            page.locator(".hit > .icon use").all().stream()
                .map(icon -> icon.getAttribute("href").replaceFirst(".*#", "")))
        .contains("talk", "code", "note", "solved");
    page.screenshot(new Page.ScreenshotOptions().setPath(Path.of("target/web.png")));
  }
}
