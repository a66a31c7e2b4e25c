package dev.recollect.host.server;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.concurrent.Background;
import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.concurrent.Worker;
import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Options;
import dev.recollect.base.config.TeamOptions;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UnavailableException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.SourceType;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.privacy.Masker;
import dev.recollect.feature.indexing.ImmediateIndexer;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.issue.ChangeFeed;
import dev.recollect.feature.issue.Importer;
import dev.recollect.feature.issue.Registry;
import dev.recollect.feature.issue.Tokens;
import dev.recollect.feature.issue.Viewer;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Notices;
import dev.recollect.feature.operation.OperationRunner;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/** A team's registry on HTTP: {@link #open}, then {@link #listen}. Closing lets requests finish. */
public final class TeamServer implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(TeamServer.class.getName());
  private static final int THREADS = 64;

  /** Within the ten seconds that Docker allows before it kills. */
  private static final Duration DRAIN = Duration.ofSeconds(7);

  /** FusionAL Recall's reply, which its monitors expect to the letter. */
  private record Health(String status, String service, int port) {}

  private record Readiness(String status, boolean archive, boolean index, @Nullable String model) {}

  private final ServerConfig config;
  private final ServerLog log;
  private final ServerStorage storage;
  private final Masker masker;
  private final Server jetty = new Server(new QueuedThreadPool(THREADS, 4));
  private final ServerConnector connector;
  private final Worker follower = Background.PROCESS.worker(BackgroundJob.INDEX);

  private TeamServer(ServerConfig config, ServerLog log, ServerStorage storage) {
    this.config = config;
    this.log = log;
    this.storage = storage;
    this.masker = new Masker(config.settings().get(Options.REDACT_ENTROPY));
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    this.connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
  }

  public static TeamServer open(ServerConfig config, ServerLog log) {
    return new TeamServer(config, log, ServerStorage.open(config, log));
  }

  public static void demandToken(HttpCall exchange) {
    exchange.setHeader("WWW-Authenticate", "Bearer realm=\"recollect\"");
    exchange.fail(
        401,
        "send a valid token as `Authorization: Bearer TOKEN`; the server's admin makes one with `recollect token create`");
  }

  public ServerConfig config() {
    return config;
  }

  public Tokens tokens() {
    return new Tokens(archive());
  }

  public OperationRunner runner(Viewer viewer) {
    return new OperationRunner(
        new ServerServices(new Registry(storage.storage(), masker, config.defaultTier(), viewer)));
  }

  /** Who holds this token; with none, who a visitor is. Empty if they must sign in. */
  public Optional<Viewer> viewerOf(Optional<String> token) {
    return config.viewerOf(tokens(), token);
  }

  /** The member whose token this is. */
  public Optional<Viewer> authenticate(String token) {
    return tokens().authenticate(token);
  }

  /** Makes an admin's token unless there has ever been a token. */
  public Optional<Tokens.Issued> createFirstToken() {
    return tokens().createFirst();
  }

  public Caller caller(HttpCall exchange) {
    return caller(exchange.header(ChangeFeed.KEY_HEADER).orElse(""));
  }

  public Caller caller(String key) {
    return config.caller(new Notices(), key);
  }

  /** Migrates, brings the index up to date, and only then takes requests. Returns the port. */
  public int listen(List<HttpRoute> frontends) {
    if (!tokens().required() && !config.mayGoWithoutTokens()) {
      throw new UsageException(
          "other machines could reach this server, and it has no tokens; run `recollect token create NAME --admin` first, or add --unprotected to let everyone read and write everything");
    }
    migrate();
    storage.start();
    new ImmediateIndexer(storage.storage()).maskAgain(masker);
    follower.repeat(Duration.ofSeconds(1), Duration.ofSeconds(1), storage::follow);
    start(frontends);
    log.info(
        "listening",
        "MCP is at /mcp on %s, port %d"
            .formatted(config.address().getHostAddress(), connector.getLocalPort()));
    if (!tokens().required()) {
      log.warn(
          "no-tokens",
          "there are no tokens, so whoever can reach this address reads and writes every entry");
    }
    return connector.getLocalPort();
  }

  @Override
  public void close() {
    try (storage) {
      try {
        jetty.stop();
      } catch (TimeoutException _) {
        log.warn("stopping", "some requests did not finish in time");
      }
      follower.close();

    } catch (Exception e) {
      throw new RecollectException(
          "the server did not stop cleanly (%s); acknowledged writes are safe".formatted(e), e);
    }
  }

  Archive archive() {
    return storage.storage().archive();
  }

  private void start(List<HttpRoute> frontends) {
    Metrics metrics = new Metrics(storage::storage);
    List<HttpRoute> routes = new ArrayList<>(frontends);
    routes.addAll(TeamRoutes.of(this));
    routes.add(
        new HttpRoute(
            "/health",
            HttpRoute.Guard.NONE,
            exchange ->
                exchange.replyJson(
                    200, new Health("ok", "fusional-recall", connector.getLocalPort()))));
    routes.add(
        new HttpRoute("/ready", HttpRoute.Guard.NONE, exchange -> answerReadiness(exchange, true)));
    routes.add(
        new HttpRoute(
            "/ready/archive", HttpRoute.Guard.NONE, exchange -> answerReadiness(exchange, false)));
    routes.add(new HttpRoute("/metrics", HttpRoute.Guard.BEARER, metrics::answer));
    connector.setHost(config.address().getHostAddress());
    connector.setPort(config.port());
    connector.setAcceptQueueSize(512);
    jetty.addConnector(connector);
    jetty.setHandler(
        new GracefulHandler(
            new RequestDispatcher(config, tokens(), routes, metrics, log, storage.concurrency())));
    jetty.setStopTimeout(DRAIN.toMillis());
    try {
      jetty.start();
    } catch (Exception e) {
      throw new RecollectException(
          "cannot listen on %s, port %d (%s); choose another with --host or --port"
              .formatted(
                  config.address().getHostAddress(),
                  config.port(),
                  requireNonNullElse(e.getCause(), e).getMessage()),
          e);
    }
  }

  /** A load balancer does not ask for the index, since writes and reads by id do without it. */
  private void answerReadiness(HttpCall exchange, boolean needsIndex) {
    Storage data = storage.storage();
    boolean archive = works(data.archive()::lastChange);
    boolean index =
        works(
            () ->
                data.index()
                    .newest(Set.of(SourceType.ISSUE), Viewer.ANONYMOUS.filter("readiness"), 1));
    exchange.replyJson(
        archive && (index || !needsIndex) ? 200 : 503,
        new Readiness(
            !archive ? "down" : index ? "ready" : "degraded",
            archive,
            index,
            data.model().name().orElse(null)));
  }

  private static boolean works(Runnable probe) {
    try {
      probe.run();
      return true;
    } catch (RuntimeException e) {
      LOG.log(e instanceof UnavailableException ? Level.FINE : Level.WARNING, "Not ready", e);
      return false;
    }
  }

  /**
   * The database goes first: it has the ids and dates, and the Markdown then fills in what it cut.
   */
  private void migrate() {
    Environment environment = config.settings().environment();
    Stream.concat(
            environment.variable("RECALL_DB_PATH").stream(),
            Stream.of(config.settings().get(TeamOptions.MIGRATE)))
        .filter(path -> !path.isBlank())
        .forEach(
            path -> {
              if (!Files.exists(environment.resolve(path))) {
                log.warn(
                    "migration",
                    "%s does not exist, so nothing was imported from it"
                        .formatted(environment.resolve(path)));
                return;
              }
              Importer.Result result =
                  new Importer(
                          archive(),
                          masker::mask,
                          new Importer.Request(path, null, null, null),
                          config.defaultTier())
                      .run(environment);
              result.remarks().forEach(remark -> log.warn("migration", remark));
              log.info(
                  "migration",
                  "%s: %d added, %d updated, %d already here"
                      .formatted(path, result.added(), result.updated(), result.unchanged()));
            });
  }
}
