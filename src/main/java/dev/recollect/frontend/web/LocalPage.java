package dev.recollect.frontend.web;

import static j2html.TagCreator.text;

import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Settings;
import dev.recollect.feature.issue.Viewer;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.OperationRunner;
import dev.recollect.frontend.web.site.Assets;
import dev.recollect.frontend.web.site.BrowserTokens;
import dev.recollect.frontend.web.site.FormDeduplicator;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageLayout;
import dev.recollect.frontend.web.site.Site;
import dev.recollect.frontend.web.view.ConversationView;
import dev.recollect.frontend.web.view.FileView;
import dev.recollect.frontend.web.view.GraphView;
import dev.recollect.frontend.web.view.HookView;
import dev.recollect.frontend.web.view.IssueViews;
import dev.recollect.frontend.web.view.ItemView;
import dev.recollect.frontend.web.view.OverviewView;
import dev.recollect.frontend.web.view.PageLinks;
import dev.recollect.frontend.web.view.ProjectView;
import dev.recollect.frontend.web.view.ReviewView;
import dev.recollect.frontend.web.view.SearchView;
import dev.recollect.frontend.web.view.SettingsView;
import dev.recollect.frontend.web.view.SkillView;
import dev.recollect.frontend.web.view.TeamView;
import dev.recollect.host.server.HttpCall;
import dev.recollect.host.server.LoopbackServer;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The page of one user's memory, on loopback, for as long as it is open. Other accounts can reach
 * loopback too, so a browser must first show this run's token, and gets a cookie for it.
 *
 * <p>A browser sends a cookie to every port of its host, but only for paths below the cookie's. So
 * a browser is served below a random path, which servers on other ports do not know.
 */
public final class LocalPage implements AutoCloseable {
  private static final String TOKEN = "token";

  private static final List<PageLayout.Place> PLACES =
      List.of(
          new PageLayout.Place(PageLinks.SEARCH, "Search", "search", 's'),
          new PageLayout.Place(PageLinks.CONVERSATIONS, "Conversations", "talk", 'c'),
          new PageLayout.Place(PageLinks.PROJECTS, "Projects", "folder", 'p'),
          new PageLayout.Place(PageLinks.ISSUES, "Solved issues", "solved", 'i'),
          new PageLayout.Place(PageLinks.REVIEW, "Review", "review", 'r'),
          new PageLayout.Place(PageLinks.GRAPH, "Graph", "graph", 'f'),
          new PageLayout.Place(PageLinks.OVERVIEW, "Overview", "chart", 'o'),
          new PageLayout.Place(PageLinks.SKILLS, "Skills", "skill", 'l'),
          new PageLayout.Place(PageLinks.HOOKS, "Hooks", "hook", 'h'),
          new PageLayout.Place(PageLinks.SETTINGS, "Settings", "settings", 'e'));

  private final String token = BrowserTokens.next();
  private final String cookie = BrowserTokens.next();
  private final Set<String> tickets = ConcurrentHashMap.newKeySet();
  private final String folder = "/~" + BrowserTokens.next().substring(0, 16);
  private final Site site = new Site(new PageLayout(PLACES, text("")), new FormDeduplicator());
  private final OperationRunner runner;
  private final Environment environment;
  private final LoopbackServer server;

  /** {@code launcher} is the command that the agents' hooks should be calling. */
  public LocalPage(OperationRunner runner, Environment environment, Path launcher, int port) {
    this.runner = runner;
    this.environment = environment;
    new SearchView().mount(site);
    new ConversationView().mount(site);
    new ItemView().mount(site);
    new FileView().mount(site);
    new IssueViews(Viewer.SOLE_USER, true).mount(site);
    new TeamView().mount(site);
    new OverviewView(launcher).mount(site);
    new ProjectView().mount(site);
    new ReviewView().mount(site);
    new GraphView().mount(site);
    new SkillView().mount(site);
    new HookView().mount(site);
    new SettingsView().mount(site);
    server = new LoopbackServer(port, this::answer);
  }

  /** The address that signs a browser in, for as long as the page runs. */
  public URI address() {
    return addressWith(token);
  }

  /** One that works once, for a command line, where other accounts can read it. */
  public URI singleUseAddress() {
    String ticket = BrowserTokens.next();
    tickets.add(ticket);
    return addressWith(ticket);
  }

  @Override
  public void close() {
    server.close();
  }

  private URI addressWith(String secret) {
    return URI.create(
        "http://%s:%d%s"
            .formatted(
                LoopbackServer.ADDRESS, server.port(), PageAddress.of("/").with(TOKEN, secret)));
  }

  private void answer(HttpCall exchange) {
    // Cookies ignore ports, so two pages that run at once need two names.
    String name = "recollect-" + server.port();
    PageAddress asked = site.addressOf(exchange.path() + "?" + exchange.query());
    boolean isInFolder = exchange.path().startsWith(folder + "/");
    String given = asked.fields().text(TOKEN);
    boolean isKnown =
        BrowserTokens.cookies(exchange, name).stream()
            .anyMatch(value -> BrowserTokens.match(cookie, value));
    if (exchange.path().startsWith(Assets.FOLDER)) {
      Assets.answer(exchange);
    } else if (!given.isEmpty()
        && (BrowserTokens.match(token, given) || tickets.remove(given) || isKnown)) {
      // A program such as curl visits no other port, and keeps to the plain addresses.
      String home = exchange.header("Accept").orElse("").contains("text/html") ? folder : "";
      exchange.setHeader(
          "Set-Cookie", "%s=%s; Path=%s/; HttpOnly; SameSite=Strict".formatted(name, cookie, home));
      site.under(home).forward(exchange, asked.with(TOKEN, null));
    } else if (isKnown) {
      site.under(isInFolder ? folder : "")
          .answer(
              exchange,
              cookie,
              runner,
              (notices, key) ->
                  new Caller(Settings.of(environment), Caller.Patience.AGENT, notices, key));
    } else {
      site.refuse(
          exchange,
          401,
          "This browser is not signed in",
          "Open the address that `recollect ui` printed. It is new for every run.");
    }
  }
}
