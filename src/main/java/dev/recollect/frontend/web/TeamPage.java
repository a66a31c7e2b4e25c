package dev.recollect.frontend.web;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.button;
import static j2html.TagCreator.div;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import dev.recollect.base.error.UsageException;
import dev.recollect.feature.issue.Viewer;
import dev.recollect.feature.operation.Caller;
import dev.recollect.frontend.web.site.Assets;
import dev.recollect.frontend.web.site.BrowserTokens;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.FormDeduplicator;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageLayout;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import dev.recollect.frontend.web.view.IssueViews;
import dev.recollect.frontend.web.view.PageLinks;
import dev.recollect.frontend.web.view.TokenView;
import dev.recollect.host.server.HttpCall;
import dev.recollect.host.server.HttpRoute;
import dev.recollect.host.server.TeamServer;
import j2html.tags.DomContent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A team server's pages. The cookie holds the member's own token, so the servers keep no sessions
 * and a revocation holds at once.
 */
public final class TeamPage {
  private static final String COOKIE = "recollect-team";
  private static final String SIGN_IN = "/sign-in";
  private static final String SIGN_OUT = "/sign-out";
  private static final Duration REMEMBERED = Duration.ofDays(30);

  private final TeamServer server;
  private final FormDeduplicator deduplicator = new FormDeduplicator();

  private TeamPage(TeamServer server) {
    this.server = server;
  }

  public static List<HttpRoute> routes(TeamServer server) {
    TeamPage page = new TeamPage(server);
    return Stream.concat(
            page.siteFor(Viewer.SOLE_USER, _ -> {}).paths().stream()
                .map(path -> new HttpRoute(path, HttpRoute.Guard.OWN_SIGN_IN, page::answer)),
            Stream.of(new HttpRoute(Assets.FOLDER + "*", HttpRoute.Guard.NONE, Assets::answer)))
        .toList();
  }

  private void answer(HttpCall exchange) {
    // Before signing in, the cookie is a random value, so that the sign-in form has a CSRF token
    // too.
    String secret =
        BrowserTokens.cookies(exchange, COOKIE).stream()
            .findFirst()
            .orElseGet(
                () -> {
                  String fresh = BrowserTokens.next();
                  setCookie(exchange, fresh);
                  return fresh;
                });
    Optional<Viewer> viewer =
        server.viewerOf(Optional.of(secret)).or(() -> server.viewerOf(Optional.empty()));
    viewer.ifPresent(exchange::signIn);
    Site site = siteFor(viewer.orElse(null), value -> setCookie(exchange, value));
    if (viewer.isPresent() || exchange.path().equals(SIGN_IN)) {
      site.answer(
          exchange,
          secret,
          server.runner(viewer.orElse(Viewer.ANONYMOUS)),
          (notices, key) ->
              new Caller(server.config().settings(), Caller.Patience.AGENT, notices, key));
    } else if (exchange.method().equals("POST")) {
      exchange.fail(
          401,
          "You are signed out, so nothing was changed. Copy what you typed, and sign in again.");
    } else {
      exchange.setHeader(
          "Location",
          PageAddress.of(SIGN_IN)
              .with("next", exchange.path() + "?" + exchange.query())
              .toString());
      exchange.reply(303, "text/plain", new byte[0]);
    }
  }

  private Site siteFor(@Nullable Viewer viewer, Consumer<String> setCookie) {
    List<PageLayout.Place> places = new ArrayList<>();
    if (viewer != null) {
      places.add(new PageLayout.Place(PageLinks.ISSUES, "Solved issues", "solved", 'i'));
    }
    if (viewer != null && viewer.administers()) {
      places.add(new PageLayout.Place(PageLinks.TOKENS, "Tokens", "key", 't'));
    }
    Site site = new Site(new PageLayout(places, account(viewer)), deduplicator);
    site.view(SIGN_IN, TeamPage::signInForm);
    site.change(
        SIGN_IN,
        request -> {
          String token = request.fields().text("token").strip();
          Viewer member =
              server
                  .authenticate(token)
                  .orElseThrow(
                      () ->
                          new UsageException(
                              "that token is unknown or revoked; ask the server's admin for a new one"));
          setCookie.accept(token);
          return ChangeResult.saying("Signed in as " + member.name())
              .thenGo(siteFor(member, setCookie).addressOf(request.fields().text("next")));
        });
    site.change(
        SIGN_OUT,
        _ -> {
          setCookie.accept(BrowserTokens.next());
          return ChangeResult.saying("Signed out").thenGo(PageAddress.of(SIGN_IN));
        });
    if (viewer != null) {
      IssueViews issues = new IssueViews(viewer, false);
      issues.mount(site);
      site.view("/", issues::search);
      new TokenView(viewer).mount(site);
    }
    return site;
  }

  private static DomContent account(@Nullable Viewer viewer) {
    if (viewer == null) {
      return text("");
    }
    return viewer.user() == null
        ? Components.to(PageAddress.of(SIGN_IN), "Sign in").withClass("button")
        : div(
            attrs(".account"),
            span(viewer.user() + (viewer.team() == null ? "" : " · " + viewer.team())),
            Forms.press(PageAddress.of(SIGN_OUT), "Sign out"));
  }

  private static Page signInForm(PageRequest request) {
    return Page.of(
        "",
        "Sign in",
        div(
            attrs(".editor.sign-in"),
            h1("Sign in"),
            p(
                Components.withCode(
                    "Your team's solved issues are behind this page. The server's admin makes you a token, here or with `recollect token create`.")),
            Forms.posting(
                PageAddress.of(SIGN_IN).with("next", request.fields().text("next")),
                Forms.field(
                    "Token",
                    input()
                        .withType("password")
                        .withName("token")
                        .isRequired()
                        .isAutofocus()
                        .attr("autocomplete", "current-password")),
                div(attrs(".buttons"), button(attrs(".primary"), "Sign in")))));
  }

  /** Lax, so that a link from a chat opens signed in; a GET changes nothing. */
  private static void setCookie(HttpCall exchange, String value) {
    boolean isSecure =
        exchange
            .header("Origin")
            .or(() -> exchange.header("X-Forwarded-Proto"))
            .filter(from -> from.startsWith("https"))
            .isPresent();
    exchange.setHeader(
        "Set-Cookie",
        "%s=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s"
            .formatted(COOKIE, value, REMEMBERED.toSeconds(), isSecure ? "; Secure" : ""));
  }
}
