package dev.recollect.frontend.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.RequestOptions;
import dev.recollect.testing.TestServer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TeamPageTest extends WithBrowser {
  private TestServer server;

  @BeforeAll
  void serve(@TempDir Path scratch) {
    server = new TestServer(scratch);
    server.token("founder", null, true);
  }

  @AfterAll
  void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void membersSeeAndChangeOnlyWhatTheirTiersAllow() {
    signIn("/issues", server.token("author", "red", false));
    for (String tier : List.of("personal", "project", "public")) {
      page.navigate(at("/issues"));
      press("New solved issue");
      page.selectOption("dialog[open] [name=tier]", tier);
      submit(
          "title",
          "Walrus " + tier,
          "symptoms",
          "The walrus build fails",
          "fix",
          "Clear the cache");
      expect("main h1").hasText("Walrus " + tier);
    }
    press("Edit");
    submit("fix", "Clear the whole cache");
    expect("main").containsText("Clear the whole cache");
    press("Edit");
    String version = page.inputValue("dialog[open] [name=version]");
    page.keyboard().press("Escape");

    signIn("/issues?q=walrus", server.token("teammate", "red", false));
    expect(".hit").hasCount(2);
    signIn("/issues?tier=project", server.token("overseer", null, true));
    expect(".empty h2").hasText("No solved issues that you may read");
    expect(".heading").containsText("being an admin reveals no others. Your token names no team");
    signIn("/issues?q=walrus", server.token("outsider", "blue", false));
    expect(".hit h2").hasText("Walrus public");
    press("Walrus public");
    expect("main h1").hasText("Walrus public");
    expect(".heading .button").hasCount(0);
    assertThat(post("/issue/delete", "id=SI-003&version=" + version, csrfToken())).isEqualTo(400);
    assertThat(page.reload().status()).isEqualTo(200);
    page.navigate(at("/issue?id=SI-002"));
    expect("#reason").containsText("no solved issue SI-002 that you may read");
    assertThat(page.navigate(at("/conversations")).status()).isEqualTo(404);

    signIn("/issue?id=SI-003", server.token("moderator", null, true));
    press("Edit");
    page.selectOption("dialog[open] [name=tier]", "personal");
    submit();
    expectToast("now personal, so you can no longer read it");
    expect("main h1").hasText("Solved issues");
  }

  @Test
  void onlyAnAdminManagesTokensAndARevocationHoldsAtOnce() {
    String admin = server.token("chief", null, true);
    signIn("/tokens", admin);
    press("New token");
    submit("user", "newcomer");
    String token = page.innerText("#secret");

    signIn("/issues", token);
    assertThat(post("/tokens/new", "user=friend&admin=on", csrfToken())).isEqualTo(400);
    page.navigate(at("/tokens"));
    expect("#reason").containsText("Only an admin");
    var cookies = context.cookies();

    signIn("/tokens", admin);
    assertThat(page.content()).doesNotContain(token, "friend");
    press(row("newcomer"), "Revoke");
    expect("dialog[open] h1").hasText("Revoke the token of newcomer?");
    submit();
    expectToast("Revoked");
    context.addCookies(cookies);
    page.navigate(at("/issues"));
    expect("main h1").hasText("Sign in");
  }

  @Test
  void signingInNeedsARealTokenAndTheCsrfTokenAndLeadsNowhereElse() {
    String token = server.token("visitor", null, false);
    page.navigate(at("/sign-in?next=//127.0.0.1:" + server.port() + "/health"));
    assertThat(post("/sign-in", "token=" + token, "")).isEqualTo(403);
    page.fill("[name=token]", "rcl_wrong");
    page.keyboard().press("Enter");
    expect(".problem").containsText("unknown or revoked");
    page.fill("[name=token]", token);
    page.keyboard().press("Enter");
    page.waitForURL(at("/"));
    assertThat(context.cookies()).singleElement().matches(cookie -> cookie.httpOnly);
    press("Sign out");
    expect("main h1").hasText("Sign in");
    assertThat(post("/issue/new", "symptoms=a&fix=b", csrfToken())).isEqualTo(401);
  }

  private void signIn(String address, String token) {
    context.clearCookies();
    page.navigate(at(address));
    page.fill("[name=token]", token);
    page.keyboard().press("Enter");
    page.waitForURL(at(address));
  }

  private String csrfToken() {
    return page.getAttribute("meta[name=csrf-token]", "content");
  }

  private int post(String address, String form, String csrfToken) {
    return context
        .request()
        .post(
            at(address), RequestOptions.create().setHeader("X-CSRF-Token", csrfToken).setData(form))
        .status();
  }

  private String at(String address) {
    return "http://127.0.0.1:" + server.port() + address;
  }
}
