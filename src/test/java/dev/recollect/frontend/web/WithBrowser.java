package dev.recollect.frontend.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/**
 * A test with a fresh tab of one shared Chromium. A script error or a request to another host fails
 * it.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WithBrowser {
  private static Browser chromium;

  protected BrowserContext context;
  protected Page page;

  private final List<String> faults = new CopyOnWriteArrayList<>();

  @BeforeAll
  static void startBrowser() {
    if (chromium != null) {
      return;
    }
    Path browser = onPath("chromium");
    Playwright playwright =
        Playwright.create(
            new Playwright.CreateOptions()
                .setEnv(
                    Map.of(
                        "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
                        "1",
                        "PLAYWRIGHT_NODEJS_PATH",
                        onPath("node").toString())));
    Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
    chromium =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(browser)
                    .setArgs(
                        List.of(
                            "--disable-gpu",
                            "--disable-quic",
                            "--no-first-run",
                            "--disable-background-networking",
                            "--disable-component-update",
                            "--disable-sync")));
    PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
  }

  @BeforeEach
  void openTab() {
    faults.clear();
    context = chromium.newContext();
    page = context.newPage();
    page.onPageError(faults::add);
    page.onRequest(
        request -> {
          if (!request.url().startsWith("http://127.0.0.1:")) {
            faults.add("requested " + request.url());
          }
        });
  }

  @AfterEach
  void closeTab() {
    context.close();
    assertThat(faults).isEmpty();
  }

  protected LocatorAssertions expect(String selector) {
    return PlaywrightAssertions.assertThat(page.locator(selector));
  }

  protected Locator row(String text) {
    return page.locator(".rows > li, [data-card]")
        .filter(new Locator.FilterOptions().setHasText(text));
  }

  protected static void press(Locator within, String name) {
    within
        .getByRole(AriaRole.BUTTON, new Locator.GetByRoleOptions().setName(name))
        .or(within.getByRole(AriaRole.LINK, new Locator.GetByRoleOptions().setName(name)))
        .first()
        .click();
  }

  protected void press(String name) {
    press(page.locator("body"), name);
  }

  /** Fills the open dialog's fields, given as names and values, and sends it. */
  protected void submit(String... fields) {
    for (int at = 0; at < fields.length; at += 2) {
      page.locator("dialog[open] [name=" + fields[at] + "]").fill(fields[at + 1]);
    }
    page.locator("dialog[open] .buttons button").last().click();
  }

  protected void expectToast(String text) {
    expect("#toast").containsText(text);
  }

  private static Path onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(() -> abort("the browser tests need `" + program + "` on PATH"));
  }
}
