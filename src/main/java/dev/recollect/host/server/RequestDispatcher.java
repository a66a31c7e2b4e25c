package dev.recollect.host.server;

import dev.recollect.base.error.UnavailableException;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.issue.Tokens;
import dev.recollect.feature.issue.Viewer;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Finds a request's route, makes the checks that stand before it, and records how it went. */
final class RequestDispatcher extends Handler.Abstract {

  private static final Logger LOG = Logger.getLogger(RequestDispatcher.class.getName());
  private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S+) *");

  private final ServerConfig config;
  private final Tokens tokens;
  private final List<HttpRoute> routes;
  private final Metrics metrics;
  private final ServerLog log;
  private final HostHeaderCheck hosts;
  private final RateLimit rate;

  /** A few at a time, first come first served: that bounds both the slowest answer and the heap. */
  private final Semaphore turns;

  RequestDispatcher(
      ServerConfig config,
      Tokens tokens,
      List<HttpRoute> routes,
      Metrics metrics,
      ServerLog log,
      int concurrency) {
    this.turns = new Semaphore(concurrency, true);
    this.config = config;
    this.tokens = tokens;
    this.routes =
        routes.stream()
            .sorted(
                Comparator.comparing((HttpRoute route) -> route.path().endsWith("/*"))
                    .thenComparingInt(route -> -route.path().length()))
            .toList();
    this.metrics = metrics;
    this.log = log;
    this.hosts = new HostHeaderCheck(config.allowedHosts());
    this.rate = new RateLimit(config.requestsPerMinute(), System::nanoTime);
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    long start = System.nanoTime();
    HttpCall exchange = new HttpCall(request, response);
    HttpRoute route =
        routes.stream()
            .filter(one -> one.takes(exchange.path()))
            .findFirst()
            .orElseGet(
                () ->
                    new HttpRoute(
                        "(unknown)",
                        HttpRoute.Guard.OWN_SIGN_IN,
                        missing -> missing.fail(404, "nothing is here; MCP is at /mcp")));
    try {
      answer(route, exchange);
    } catch (IOException _) {
      exchange.fail(400, "the request's body was cut short");
    } catch (UnavailableException _) {
      // The cause is logged once, by the thread that watches for outages.
      exchange.setHeader("Retry-After", "2");
      exchange.fail(503, "the server's database or index does not answer; try again in a moment");
    } catch (RuntimeException e) {
      LOG.log(Level.SEVERE, "A request failed", e);
      exchange.fail(500, "the server failed; try again, and if it repeats tell its admin");
    }
    Duration took = Duration.ofNanos(System.nanoTime() - start);
    metrics.record(route.path(), response.getStatus(), took);
    if (route.guard() != HttpRoute.Guard.NONE) {
      log.request(
          new ServerLog.Served(
              route.path(),
              response.getStatus(),
              exchange.viewer().name(),
              clientAddress(exchange),
              took.toMillis()));
    }
    exchange.finish(callback);
    return true;
  }

  private void answer(HttpRoute route, HttpCall exchange) throws IOException {
    if (route.guard() == HttpRoute.Guard.NONE) {
      route.handler().accept(exchange);
    } else if (admit(route, exchange)) {
      turns.acquireUninterruptibly();
      try {
        route.handler().accept(exchange);
      } finally {
        turns.release();
      }
    }
  }

  /** Nobody's body is read before they are let in. */
  private boolean admit(HttpRoute route, HttpCall exchange) throws IOException {
    String authority =
        forwarded(exchange, "X-Forwarded-Host").or(() -> exchange.header("Host")).orElse("");
    Optional<String> foreign = hosts.refusal(authority, exchange.header("Origin"));
    if (foreign.isPresent()) {
      exchange.fail(403, foreign.get());
      return false;
    }
    Optional<Viewer> viewer =
        route.guard() == HttpRoute.Guard.BEARER
            ? authenticate(exchange)
            : Optional.of(Viewer.ANONYMOUS);
    viewer.ifPresent(exchange::signIn);
    Optional<Duration> wait =
        rate.take(
            viewer
                .map(Viewer::user)
                .map(SolvedIssue::userAudience)
                .orElseGet(() -> clientAddress(exchange)));
    if (wait.isPresent()) {
      exchange.setHeader("Retry-After", String.valueOf(wait.get().toSeconds() + 1));
      exchange.fail(
          429,
          "the limit is %d requests a minute; wait a moment".formatted(config.requestsPerMinute()));
      return false;
    }
    if (viewer.isEmpty()) {
      TeamServer.demandToken(exchange);
      return false;
    }
    return exchange.readBody();
  }

  private Optional<Viewer> authenticate(HttpCall exchange) {
    return config.viewerOf(
        tokens,
        exchange
            .header("Authorization")
            .map(BEARER::matcher)
            .map(bearer -> bearer.matches() ? bearer.group(1) : ""));
  }

  private String clientAddress(HttpCall exchange) {
    return forwarded(exchange, "X-Forwarded-For")
        .map(address -> Texts.cut(address, 60))
        .orElseGet(exchange::remoteAddress);
  }

  /** The last value is the proxy's own; any before it came from the client. */
  private Optional<String> forwarded(HttpCall exchange, String header) {
    return exchange
        .header(header)
        .filter(_ -> config.behindProxy())
        .map(values -> values.substring(values.lastIndexOf(',') + 1).strip());
  }
}
