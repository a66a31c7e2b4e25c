package dev.recollect.frontend.web.site;

import static j2html.TagCreator.a;
import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.p;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UnavailableException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Hashes;
import dev.recollect.feature.issue.ChangeFeed;
import dev.recollect.feature.issue.ChangedMeanwhileException;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Notices;
import dev.recollect.feature.operation.OperationRunner;
import dev.recollect.host.server.HttpCall;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Views and changes by address, and the checks that stand before all of them. */
public final class Site {
  private static final Logger LOG = Logger.getLogger(Site.class.getName());

  private static final String POLICY =
      "default-src 'self'; object-src 'none'; frame-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

  /** Stored text cannot match, since its quotation marks are escaped. */
  private static final Pattern OWN_ADDRESS =
      Pattern.compile(" (?:href|action|data-load)=\"(?=/)(?!" + Assets.FOLDER + ")");

  private final PageLayout layout;
  private final FormDeduplicator deduplicator;
  private final String folder;
  private final Map<String, Function<PageRequest, Page>> views;
  private final Map<String, Function<PageRequest, ChangeResult>> changes;

  public Site(PageLayout layout, FormDeduplicator deduplicator) {
    this(layout, deduplicator, "", new HashMap<>(), new HashMap<>());
  }

  private Site(
      PageLayout layout,
      FormDeduplicator deduplicator,
      String folder,
      Map<String, Function<PageRequest, Page>> views,
      Map<String, Function<PageRequest, ChangeResult>> changes) {
    this.layout = layout;
    this.deduplicator = deduplicator;
    this.folder = folder;
    this.views = views;
    this.changes = changes;
  }

  /** The same site with this path before each of its addresses. */
  public Site under(String path) {
    return new Site(layout, deduplicator, path, views, changes);
  }

  public void view(String path, Function<PageRequest, Page> view) {
    views.put(path, view);
  }

  public void change(String path, Function<PageRequest, ChangeResult> change) {
    changes.put(path, change);
  }

  public Set<String> paths() {
    return Stream.concat(views.keySet().stream(), changes.keySet().stream())
        .collect(Collectors.toSet());
  }

  /**
   * Answers someone who has been let in.
   *
   * @param secret their cookie's value, from which the token that a change must carry is derived
   * @param callers given the notices to fill and the request's key
   */
  public void answer(
      HttpCall exchange,
      String secret,
      OperationRunner runner,
      BiFunction<Notices, String, Caller> callers) {
    String csrfToken = Hashes.sha256Hex("csrf " + secret);
    boolean posted = exchange.method().equals("POST");
    Notices notices = new Notices();
    String path = exchange.path().substring(folder.length());
    String key =
        Hashes.sha256Hex(
            secret + exchange.header(ChangeFeed.KEY_HEADER).orElseGet(BrowserTokens::next));
    Function<String, PageRequest> request =
        fields ->
            new PageRequest(runner, callers.apply(notices, key), path, FormFields.parse(fields));
    Function<PageRequest, ChangeResult> change = changes.get(path);
    Function<PageRequest, Page> view = views.get(path);
    try {
      if (change == null && view == null) {
        refuse(
            exchange,
            404,
            "Nothing is at this address",
            "Check the address, or start from the menu.");
      } else if (posted && change != null) {
        if (!BrowserTokens.match(csrfToken, exchange.header("X-CSRF-Token").orElse(""))) {
          exchange.fail(
              403,
              "This page is out of date, so nothing was changed. Copy what you typed, and reload it.");
          return;
        }
        String form = new String(exchange.body(), UTF_8);
        exchange.replyJson(
            200,
            deduplicator.once(
                key, path + "?" + form, () -> reply(change.apply(request.apply(form)), notices)));
      } else if (view != null && Set.of("GET", "HEAD").contains(exchange.method())) {
        Page page = view.apply(request.apply(exchange.query()));
        send(exchange, 200, layout.render(page, notices.messages(), csrfToken));
      } else {
        exchange.setHeader("Allow", view == null ? "POST" : change == null ? "GET" : "GET, POST");
        refuse(exchange, 405, "That cannot be done here", "Use the page's own links and buttons.");
      }
    } catch (RecollectException e) {
      boolean isConflict =
          e instanceof ChangedMeanwhileException
              || (e instanceof KnowledgeException refusal && refusal.isChangedMeanwhile());
      refuse(
          exchange,
          isConflict ? 409 : e instanceof UnavailableException ? 503 : 400,
          "That did not work",
          isConflict
              ? "This was changed elsewhere in the meantime, so nothing was saved."
              : Components.sentence(String.valueOf(e.getMessage())));
    } catch (RuntimeException e) {
      LOG.log(Level.SEVERE, "A page failed", e);
      refuse(
          exchange,
          500,
          "Recollect failed",
          "This is a fault in Recollect. Try again; its log has the details.");
    }
  }

  /** A page for a browser that came to read, and JSON for the script that sent a change. */
  public void refuse(HttpCall exchange, int status, String heading, String reason) {
    if (exchange.method().equals("POST")) {
      exchange.fail(status, reason);
    } else {
      send(
          exchange,
          status,
          layout.render(
              Page.of(
                  "",
                  heading,
                  div(
                      attrs(".empty.failure"),
                      h1(heading),
                      p(Components.withCode(reason)).withId("reason"))),
              List.of(),
              ""));
    }
  }

  /**
   * Moves on by a page of ours. After a redirect the browser would still count the request as
   * coming from wherever the link was, and hold back a same-site cookie.
   */
  public void forward(HttpCall exchange, PageAddress next) {
    send(
        exchange,
        200,
        layout.render(
            Page.of("", "Signing in", a("Continue").withHref(next.toString())),
            List.of(),
            "",
            meta().attr("http-equiv", "refresh").withContent("0; url=" + folder + next)));
  }

  /** Where a request was headed, if that is one of the views; else the first page. */
  public PageAddress addressOf(String pathAndQuery) {
    String[] parts = pathAndQuery.split("\\?", 2);
    try {
      return views.containsKey(parts[0])
          ? new PageAddress(parts[0], FormFields.parse(parts.length == 1 ? "" : parts[1]), "")
          : PageAddress.of("/");
    } catch (UsageException _) {
      return PageAddress.of("/");
    }
  }

  private ChangeResult reply(ChangeResult done, Notices notices) {
    return new ChangeResult(
        Stream.concat(Stream.of(done.message()), notices.messages().stream())
            .map(Components::sentence)
            .collect(Collectors.joining("\n")),
        done.go() == null ? null : folder + done.go(),
        done.secret());
  }

  private void send(HttpCall exchange, int status, String document) {
    exchange.setHeader("Content-Security-Policy", POLICY);
    exchange.setHeader("Referrer-Policy", "same-origin");
    exchange.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    exchange.setHeader("Cross-Origin-Resource-Policy", "same-origin");
    exchange.setHeader("X-DNS-Prefetch-Control", "off");
    exchange.reply(
        status,
        "text/html; charset=utf-8",
        OWN_ADDRESS.matcher(document).replaceAll("$0" + folder).getBytes(UTF_8));
  }
}
