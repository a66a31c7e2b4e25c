package dev.recollect.frontend.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.RequestOptions;
import com.microsoft.playwright.options.SameSiteAttribute;
import com.microsoft.playwright.options.WaitUntilState;
import com.sun.net.httpserver.HttpServer;
import dev.recollect.base.util.Json;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.issue.SolvedIssues;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.graph.Graph;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.task.Tasks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

final class SafetyTest extends WithPage {
  private static final String SECRET = "ghp_" + "k3Jx9QzT7mWb".repeat(3);

  /** Another site on this machine, which notes what is asked of it. */
  private HttpServer neighbour;

  private final List<String> asked = new CopyOnWriteArrayList<>();
  private final List<String> cookiesReceived = new CopyOnWriteArrayList<>();
  private String markup;

  @Override
  protected void fill() {
    try {
      neighbour = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    neighbour.createContext(
        "/",
        exchange -> {
          asked.add(exchange.getRequestURI().getPath());
          cookiesReceived.addAll(exchange.getRequestHeaders().getOrDefault("Cookie", List.of()));
          exchange.getResponseHeaders().add("Content-Type", "text/html");
          exchange.sendResponseHeaders(200, 0);
          exchange.close();
        });
    neighbour.start();
    markup =
        "quokka <b id=\"live\">bold</b><img id=\"live\" src=\"%1$s/tag\"><script>document.title='ran'</script> ![picture](%1$s/image) [run](javascript:void(0)) [inside](/settings) `<i id=live>`"
            .formatted(neighbourAddress());
    talk("markup")
        .titled("<i id=live>title</i>")
        .asks(markup)
        .runs("echo '<b id=live>'", markup)
        .answers(
            markup
                + "\n\n<div id=live>block</div>\n\n```\"><b/id=live>\ncode\n```\n"
                + ">".repeat(5_000))
        .save();
    talk("linked").asks("links").answers(markup).save();
    shop.write("quokka.html", markup + "\ntoken = " + SECRET + "\n").commit(markup);
    String id = addFinding("shop", markup);
    home.run(home.caller(), new Graph.Link("shop", id, "<b id=live>label</b>", null, null));
    services().tasks().add(Tasks.Draft.of("shop", markup));
    services().review().add("shop", "queued " + markup, Author.HOOK);
    home.services()
        .get(LocalIssues.class)
        .remember(
            home.caller(),
            new SolvedIssues.Draft(
                markup, markup, markup, markup, markup, List.of("<b id=live>"), null));
  }

  @AfterAll
  void stopNeighbour() {
    if (neighbour != null) {
      neighbour.stop(0);
    }
  }

  @Test
  void theTokenBecomesACookieAndLeavesTheAddress() {
    context.clearCookies();
    assertThat(page.navigate(at("/")).status()).isEqualTo(401);
    assertThat(page.navigate(plain("/?token=wrong")).status()).isEqualTo(401);
    expect("#reason").containsText("recollect ui");
    page.navigate(plain("/review?project=shop&" + server.address().getQuery()));
    page.waitForURL(at("/review?project=shop"));
    expect("main h1").hasText("Review");
    assertThat(context.cookies())
        .singleElement()
        .satisfies(
            cookie -> {
              assertThat(cookie.httpOnly).isTrue();
              assertThat(cookie.sameSite).isEqualTo(SameSiteAttribute.STRICT);
              assertThat(server.address().toString()).doesNotContain(cookie.value);
            });
  }

  @Test
  void anotherPortIsNotSentTheCookie() {
    context.clearCookies();
    page.navigate(server.address().toString());
    page.waitForURL(at("/"));

    page.navigate(neighbourAddress() + "/visited");

    assertThat(asked).contains("/visited");
    assertThat(cookiesReceived).isEmpty();
    assertThat(context.request().get(plain("/review")).text())
        .contains("not signed in")
        .doesNotContain("/~");
  }

  @Test
  void aPlainAddressAndOneOfAnEarlierRunLeadToTheirView() {
    open("/");
    for (String address : List.of("/review?project=shop", "/~earlier/review?project=shop")) {
      page.navigate(plain(address), new Page.NavigateOptions().setWaitUntil(WaitUntilState.COMMIT));
      page.waitForURL(at("/review?project=shop"));
      expect("main h1").hasText("Review");
    }
  }

  @Test
  void aTokenIsGoodForOneRunAndATicketForOneUse() {
    String ticket = server.singleUseAddress().toString();
    for (int status : List.of(200, 401)) {
      context.clearCookies();
      assertThat(context.request().get(ticket).status()).isEqualTo(status);
    }
    try (LocalPage later =
        new LocalPage(home.runner(), home.caller().environment(), Path.of("recollect"), 0)) {
      assertThat(
              context
                  .request()
                  .get(later.address().resolve("/?" + server.address().getQuery()).toString())
                  .status())
          .isEqualTo(401);
    }
  }

  @Test
  void listensOnLoopbackAloneAndAnswersOnlyToItsNames() throws IOException {
    assertThat(server.address().getHost()).isEqualTo("127.0.0.1");
    // A server on all addresses would hold this one too. Only Linux has it.
    if (System.getProperty("os.name").equals("Linux")) {
      new ServerSocket(server.address().getPort(), 1, InetAddress.ofLiteral("127.0.0.2")).close();
    }
    for (var expected :
        Map.of("localhost", 200, "rebound.example", 403, "localhost.example", 403).entrySet()) {
      assertThat(
              context
                  .request()
                  .get(
                      server.address().toString(),
                      RequestOptions.create().setHeader("Host", expected.getKey()))
                  .status())
          .as(expected.getKey())
          .isEqualTo(expected.getValue());
    }
  }

  @Test
  void aChangeNeedsAPostItsOwnOriginAndTheCsrfToken() {
    open("/");
    String token = page.getAttribute("meta[name=csrf-token]", "content");
    assertThat(addTruth("", plain("/")).status()).isEqualTo(403);
    assertThat(addTruth("0" + token, plain("/")).status()).isEqualTo(403);
    assertThat(addTruth(token, neighbourAddress()).status()).isEqualTo(403);
    assertThat(addTruth(token, "null").status()).isEqualTo(403);
    context.request().get(at("/truth/new?project=forged&text=Forged"));
    assertThat(context.request().get(at("/hooks/toggle")).status()).isEqualTo(405);
    assertThat(services().access().find("forged")).isEmpty();
    assertThat(addTruth(token, plain("/")).status()).isEqualTo(200);
    assertThat(services().truths().list("forged")).hasSize(1);
  }

  @Test
  void anotherSiteOnThisMachineCanNeitherPostNorFrame() {
    page.navigate(neighbourAddress() + "/");
    page.setContent(
        "<iframe src='%s'></iframe><form method=post action='%s'><input name=project value=posted><input name=text value=Forged><button>Go</button></form>"
            .formatted(at("/"), at("/truth/new")));
    assertThat(page.frames().getLast().url()).doesNotContain("127.0.0.1");
    assertThat(page.waitForResponse(at("/truth/new"), () -> page.click("button")).status())
        .isEqualTo(403);
    assertThat(services().access().find("posted")).isEmpty();
  }

  @Test
  void thePolicyStopsInlineScriptAndOtherHosts() {
    open("/");
    Object blocked =
        page.evaluate(
            """
        address => new Promise(resolve => {
          const seen = [];
          document.addEventListener('securitypolicyviolation', event => seen.push(event.effectiveDirective) === 2 && resolve(seen.sort().join()));
          document.body.append(Object.assign(document.createElement('script'), {textContent: 'document.title = "ran"'}), Object.assign(new Image(), {src: address}));
          setTimeout(resolve, 20000);
        })""",
            neighbourAddress() + "/policy");
    assertThat(blocked).isEqualTo("img-src,script-src-elem");
    assertThat(asked).doesNotContain("/policy");
  }

  @Test
  void storedTextStaysTextInEveryView() {
    for (String address :
        List.of(
            "/?q=quokka",
            "/?q=%22%3E%3Cb+id%3Dlive%3E",
            "/conversations",
            conversation("markup"),
            conversation("linked"),
            "/file?repo=shop&path=quokka.html",
            "/project?project=shop",
            "/project?project=shop&tab=tasks",
            "/review",
            "/graph",
            "/issues",
            "/issue?id=SI-001",
            "/issue/edit?id=SI-001",
            "/finding/new?turn=linked")) {
      open(address);
      assertThat(page.content()).as(address).containsPattern("&lt;[bi] id=");
      assertThat(
              page.locator(
                      "#live, img, main script:not([src]), [style], .prose a:not([href^='http://'])")
                  .count())
          .as(address)
          .isZero();
    }
    open(conversation("linked"));
    expect(".prose a").hasText("Image: picture");
    open("/graph");
    expect(".graph text >> text=<b id=live>label</b>").isVisible();
    assertThat(asked).doesNotContain("/tag", "/image");
  }

  @Test
  void secretsAreMaskedOnTheWayInAndOut() throws IOException {
    open("/file?repo=shop&path=quokka.html");
    assertThat(page.content()).contains("REDACTED").doesNotContain(SECRET);
    open("/project?project=shop&tab=notes");
    press("New note");
    submit("text", "The token is " + SECRET);
    expectToast("was masked");
    assertThat(home.filesHolding(SECRET)).isEmpty();
  }

  @Test
  void aReadersChangeIsRefused() throws IOException {
    Path roles = home.dataHome().resolve("knowledge/" + Roles.FILE);
    Files.createDirectories(roles.getParent());
    Files.writeString(
        roles,
        Json.MAPPER.writeValueAsString(
            Map.of(
                "admins",
                List.of("someone-else"),
                "readers",
                List.of(services().access().actor()))));
    try {
      open("/project?project=shop&tab=truths");
      press("New truth");
      submit("text", "A reader's word");
      expect(".problem").containsText("reader");
      assertThat(services().truths().list("shop")).isEmpty();
    } finally {
      Files.delete(roles);
    }
  }

  private APIResponse addTruth(String token, String origin) {
    return context
        .request()
        .post(
            at("/truth/new"),
            RequestOptions.create()
                .setHeader("X-CSRF-Token", token)
                .setHeader("Origin", origin.replaceFirst("/$", ""))
                .setData("project=forged&text=Forged"));
  }

  private String neighbourAddress() {
    return "http://127.0.0.1:" + neighbour.getAddress().getPort();
  }
}
