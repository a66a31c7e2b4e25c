package dev.recollect.web;

import static j2html.TagCreator.text;

import dev.recollect.config.Environment;
import dev.recollect.config.Settings;
import dev.recollect.daemon.Services;
import dev.recollect.operation.Caller;
import dev.recollect.registry.Viewer;
import dev.recollect.server.Exchange;
import dev.recollect.server.LoopbackServer;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Assets;
import dev.recollect.web.frame.Layout;
import dev.recollect.web.frame.Receipts;
import dev.recollect.web.frame.Secrets;
import dev.recollect.web.frame.Site;
import dev.recollect.web.view.ConversationView;
import dev.recollect.web.view.FileView;
import dev.recollect.web.view.GraphView;
import dev.recollect.web.view.HookView;
import dev.recollect.web.view.IssueViews;
import dev.recollect.web.view.ItemView;
import dev.recollect.web.view.Links;
import dev.recollect.web.view.OverviewView;
import dev.recollect.web.view.ProjectView;
import dev.recollect.web.view.ReviewView;
import dev.recollect.web.view.SearchView;
import dev.recollect.web.view.SettingsView;
import dev.recollect.web.view.SkillView;
import dev.recollect.web.view.TeamView;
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

  private static final List<Layout.Place> PLACES =
      List.of(
          new Layout.Place(Links.SEARCH, "Search", "search", 's'),
          new Layout.Place(Links.CONVERSATIONS, "Conversations", "talk", 'c'),
          new Layout.Place(Links.PROJECTS, "Projects", "folder", 'p'),
          new Layout.Place(Links.ISSUES, "Solved issues", "solved", 'i'),
          new Layout.Place(Links.REVIEW, "Review", "review", 'r'),
          new Layout.Place(Links.GRAPH, "Graph", "graph", 'f'),
          new Layout.Place(Links.OVERVIEW, "Overview", "chart", 'o'),
          new Layout.Place(Links.SKILLS, "Skills", "skill", 'l'),
          new Layout.Place(Links.HOOKS, "Hooks", "hook", 'h'),
          new Layout.Place(Links.SETTINGS, "Settings", "settings", 'e'));

  private final String token = Secrets.next();
  private final String cookie = Secrets.next();
  private final Set<String> tickets = ConcurrentHashMap.newKeySet();
  private final String folder = "/~" + Secrets.next().substring(0, 16);
  private final Site site = new Site(new Layout(PLACES, text("")), new Receipts());
  private final Environment environment;
  private final LoopbackServer server;

  /** {@code launcher} is the command that the agents' hooks should be calling. */
  public LocalPage(Services services, Environment environment, Path launcher, int port) {
    this.environment = environment;
    new SearchView(services).mount(site);
    new ConversationView(services).mount(site);
    new ItemView(services).mount(site);
    new FileView(services).mount(site);
    new IssueViews(services.issues, Viewer.SOLE_USER).mount(site);
    new TeamView(services.issues).mount(site);
    new OverviewView(services, launcher).mount(site);
    new ProjectView(services).mount(site);
    new ReviewView(services).mount(site);
    new GraphView(services).mount(site);
    new SkillView(services).mount(site);
    new HookView(services).mount(site);
    new SettingsView(services).mount(site);
    server = new LoopbackServer(port, this::answer);
  }

  /** The address that signs a browser in, for as long as the page runs. */
  public URI address() {
    return addressWith(token);
  }

  /** One that works once, for a command line, where other accounts can read it. */
  public URI singleUseAddress() {
    String ticket = Secrets.next();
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
            .formatted(LoopbackServer.ADDRESS, server.port(), Address.of("/").with(TOKEN, secret)));
  }

  private void answer(Exchange exchange) {
    // Cookies ignore ports, so two pages that run at once need two names.
    String name = "recollect-" + server.port();
    Address asked = site.addressOf(exchange.path() + "?" + exchange.query());
    boolean isInFolder = exchange.path().startsWith(folder + "/");
    String given = asked.fields().text(TOKEN);
    boolean isKnown =
        Secrets.cookies(exchange, name).stream().anyMatch(value -> Secrets.match(cookie, value));
    if (exchange.path().startsWith(Assets.FOLDER)) {
      Assets.answer(exchange);
    } else if (!given.isEmpty()
        && (Secrets.match(token, given) || tickets.remove(given) || isKnown)) {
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
